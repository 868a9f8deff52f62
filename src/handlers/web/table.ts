// The handler of each of the page's routes.
import type { pageRoutes } from "../../../schema/screens/routes.js";
import { access, rename, revoke, setLimits } from "./access/clients.js";
import { addCalendar, addToken, setUp } from "./access/connect.js";
import { downloadBackup, downloadExport } from "./health/downloads.js";
import { fullCheck, health } from "./health/health.js";
import { importHandlers } from "./import/import.js";
import { memories } from "./memories/browse.js";
import { change, label } from "./memories/change.js";
import { memoryPage } from "./memories/memory.js";
import { saveNote } from "./memories/note.js";
import { retire } from "./memories/retire.js";
import { confirmWithdraw, readWithdrawn, restore, withdraw } from "./memories/withdraw.js";
import { coming } from "./now/coming.js";
import { news } from "./now/news.js";
import { now } from "./now/now.js";
import type { Handlers } from "./requests/context.js";
import { keptScreen } from "./requests/frame.js";
import { signInHandlers, signOutEverywhere } from "./requests/sign-in.js";
import { review, saveReview } from "./review/review.js";
import { blockPage, confirmForget, forget, saveSummary } from "./summaries/block.js";
import { cover } from "./summaries/cover.js";

export const HANDLERS: Handlers<typeof pageRoutes> = {
  ...signInHandlers,
  ...importHandlers,
  reply: keptScreen,
  now,
  coming,
  news,
  cover,
  block: blockPage,
  saveSummary,
  confirmForget,
  forget,
  review,
  saveReview,
  memories,
  saveNote,
  change,
  label,
  memory: memoryPage,
  retire,
  readWithdrawn,
  confirmWithdraw,
  withdraw,
  restore,
  access,
  revoke,
  rename,
  setLimits,
  addToken,
  addCalendar,
  setUp,
  signOutEverywhere,
  health,
  fullCheck,
  export: downloadExport,
  backup: downloadBackup,
};

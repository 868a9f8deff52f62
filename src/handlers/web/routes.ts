import type { H3 } from "h3/node";
import type { ownerRoutes } from "../../../schema/screens/routes.js";
import { accessHandlers } from "./access/access.js";
import { downloadBackup, downloadExport } from "./downloads/downloads.js";
import { healthHandlers } from "./health/health.js";
import { importHandlers } from "./import/import.js";
import { saveAnswer } from "./memories/answers.js";
import { memories } from "./memories/memories.js";
import { memoryPage } from "./memories/memory.js";
import { saveNote } from "./memories/note.js";
import { retirePage } from "./memories/retire.js";
import { confirmWithdraw, readWithdrawn, restore, withdraw } from "./memories/withdraw.js";
import { now } from "./now/now.js";
import type { Handlers, Site } from "./requests/context.js";
import { keptScreen } from "./requests/frame.js";
import { mountRoutes } from "./requests/mount.js";
import { signOutEverywhere } from "./requests/sign-in.js";
import { review } from "./review/review.js";
import { blockPage, confirmForget, coverPage, forget } from "./summaries/blocks.js";
import { saveSummary } from "./summaries/summary.js";

const HANDLERS: Handlers<typeof ownerRoutes> = {
  now,
  review,
  memories,
  saveNote,
  memory: memoryPage,
  saveAnswer,
  retire: retirePage,
  confirmWithdraw,
  withdraw,
  readWithdrawn,
  restore,
  cover: coverPage,
  block: blockPage,
  saveSummary,
  confirmForget,
  forget,
  ...importHandlers,
  ...accessHandlers,
  ...healthHandlers,
  signOutEverywhere,
  export: downloadExport,
  backup: downloadBackup,
  reply: keptScreen,
};

export function mountOwnerPage(app: H3, site: Site, accessKey: string): void {
  mountRoutes(app, site, accessKey, HANDLERS);
}

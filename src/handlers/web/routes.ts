import type { H3 } from "h3/node";
import { accessHandlers } from "./access/access.js";
import { downloadBackup, downloadExport } from "./downloads/downloads.js";
import { healthHandlers } from "./health/health.js";
import { importHandlers } from "./import/import.js";
import { memories } from "./memories/browse.js";
import { change, label } from "./memories/change.js";
import { memoryPage } from "./memories/memory.js";
import { saveNote } from "./memories/note.js";
import { retirePage } from "./memories/retire.js";
import { confirmWithdraw, readWithdrawn, restore, withdraw } from "./memories/withdraw.js";
import { nowHandlers } from "./now/now.js";
import type { Site } from "./requests/context.js";
import { keptScreen } from "./requests/frame.js";
import { mountRoutes, type PageHandlers } from "./requests/mount.js";
import { signInHandlers, signOutEverywhere } from "./requests/sign-in.js";
import { reviewHandlers } from "./review/review.js";
import { summaryHandlers } from "./summaries/blocks.js";

const HANDLERS: PageHandlers = {
  ...signInHandlers,
  ...nowHandlers,
  ...reviewHandlers,
  memories,
  saveNote,
  change,
  label,
  memory: memoryPage,
  retire: retirePage,
  readWithdrawn,
  confirmWithdraw,
  withdraw,
  restore,
  ...summaryHandlers,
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

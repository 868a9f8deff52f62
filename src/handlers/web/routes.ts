import type { H3 } from "h3/node";
import { PAGE_PATHS } from "../../../schema/page.js";
import { ACCESS_ROUTES } from "./access/access.js";
import { saveAnswer } from "./memories/answers.js";
import { blockPage, confirmForget, coverPage, forget } from "./summaries/blocks.js";
import { downloadAgain, downloadBackup, downloadExport } from "./downloads/downloads.js";
import { fullCheck, health } from "./health/health.js";
import { IMPORT_ROUTES } from "./import/import.js";
import { memories } from "./memories/memories.js";
import { memoryPage } from "./memories/memory.js";
import { mountRoutes } from "./requests/mount.js";
import { noteAgain, saveNote } from "./memories/note.js";
import { now } from "./now/now.js";
import { retirePage } from "./memories/retire.js";
import { review } from "./review/review.js";
import { signOutEverywhere } from "./requests/sign-in.js";
import { saveSummary, summaryAgain } from "./summaries/summary.js";
import type { Route, Site } from "./requests/visit.js";
import { confirmWithdraw, readWithdrawn, restore, withdraw } from "./memories/withdraw.js";

const ROUTES: Route[] = [
  ["GET", PAGE_PATHS.now, now],
  ["GET", PAGE_PATHS.review, review],
  ["GET", PAGE_PATHS.cover, coverPage],
  ["GET", PAGE_PATHS.block, blockPage],
  ["POST", PAGE_PATHS.block, saveSummary, summaryAgain],
  ["GET", PAGE_PATHS.forget, confirmForget],
  ["POST", PAGE_PATHS.forget, forget],
  ["GET", PAGE_PATHS.memories, memories],
  ["POST", PAGE_PATHS.memories, saveNote, noteAgain],
  ["GET", PAGE_PATHS.memory, memoryPage],
  ["POST", PAGE_PATHS.answer, saveAnswer],
  ["GET", PAGE_PATHS.retire, retirePage],
  ["GET", PAGE_PATHS.withdraw, confirmWithdraw],
  ["POST", PAGE_PATHS.withdraw, withdraw],
  ["POST", PAGE_PATHS.read, readWithdrawn],
  ["POST", PAGE_PATHS.restore, restore],
  ...ACCESS_ROUTES,
  ["POST", PAGE_PATHS.signOutEverywhere, signOutEverywhere],
  ["GET", PAGE_PATHS.health, health],
  ["GET", PAGE_PATHS.verify, fullCheck],
  ["GET", PAGE_PATHS.export, downloadExport, downloadAgain],
  ["GET", PAGE_PATHS.backup, downloadBackup, downloadAgain],
  ...IMPORT_ROUTES,
];

export function mountOwnerPage(app: H3, site: Site, accessKey: string): void {
  mountRoutes(app, site, accessKey, ROUTES);
}

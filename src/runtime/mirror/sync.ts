import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Edit } from "../../../schema/docs.js";
import { MIRROR_LIMITS, MIRROR_TIMING, type MirrorState } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { JobFailure, type JobProblem, problemOf } from "../jobs/problem.js";
import type { Store } from "../store/store.js";
import { compareWithLog } from "./compare.js";
import { type Doc, type DocTab, tabOf } from "./doc.js";
import { DocsClient } from "./docs-client.js";
import { planEdits } from "./edits.js";
import { wantedLines } from "./lines.js";
import { checksumOf } from "./own-lines.js";
import { MirrorFailure, withCommand } from "./problems.js";
import { readState, recordProblem, updateState } from "./state.js";
import { saveTexts, textsToSave } from "./text-to-save.js";

export interface SyncReport {
  writes: number;
  /** Files in the data folder that hold what was overwritten. */
  saved: string[];
  problem?: JobProblem;
}

/** The tab to write, the lines that it should hold, and how many memories they reflect. */
interface Target {
  tab: DocTab;
  lines: string[];
  count: number;
  saved: string[];
}

/** Brings the Doc level with the log. Other processes may do the same at the same time. */
export class Mirror {
  private readonly client: DocsClient;
  /** The Doc as the last sync left it, which spares the next one a read. */
  private known?: { doc: Doc; count: number; generation: number };
  private lastWrite = -Infinity;

  constructor(
    private readonly config: Config,
    private readonly store: Store,
    private readonly signal?: AbortSignal,
  ) {
    this.client = new DocsClient(config, { signal });
  }

  async sync({ takeOver = false } = {}): Promise<SyncReport> {
    const { config } = this;
    const report: SyncReport = { writes: 0, saved: [] };
    try {
      const { stop } = readState(config);
      if (stop && !takeOver) return { ...report, problem: withCommand(stop) };
      const count = await this.writeUntilLevel(report, takeOver);
      const synced = { count, at: new Date().toISOString() };
      const cleared = { problem: undefined, savedHash: undefined };
      await updateState(config, { synced, ...cleared, ...(takeOver && { stop: undefined }) });
    } catch (error) {
      this.signal?.throwIfAborted();
      report.problem = problemOf(error);
      // If the data folder is the problem, it cannot be recorded there; the caller still has it.
      await recordProblem(config, report.problem).catch(problemOf);
    }
    return report;
  }

  /** Gives the number of memories in the log that the Doc now reflects. */
  private async writeUntilLevel(report: SyncReport, takeOver: boolean): Promise<number> {
    const { known } = this;
    this.known = undefined;
    const view = await this.store.view();
    view.requireSound();
    let remembered = known?.generation === view.generation ? known.doc : undefined;
    // A hand edit shows itself by failing the next write. With nothing to write, ask for it.
    if (remembered && known?.count === view.count) {
      if ((await this.client.revision()) !== remembered.revision) remembered = undefined;
    }
    const refusedAt: string[] = [];
    while (report.writes < MIRROR_LIMITS.batchesPerSync) {
      const doc = remembered ?? (await this.client.read());
      remembered = undefined;
      // Refused though nobody had changed the Doc: the edits were at fault, so empty the tab.
      const refusals = refusedAt.filter((revision) => revision === doc.revision).length;
      if (refusals > 1) throw new MirrorFailure("refused");
      if (refusedAt.length >= MIRROR_LIMITS.conflictsPerSync) break;
      const state = readState(this.config);
      const { tab, lines, count, saved } = await this.prepare(doc, state, takeOver);
      report.saved.push(...saved);
      const { requests, isComplete } = planEdits(tab, lines, refusals > 0);
      const revision = requests.length > 0 ? await this.write(requests, doc) : doc.revision;
      if (revision === undefined) {
        refusedAt.push(doc.revision);
        await updateState(this.config, { sent: state.sent });
        continue;
      }
      if (requests.length > 0) report.writes++;
      if (isComplete) {
        const after: Doc = { title: doc.title, revision, tabs: [tabOf(tab.id, lines)] };
        this.known = { doc: after, count, generation: view.generation };
        return count;
      }
    }
    throw new MirrorFailure("busy");
  }

  /** Saves what will be overwritten, and records what will be sent, as no reply may come. */
  private async prepare(doc: Doc, state: MirrorState, takeOver: boolean): Promise<Target> {
    const { tab, shown, objection, mark, checksum, texts } = await this.store.read((view) => {
      const found = compareWithLog(doc, view, state);
      if (found.objection && !takeOver) throw found.objection;
      const checksum = checksumOf(view, found.shown.first, found.shown.count);
      return { ...found, checksum, texts: textsToSave(found.foreign, doc, view) };
    });
    const { saved, savedHash } = await saveTexts(this.store.dir, texts, state.savedHash);
    // A new mark tells any other log that was mirrored here that the Doc is no longer its own.
    const keptMark = objection ? undefined : (mark ?? state.claim?.mark);
    const claim = { tabId: tab.id, mark: keptMark ?? randomBytes(3).toString("hex") };
    const { first, count } = shown;
    await updateState(this.config, { claim, sent: { first, count, checksum }, savedHash });
    return { tab, lines: wantedLines(shown, claim.mark), count, saved };
  }

  /** Gives the new revision, or undefined if Google refused the batch as stale or invalid. */
  private async write(requests: Edit[], { revision }: Doc): Promise<string | undefined> {
    const wait = this.lastWrite + MIRROR_TIMING.betweenWrites - performance.now();
    if (wait > 0) await sleep(wait, undefined, { signal: this.signal });
    try {
      return await this.client.write(requests, revision);
    } catch (error) {
      if (error instanceof JobFailure && error.problem.kind === "refused") return undefined;
      throw error;
    } finally {
      this.lastWrite = performance.now();
    }
  }
}

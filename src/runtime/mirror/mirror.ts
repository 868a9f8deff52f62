import { setTimeout as sleep } from "node:timers/promises";
import type { Edit } from "../../../schema/docs.js";
import { MIRROR_LIMITS, MIRROR_TIMING } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import type { Store } from "../store/store.js";
import { type Doc, tabOf } from "./doc.js";
import { DocsClient } from "./docs-client.js";
import { Ledger } from "./ledger.js";
import { planEdits } from "./plan.js";
import { MirrorProblem } from "./problems.js";
import { asProblem } from "./state.js";
import { requireSoundLog } from "./survey.js";

export interface SyncReport {
  writes: number;
  /** Files in the data folder that hold what was overwritten. */
  saved: string[];
  problem?: MirrorProblem;
}

/** Brings the Doc level with the log. Other processes may do the same at the same time. */
export class Mirror {
  private readonly client: DocsClient;
  private readonly ledger: Ledger;
  /** The Doc as the last sync left it, which spares the next one a read. */
  private known?: { doc: Doc; count: number; generation: number };
  private lastWrite = -Infinity;

  constructor(
    config: Config,
    private readonly store: Store,
    private readonly timing = MIRROR_TIMING,
    private readonly signal?: AbortSignal,
  ) {
    this.client = new DocsClient(config, { timeout: timing.call, signal });
    this.ledger = new Ledger(config, store);
  }

  async sync({ takeOver = false } = {}): Promise<SyncReport> {
    const report: SyncReport = { writes: 0, saved: [] };
    try {
      if (!takeOver) this.ledger.requireNotStopped();
      await this.ledger.succeeded(await this.converge(report, takeOver), takeOver);
    } catch (error) {
      this.signal?.throwIfAborted();
      report.problem = asProblem(error);
      // If the data folder is the problem, it cannot be recorded there; the caller still has it.
      await this.ledger.failed(report.problem).catch(asProblem);
    }
    return report;
  }

  /** Gives the number of memories in the log that the Doc now reflects. */
  private async converge(report: SyncReport, takeOver: boolean): Promise<number> {
    const { known } = this;
    this.known = undefined;
    const view = await this.store.view();
    requireSoundLog(view);
    let remembered = known?.generation === view.generation ? known.doc : undefined;
    // With nothing to write, no stale revision would reveal a hand edit.
    if (remembered && known?.count === view.count) {
      if ((await this.client.revision()) !== remembered.revision) remembered = undefined;
    }
    const refusedAt: string[] = [];
    while (report.writes < MIRROR_LIMITS.batchesPerSync) {
      const doc = remembered ?? (await this.client.read());
      remembered = undefined;
      const { tab, lines, count, saved, retract } = await this.ledger.clear(doc, takeOver);
      report.saved.push(...saved);
      // Refused though nothing had changed: the edits were at fault, so start from an empty tab.
      const refusals = refusedAt.filter((revision) => revision === doc.revision).length;
      if (refusals > 1) throw new MirrorProblem("refused");
      if (refusedAt.length >= MIRROR_LIMITS.conflictsPerSync) break;
      const { requests, isComplete } = planEdits(tab, lines, refusals > 0);
      const revision = requests.length > 0 ? await this.write(requests, doc) : doc.revision;
      if (revision === undefined) {
        refusedAt.push(doc.revision);
        await retract();
        continue;
      }
      if (requests.length > 0) report.writes++;
      if (isComplete) {
        const after: Doc = { title: doc.title, revision, tabs: [tabOf(tab.id, lines)] };
        this.known = { doc: after, count, generation: view.generation };
        return count;
      }
    }
    throw new MirrorProblem("busy");
  }

  /** Gives the new revision, or undefined if Google refused the batch as stale or invalid. */
  private async write(requests: Edit[], { revision }: Doc): Promise<string | undefined> {
    const wait = this.lastWrite + this.timing.betweenWrites - performance.now();
    if (wait > 0) await sleep(wait, undefined, { signal: this.signal });
    try {
      return await this.client.write(requests, revision);
    } catch (error) {
      if (error instanceof MirrorProblem && error.kind === "refused") return undefined;
      throw error;
    } finally {
      this.lastWrite = performance.now();
    }
  }
}

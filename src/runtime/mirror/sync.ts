import { MIRROR_LIMITS } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { type JobProblem, problemOf } from "../jobs/status.js";
import type { Store } from "../store/store.js";
import { compareWithLog } from "./compare.js";
import { type Doc, tabOf } from "./doc.js";
import { type CallOptions, DocsClient } from "./docs-client.js";
import { planEdits } from "./edits.js";
import { MirrorFailure, withCommand } from "./problems.js";
import { readState, updateState } from "./status.js";
import { saveTexts, textsToSave } from "./text-to-save.js";

interface SyncReport {
  writes: number;
  /** Files in the data folder that hold what was overwritten. */
  saved: string[];
  problem?: JobProblem;
}

/** A mirror that found memories which the log lacks stays stopped, whatever happens later. */
async function recordProblem(config: Config, found: JobProblem): Promise<void> {
  const { kind, message, remedy } = found;
  const earlier = readState(config).problem;
  const since = earlier?.kind === kind ? earlier.since : new Date().toISOString();
  const problem = { kind, message, remedy, since };
  await updateState(config, kind === "docAhead" ? { stop: problem } : { problem });
}

/** Brings the Doc level with the log. Other processes may do the same at the same time. */
export class Mirror {
  private readonly client: DocsClient;
  /** The Doc as the last sync left it, which spares the next one a read. */
  private known?: { doc: Doc; count: number; generation: number };

  constructor(
    private readonly config: Config,
    private readonly store: Store,
    private readonly options: CallOptions = {},
  ) {
    this.client = new DocsClient(config, options);
  }

  /** Reads the Doc, and tells what would stop a sync. It changes nothing. */
  async check(): Promise<JobProblem | undefined> {
    const doc = await this.client.read();
    const state = readState(this.config);
    const { objection } = await this.store.read((view) => compareWithLog(doc, view, state));
    return state.stop ? withCommand(state.stop) : objection?.problem;
  }

  async sync({ takeOver = false } = {}): Promise<SyncReport> {
    const { config } = this;
    const report: SyncReport = { writes: 0, saved: [] };
    try {
      const { stop } = readState(config);
      if (stop && !takeOver) return { ...report, problem: withCommand(stop) };
      const count = await this.writeUntilLevel(report, takeOver);
      await updateState(config, {
        synced: { count, at: new Date().toISOString() },
        problem: undefined,
        savedHash: undefined,
        ...(takeOver && { stop: undefined }),
      });
    } catch (error) {
      this.options.signal?.throwIfAborted();
      report.problem = problemOf(error);
      // If the data folder is the problem, it cannot be recorded there; the caller still has it.
      await recordProblem(config, report.problem).catch(problemOf);
    }
    return report;
  }

  /** Gives the number of memories in the log that the Doc now reflects. */
  private async writeUntilLevel(report: SyncReport, takeOver: boolean): Promise<number> {
    const { known, client } = this;
    this.known = undefined;
    const view = await this.store.view();
    view.requireSound();
    let remembered = known?.generation === view.generation ? known.doc : undefined;
    // A hand edit shows itself by failing the next write. With nothing to write, ask for it.
    if (remembered && known?.count === view.count) {
      if ((await client.revision()) !== remembered.revision) remembered = undefined;
    }
    const refusedAt: string[] = [];
    while (report.writes < MIRROR_LIMITS.batchesPerSync) {
      const doc = remembered ?? (await client.read());
      remembered = undefined;
      // Refused though nobody had changed the Doc: the edits were at fault, so empty the tab.
      const refusals = refusedAt.filter((revision) => revision === doc.revision).length;
      if (refusals > 1) throw new MirrorFailure("refused");
      if (refusedAt.length >= MIRROR_LIMITS.conflictsPerSync) break;

      const state = readState(this.config);
      const { tab, lines, claim, sent, texts } = await this.store.read((now) => {
        const found = compareWithLog(doc, now, state);
        if (found.objection && !takeOver) throw found.objection;
        return { ...found, texts: textsToSave(found.foreign, doc, now) };
      });
      const { saved, savedHash } = await saveTexts(this.store.dir, texts, state.savedHash);
      report.saved.push(...saved);
      // What will be sent is recorded first, as no reply may come.
      await updateState(this.config, { claim, sent, savedHash });

      const { requests, isComplete } = planEdits(tab, lines, refusals > 0);
      const isLevel = requests.length === 0;
      const revision = isLevel ? doc.revision : await client.write(requests, doc.revision);
      if (revision === undefined) {
        refusedAt.push(doc.revision);
        await updateState(this.config, { sent: state.sent });
        continue;
      }
      if (!isLevel) report.writes++;
      if (isComplete) {
        const after: Doc = { title: doc.title, revision, tabs: [tabOf(tab.id, lines)] };
        this.known = { doc: after, count: sent.count, generation: view.generation };
        return sent.count;
      }
    }
    throw new MirrorFailure("busy");
  }
}

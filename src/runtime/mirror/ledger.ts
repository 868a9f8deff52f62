import { createHash, randomBytes } from "node:crypto";
import type { MirrorState } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { saveAside } from "../disk/durable.js";
import { Lock } from "../disk/lock.js";
import type { Store } from "../store/store.js";
import type { Doc, DocTab } from "./doc.js";
import { wantedLines } from "./lines.js";
import { checksumOf } from "./own-lines.js";
import { MirrorProblem } from "./problems.js";
import { rescue } from "./rescue.js";
import { readState, statePath, toStored, writeState } from "./state.js";
import { survey } from "./survey.js";

/** Leave to make a tab hold these lines. */
export interface Clearance {
  tab: DocTab;
  lines: string[];
  count: number;
  /** Files in the data folder that now hold what will be overwritten. */
  saved: string[];
  /** For a write that Google refused: its lines must not count as sent. */
  retract: () => Promise<void>;
}

/** Everything that the mirror writes in the data folder. */
export class Ledger {
  /** Its own lock, so that a note never waits for the mirror. */
  private readonly lock: Lock;

  constructor(
    private readonly config: Config,
    private readonly store: Store,
  ) {
    this.lock = new Lock(`${statePath(config)}.lock`);
  }

  /** Records what is about to be sent before it is, since the reply may never come. */
  clear(doc: Doc, takeOver: boolean): Promise<Clearance> {
    return this.change(async (state) => {
      const found = await this.store.read((view) => {
        const { strays, ...seen } = survey(doc, view, state);
        const checksum = checksumOf(view, seen.shown.first, seen.shown.count);
        return { ...seen, checksum, files: rescue(strays, doc, view) };
      });
      const { tab, shown, checksum, files, objection } = found;
      if (objection && !takeOver) {
        if (objection.kind === "docAhead") state.stop ??= toStored(objection);
        throw objection;
      }
      const saved = await this.save(files, state);
      // A new mark tells any other log that was mirrored here that the Doc is no longer its own.
      const usual = objection ? undefined : (found.mark ?? state.claim?.mark);
      const mark = usual ?? randomBytes(3).toString("hex");
      const { sent } = state;
      const retract = (): Promise<void> => this.change((later) => void (later.sent = sent));
      state.claim = { tabId: tab.id, mark };
      state.sent = { first: shown.first, count: shown.count, checksum };
      return { tab, lines: wantedLines(shown, mark), count: shown.count, saved, retract };
    });
  }

  requireNotStopped(): void {
    const { stop } = readState(this.config);
    if (stop) throw new MirrorProblem("docAhead", `That was at ${stop.since}.`);
  }

  succeeded(count: number, takeOver: boolean): Promise<void> {
    return this.change((state) => {
      state.synced = { count, at: new Date().toISOString() };
      state.problem = state.savedHash = undefined;
      if (takeOver) state.stop = undefined;
    });
  }

  failed(problem: MirrorProblem): Promise<void> {
    return this.change((state) => {
      state.problem = toStored(problem, state.problem);
    });
  }

  /** What `edit` changed is kept even if it then throws. */
  private change<Result>(edit: (state: MirrorState) => Result | Promise<Result>): Promise<Result> {
    return this.lock.hold(async () => {
      const state = readState(this.config);
      const before = JSON.stringify(state);
      try {
        return await edit(state);
      } finally {
        if (JSON.stringify(state) !== before) await writeState(this.config, state);
      }
    });
  }

  private async save(files: Map<string, string>, state: MirrorState): Promise<string[]> {
    if (files.size === 0) return [];
    const hash = createHash("sha256")
      .update([...files.values()].join())
      .digest("hex");
    if (hash === state.savedHash) return [];
    const saved: string[] = [];
    for (const [label, text] of files) {
      saved.push(await saveAside(this.store.dir, label, [Buffer.from(text)]));
    }
    state.savedHash = hash;
    return saved;
  }
}

import type { Block } from "../../../schema/values.js";
import { type MemoryRecord, memoryCodec } from "../../generated/records.js";
import type { CurrentView } from "./current-view.js";
import { isKept, restoreKept, setAside } from "./tree/kept.js";
import type { Sealer } from "./sealer.js";
import { completeTail, setTailAside } from "./log/tails.js";
import { findMoved } from "./tree/untrusted.js";
import { appendSummaries, sealFound } from "./tree/summary-seals.js";
import { appendWhole, finish } from "./log/unfinished.js";
import type { View } from "./view.js";

/** Puts moved summaries back where they belong, or else accepts the level as it now is. */
async function reconcile(view: View, size: number): Promise<void> {
  const moved = findMoved(view.files, size, view.count);
  if (moved.length > 0) await setAside(view, moved);
  else await sealFound(view.files, size, 0, view.summarised(size));
}

/** The next piece of work that needs nobody's decision. Each relies on those above it. */
export function nextChore(view: View): (() => Promise<void>) | undefined {
  if (view.fault) return undefined;
  const { files, chores } = view;
  const { unfinished, unvouched } = chores;
  const [[tail], [changed]] = [chores.tails, chores.changedLevels];
  if (unfinished) return () => finish(files, unfinished);
  if (tail?.verdict === "whole") return () => completeTail(tail);
  if (tail) return () => setTailAside(files.dir, tail);
  if (changed) return () => reconcile(view, changed);
  if (unvouched.length > 0) {
    const dropped = unvouched.map((block) => ({ block }));
    return () => setAside(view, dropped);
  }
  const next = view.firstPending();
  return next && isKept(files, next) ? () => restoreKept(view, next) : undefined;
}

/** The changes that can be made while the lock is held. Each is synced before it returns. */
export class Transaction {
  constructor(
    /** Always reflects this transaction's own changes. */
    public view: View,
    private readonly current: CurrentView,
    private readonly sealer: Sealer,
    private readonly onAppend: () => void,
  ) {}

  async refresh(): Promise<View> {
    this.view = await this.current.view();
    return this.view;
  }

  async tidy(): Promise<View> {
    for (let chore = nextChore(this.view); chore; chore = nextChore(this.view)) {
      await chore();
      await this.refresh();
    }
    return this.view;
  }

  /**
   * Appends memories with one sync, and gives the first one's id. With `allOrNone`, a crash cannot
   * leave only the first few of them.
   */
  async append(
    drafts: Omit<MemoryRecord, "id">[],
    writer: string,
    { allOrNone = false } = {},
  ): Promise<number> {
    const { files, count } = this.view;
    const records = drafts.map(({ date, text }, offset) =>
      memoryCodec.encode({ id: count + offset, date, text }),
    );
    const [size, bytes] = [count * memoryCodec.width, Buffer.concat(records)];
    this.current.expect(count + records.length);
    if (allOrNone && records.length > 1) await appendWhole(files, size, bytes);
    else await files.log.append(size, bytes);
    // After the log's sync, so that seals are never ahead of it.
    this.sealer.sealOwn(this.view, records, writer);
    this.onAppend();
    await this.refresh();
    return count;
  }

  /** For a memory whose writer may have died before syncing it. */
  syncLog(): Promise<void> {
    return this.view.files.log.sync();
  }

  /** `block` must be the view's first pending one. */
  async settle(block: Block, text: string): Promise<void> {
    const { files, standings } = this.view;
    await appendSummaries(files, block, [{ text, withdrawn: standings.withdrawnChecksum(block) }]);
    await this.refresh();
    await this.tidy();
  }

  /** Drops a block's summary and those above it. */
  async forget(block: Block): Promise<void> {
    await setAside(this.view, [{ block }]);
    await this.refresh();
  }

  /** Looks through a whole level for moved summaries, which tidying notices only at its end. */
  async putBackMoved(size: number): Promise<void> {
    await reconcile(this.view, size);
    await this.refresh();
  }
}

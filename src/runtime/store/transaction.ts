import type { Topic } from "../../../schema/topics.js";
import type { Block } from "../../../schema/values.js";
import { type MemoryRecord, memoryCodec } from "../../generated/records.js";
import type { CurrentView } from "./current-view.js";
import { isKept, restoreKept, setAside, setSomeAside } from "./tree/kept.js";
import type { Sealer } from "./sealer.js";
import { moveToCopies } from "./log/bookkeeping-copies.js";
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

type Chore = () => Promise<void>;

/** The next thing that must be mended before a record can be appended. */
export function nextLogChore({ fault, files, chores }: View): Chore | undefined {
  if (fault) return undefined;
  const { unfinished, tails, uncopied } = chores;
  const [tail] = tails;
  if (unfinished) return () => finish(files, unfinished);
  if (tail?.verdict === "whole") return () => completeTail(tail);
  if (tail) return () => setTailAside(files.dir, tail);
  return uncopied.length > 0 ? () => moveToCopies(files, uncopied) : undefined;
}

function nextTreeChore(view: View): Chore | undefined {
  const [changed] = view.chores.changedLevels;
  if (changed) return () => reconcile(view, changed);
  const dropped = view.chores.untrusted.map((block) => ({ block }));
  if (dropped.length > 0) return () => setSomeAside(view, dropped);
  const next = view.firstPending();
  return next && isKept(view.files, next) ? () => restoreKept(view, next) : undefined;
}

/** The next short piece of work that needs nobody's decision. Each relies on those before it. */
export function nextChore(view: View): Chore | undefined {
  return view.fault ? undefined : (nextLogChore(view) ?? nextTreeChore(view));
}

/** What a transaction needs of its store. */
export interface Writing {
  current: CurrentView;
  sealer: Sealer;
  onAppend: () => void;
}

/** The changes that can be made while the lock is held. Each is synced before it returns. */
export class Transaction {
  constructor(
    private whole: View,
    private readonly store: Writing,
    private readonly topics?: readonly Topic[],
  ) {}

  /** Always reflects this transaction's own changes. */
  get view(): View {
    return this.whole.limitedTo(this.topics);
  }

  /** After files were changed by other means than this class's own. */
  async refresh(): Promise<View> {
    this.whole = await this.store.current.view();
    return this.view;
  }

  /** Says whether there was one to do. */
  async doChore(next = nextChore): Promise<boolean> {
    const chore = next(this.whole);
    if (!chore) return false;
    await this.change(chore);
    return true;
  }

  async tidy(next = nextChore): Promise<View> {
    while (await this.doChore(next));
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
    this.store.current.expect(count + records.length);
    await this.change(async () => {
      if (allOrNone && records.length > 1) await appendWhole(files, size, bytes);
      else await files.log.append(size, bytes);
      // After the log's sync, so that seals are never ahead of it.
      this.store.sealer.sealOwn(this.whole, records, writer);
      this.store.onAppend();
    });
    return count;
  }

  /** For a memory whose writer may have died before syncing it. */
  syncLog(): Promise<void> {
    return this.view.files.log.sync();
  }

  /** `block` must be the view's first pending one. */
  async settle(block: Block, text: string): Promise<void> {
    const { files, standings } = this.view;
    const summary = { text, withdrawn: standings.withdrawnChecksum(block) };
    await this.change(() => appendSummaries(files, block, [summary]));
  }

  /** Drops a block's summary and those above it. */
  async forget(block: Block): Promise<void> {
    await this.change(() => setAside(this.view, [{ block }]));
  }

  /** Looks through a whole level for moved summaries, which tidying notices only at its end. */
  async putBackMoved(size: number): Promise<void> {
    await this.change(() => reconcile(this.view, size));
  }

  private async change(work: () => Promise<void>): Promise<void> {
    this.whole = await this.store.current.afterOwn(work);
  }
}

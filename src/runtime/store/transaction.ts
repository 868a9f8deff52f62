import type { Topic } from "../../../schema/topics.js";
import type { Block } from "../../../schema/values.js";
import type { MemoryRecord } from "../../generated/records.js";
import { indexOf } from "./blocks.js";
import type { CurrentView } from "./current-view.js";
import { moveToCopies } from "./log/bookkeeping-copies.js";
import { completeTail, setTailAside } from "./log/tails.js";
import { appendWhole, finish } from "./log/unfinished.js";
import { restoreKept, setAside, setSomeAside } from "./tree/kept.js";
import { reconcile } from "./tree/moved.js";
import type { View } from "./view.js";

type Chore = () => Promise<void>;

/** The next thing that must be mended before a record can be appended. */
export function nextLogChore({ fault, files, chores }: View): Chore | undefined {
  if (fault) return undefined;
  const { unfinished, tails, uncopied } = chores;
  const [tail] = tails;
  if (unfinished) return () => finish(files, unfinished);
  if (tail?.verdict === "whole") return () => completeTail(tail);
  // The log's bare tail is a fault. A summary can be written again, so a doubtful one goes.
  if (tail) return () => setTailAside(files.dir, tail);
  return uncopied.length > 0 ? () => moveToCopies(files, uncopied) : undefined;
}

function nextTreeChore(view: View): Chore | undefined {
  const { levels } = view.chores;
  const changed = levels.find(({ isChanged }) => isChanged);
  if (changed) return () => reconcile(view, changed.level);
  const dropped = levels.flatMap(({ untrusted }) => untrusted.map((block) => ({ block })));
  if (dropped.length > 0) return () => setSomeAside(view, dropped);
  const next = view.firstPending();
  const isKept = next && view.files.level(next.size).kept.at(indexOf(next));
  return isKept ? () => restoreKept(view, next) : undefined;
}

/** The next short piece of work that needs nobody's decision. Each relies on those before it. */
export function nextChore(view: View): Chore | undefined {
  return view.fault ? undefined : (nextLogChore(view) ?? nextTreeChore(view));
}

/** The changes that can be made while the lock is held. Each is synced before it returns. */
export class Transaction {
  constructor(
    private whole: View,
    private readonly current: CurrentView,
    /** Hears of appended records, with the view from before them. */
    private readonly onAppend: (view: View, records: Buffer, writer: string) => void,
    private readonly topics?: readonly Topic[],
  ) {}

  /** Always reflects this transaction's own changes. */
  get view(): View {
    return this.whole.limitedTo(this.topics);
  }

  /** After files were changed by other means than this class's own. */
  async refresh(): Promise<void> {
    this.whole = await this.current.view();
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
    const records = files.log.encode(drafts.map((draft, at) => ({ ...draft, id: count + at })));
    const size = count * files.log.width;
    this.current.index.ownBytes = size + records.length;
    await this.change(async () => {
      if (allOrNone && drafts.length > 1) await appendWhole(files, size, records);
      else await files.log.append(size, records);
      // After the log's sync, so that seals are never ahead of it.
      this.onAppend(this.whole, records, writer);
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
    await this.change(() => files.level(block.size).append(indexOf(block), [summary]));
  }

  /** Drops a block's summary and those above it. */
  async forget(block: Block): Promise<void> {
    await this.change(() => setAside(this.view, [{ block }]));
  }

  private async change(work: () => Promise<void>): Promise<void> {
    this.current.isChanging = true;
    try {
      await work();
      await this.refresh();
    } finally {
      this.current.isChanging = false;
    }
  }
}

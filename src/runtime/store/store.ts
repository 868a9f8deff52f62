import fs from "node:fs";
import type { Topic } from "../../../schema/topics.js";
import { calendar } from "../config.js";
import { asDiskRefusal, Refusal, throwAsDiskRefusal } from "../errors.js";
import type { StoreFiles } from "./files.js";
import { LockedWork } from "./locked-work.js";
import { nextChore, nextLogChore, type Transaction } from "./transaction.js";
import { StaleView, type View } from "./view.js";

const READ_TRIES = 3;

type Change<Result> = (transaction: Transaction) => Promise<Result>;

/** The only door to the log and the tree. */
export class Store {
  constructor(
    readonly dir: string,
    private readonly today = calendar(undefined),
    private readonly work = new LockedWork(dir, today),
    private readonly topics?: readonly Topic[],
  ) {}

  /** For the store's own modules only. */
  get files(): StoreFiles {
    return this.work.files;
  }

  /** The same store, whose every view hides all summaries and the memories of other topics. */
  limitedTo(topics: readonly Topic[]): Store {
    return new Store(this.dir, this.today, this.work, topics);
  }

  /** `look` sees every write acknowledged before this call. It may run more than once. */
  async read<Result>(look: (view: View) => Result): Promise<Result> {
    const lookIfReadable = (view: View): Result => {
      if (view.fault?.stops === "everything") throw view.fault;
      return look(view);
    };
    for (const takeView of [() => this.viewWithoutTree(), () => this.view()]) {
      try {
        const view = await takeView();
        if (view) return lookIfReadable(view);
      } catch (error) {
        if (!(error instanceof StaleView)) throw asDiskRefusal(error);
      }
    }
    return this.exclusive(async ({ view }) => lookIfReadable(view));
  }

  /**
   * For work on another thread: `use` gets what `find` found, and a view of the same log with the
   * same withdrawals and labels. If either changes in between, it all starts again.
   */
  async readAround<Found, Result>(
    find: (view: View) => Promise<Found>,
    use: (view: View, found: Found) => Result,
  ): Promise<Result> {
    const stampOf = (view: View): string =>
      `${view.generation} ${view.standings.bookkeepingRevision}`;
    for (let tries = 0; tries < READ_TRIES; tries++) {
      const [before, stamp] = await this.read((view) => [view, stampOf(view)] as const);
      const found = await find(before);
      const used = await this.read((view) => stampOf(view) === stamp && { it: use(view, found) });
      if (used) return used.it;
    }
    throw new StaleView();
  }

  /** The store as it stands, damaged or not, once its chores are done. */
  async view(): Promise<View> {
    let view = await this.inspect();
    // What looks like damage may be another process in mid-write, so look again under the lock.
    if (view.fault || nextChore(view)) {
      view = await this.work.tidy().catch((error: unknown) => {
        // A full or read-only disk must not stop reading.
        if (error instanceof Refusal) return this.inspect();
        throw error;
      });
    }
    this.work.sealInBackground(view);
    return view.limitedTo(this.topics);
  }

  /** Like `view`, but it mends only what a power cut has zeroed, and seals nothing. */
  async viewAsFound(): Promise<View> {
    const view = await this.inspect();
    if (view.fault || nextChore(view)) return this.exclusive(async (held) => held.view);
    return view.limitedTo(this.topics);
  }

  /** For a change to the log: runs it under the lock, on a store that has been found sound. */
  write<Result>(change: Change<Result>): Promise<Result> {
    return this.writeAfter(nextLogChore, change);
  }

  /** Likewise for a change to the tree, which also waits for the tree's chores. */
  async writeTree<Result>(change: Change<Result>): Promise<Result> {
    await this.view();
    return this.writeAfter(nextChore, change);
  }

  /** Holds the lock whatever state the files are in, and mends nothing. */
  exclusive<Result>(work: Change<Result>): Promise<Result> {
    return this.work.hold(work, this.topics);
  }

  /** Calls `listener` whenever this process has appended to the log. */
  onAppend(listener: () => void): void {
    this.work.appendListeners.add(listener);
  }

  async takesWrites(): Promise<boolean> {
    try {
      const { count, fault } = await this.read((view) => view);
      fs.accessSync(count > 0 ? this.files.log.path : this.dir, fs.constants.W_OK);
      if (this.work.hasDiskFailed) await this.exclusive(({ view }) => this.probeDisk(view));
      return !fault;
    } catch {
      return false;
    }
  }

  /** Waits for writes in hand. */
  close(): Promise<void> {
    return this.work.finish();
  }

  private async inspect(): Promise<View> {
    await this.work.mendPowerCut();
    return this.work.current.view().catch(throwAsDiskRefusal);
  }

  /** Moving a large tree's summaries takes seconds, which a reader of memories need not wait. */
  private async viewWithoutTree(): Promise<View | undefined> {
    const { tidying, current } = this.work;
    if (!tidying && !current.isChanging) return undefined;
    const view = await this.inspect();
    if (view.fault || view.chores.unfinished || view.chores.tails.length > 0) return undefined;
    return tidying || nextChore(view) ? view.withoutTree().limitedTo(this.topics) : undefined;
  }

  private writeAfter<Result>(chores: typeof nextChore, change: Change<Result>): Promise<Result> {
    return this.exclusive(async (transaction) => {
      const view = await transaction.tidy(chores);
      view.requireSound();
      return change(transaction).finally(() => this.work.sealInBackground(transaction.view));
    });
  }

  /** Writes where the next note would go, in a spare file, so a size limit shows too. */
  private async probeDisk(view: View): Promise<void> {
    const { probe } = this.files;
    try {
      probe.put(view.count, Buffer.alloc(probe.width));
      await probe.sync();
      this.work.hasDiskFailed = false;
    } finally {
      probe.remove();
    }
  }
}

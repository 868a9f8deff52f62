import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { memoryCodec } from "../../generated/records.js";
import { Lock } from "../disk/lock.js";
import { RecordFile } from "../disk/record-file.js";
import { asDiskRefusal, DiskRefusal, Refusal } from "../errors.js";
import { FaultRefusal } from "./faults.js";
import { StoreFiles } from "./files.js";
import { CurrentView } from "./current-view.js";
import { needsSealing, Sealer } from "./sealer.js";
import { nextChore, Transaction } from "./transaction.js";
import { StaleView, type View } from "./view.js";

const READ_TRIES = 3;

/** The only door to the log and the tree. */
export class Store {
  /** For the store's own modules only. */
  readonly files: StoreFiles;
  private readonly current: CurrentView;
  private readonly lock: Lock;
  private readonly sealer = new Sealer();
  private readonly appendListeners = new Set<() => void>();
  private sealing?: Promise<void>;
  private hasDiskFailed = false;

  constructor(readonly dir: string) {
    this.files = new StoreFiles(dir);
    this.current = new CurrentView(this.files);
    this.lock = new Lock(join(dir, FILES.lock));
  }

  /** `look` sees every write acknowledged before this call. It may run twice. */
  async read<Result>(look: (view: View) => Result): Promise<Result> {
    const lookIfReadable = (view: View): Result => {
      if (view.fault?.stops === "everything") throw new FaultRefusal(view.fault);
      return look(view);
    };
    try {
      return lookIfReadable(await this.view());
    } catch (error) {
      if (!(error instanceof StaleView)) throw asDiskRefusal(error);
      return this.exclusive(async ({ view }) => lookIfReadable(view));
    }
  }

  /**
   * For work on another thread: `use` gets what `find` found, and a view of the same log with the
   * same memories withdrawn. If either changes in between, it all starts again.
   */
  async readAround<Found, Result>(
    find: (view: View) => Promise<Found>,
    use: (view: View, found: Found) => Result,
  ): Promise<Result> {
    const stampOf = (view: View): string =>
      `${view.generation} ${view.standings.withdrawalRevision}`;
    for (let tries = 0; tries < READ_TRIES; tries++) {
      const [before, stamp] = await this.read((view) => [view, stampOf(view)] as const);
      const found = await find(before);
      const used = await this.read((view) => stampOf(view) === stamp && { it: use(view, found) });
      if (used) return used.it;
    }
    throw new StaleView();
  }

  /** The store as it stands, damaged or not. */
  async view(): Promise<View> {
    let view = await this.inspect();
    // What looks like damage may be another process in mid-write, so look again under the lock.
    if (view.fault || nextChore(view)) {
      view = await this.exclusive((transaction) => transaction.tidy()).catch((error: unknown) => {
        // A full or read-only disk must not stop reading.
        if (error instanceof Refusal) return this.inspect();
        throw error;
      });
    }
    this.sealInBackground(view);
    return view;
  }

  /** Like `view`, but it mends and seals nothing. */
  async viewAsFound(): Promise<View> {
    const view = await this.inspect();
    return view.fault || nextChore(view) ? this.exclusive(async (held) => held.view) : view;
  }

  /** Runs `change` under the lock, on a store that has been found sound. */
  async write<Result>(change: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    try {
      return await this.exclusive(async (transaction) => {
        const { fault } = await transaction.tidy();
        if (fault) throw new FaultRefusal(fault);
        try {
          return await change(transaction);
        } finally {
          this.sealInBackground(transaction.view);
        }
      });
    } catch (error) {
      if (error instanceof DiskRefusal) this.hasDiskFailed = true;
      throw error;
    }
  }

  /** Holds the lock whatever state the files are in, and mends nothing. */
  async exclusive<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const appended = (): void => this.appendListeners.forEach((listener) => listener());
    try {
      // The first pass over a large log should not keep other processes waiting.
      await this.current.catchUp();
      return await this.lock.hold(async () =>
        work(new Transaction(await this.current.view(), this.current, this.sealer, appended)),
      );
    } catch (error) {
      throw asDiskRefusal(error);
    }
  }

  /** Calls `listener` whenever this process has appended to the log. */
  onAppend(listener: () => void): void {
    this.appendListeners.add(listener);
  }

  async takesWrites(): Promise<boolean> {
    try {
      const view = await this.view();
      fs.accessSync(view.count > 0 ? this.files.log.path : this.dir, fs.constants.W_OK);
      if (this.hasDiskFailed) await this.exclusive(({ view }) => this.probeDisk(view));
      return !view.fault;
    } catch {
      return false;
    }
  }

  /** Waits for writes in hand. */
  async close(): Promise<void> {
    await this.lock.idle();
    await this.sealing;
  }

  private inspect(): Promise<View> {
    return this.current.view().catch((error: unknown) => {
      throw asDiskRefusal(error);
    });
  }

  /** Writes where the next note would go, in a spare file, so a size limit shows too. */
  private async probeDisk(view: View): Promise<void> {
    const probe = new RecordFile(join(this.dir, FILES.probe), FILES.probe, memoryCodec.width);
    try {
      probe.put(view.count, Buffer.alloc(probe.width));
      await probe.sync();
      this.hasDiskFailed = false;
    } finally {
      probe.remove();
    }
  }

  /** In short turns, so that notes get in between. A failure only leaves it for the next read. */
  private sealInBackground(view: View): void {
    if (this.sealing || !needsSealing(view)) return;
    const takeTurn = async ({ view }: Transaction): Promise<boolean> => {
      if (!needsSealing(view) || nextChore(view)) return false;
      await this.sealer.sealSome(view);
      return true;
    };
    this.sealing = (async () => {
      while (await this.exclusive(takeTurn).catch(() => false));
      this.sealing = undefined;
    })();
  }
}

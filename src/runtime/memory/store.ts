import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { memoryCodec } from "../../generated/records.js";
import { Lock } from "../disk/lock.js";
import { CHUNK_RECORDS, RecordFile } from "../disk/record-file.js";
import { asDiskRefusal, DiskRefusal, Refusal } from "../errors.js";
import { StoreFiles } from "./files.js";
import { Inspector } from "./inspector.js";
import { sealForeign } from "./seals.js";
import { needsTidying, Transaction } from "./transaction.js";
import { StaleView, type View } from "./view.js";

/** The only door to the log and the tree. */
export class Store {
  readonly files: StoreFiles;
  private readonly inspector: Inspector;
  private readonly lock: Lock;
  private readonly appendListeners = new Set<() => void>();
  private sealing?: Promise<void>;
  private hasDiskFailed = false;

  constructor(readonly dir: string) {
    this.files = new StoreFiles(dir);
    this.inspector = new Inspector(this.files);
    this.lock = new Lock(join(dir, FILES.lock));
  }

  /** `look` sees every write acknowledged before this call. It may run twice. */
  async read<Result>(look: (view: View) => Result): Promise<Result> {
    const lookIfReadable = (view: View): Result => {
      if (view.fault?.stops === "everything") throw new Refusal(view.fault.message);
      return look(view);
    };
    try {
      return lookIfReadable(await this.view());
    } catch (error) {
      if (!(error instanceof StaleView)) throw asDiskRefusal(error);
      return this.exclusive(async ({ view }) => lookIfReadable(view));
    }
  }

  /** The store as it stands, damaged or not. */
  async view(): Promise<View> {
    let view = await this.inspect();
    // What looks like damage may be another process in mid-write, so look again under the lock.
    if (view.fault || needsTidying(view)) {
      view = await this.exclusive((transaction) => transaction.tidy()).catch((error: unknown) => {
        // A full or read-only disk must not stop reading.
        if (error instanceof Refusal) return this.inspect();
        throw error;
      });
    }
    if (!view.fault && view.sealed < view.count) {
      this.sealing ??= this.sealForeignMemories().finally(() => {
        this.sealing = undefined;
      });
    }
    return view;
  }

  /** Like `view`, but it mends and seals nothing. */
  async viewAsFound(): Promise<View> {
    const view = await this.inspect();
    return view.fault || view.tails.length > 0 ? this.exclusive(async (held) => held.view) : view;
  }

  /** Runs `change` under the lock, on a store that has been found sound. */
  async write<Result>(change: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    try {
      return await this.exclusive(async (transaction) => {
        const { fault } = await transaction.tidy();
        if (fault) throw new Refusal(fault.message);
        return change(transaction);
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
      await this.inspector.catchUp();
      return await this.lock.hold(async () =>
        work(new Transaction(await this.inspector.view(), this.inspector, appended)),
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
    await this.sealing;
    await this.lock.idle();
  }

  private inspect(): Promise<View> {
    return this.inspector.view().catch((error: unknown) => {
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
  private async sealForeignMemories(): Promise<void> {
    const sealSome = async ({ view }: Transaction): Promise<boolean> => {
      if (view.fault || view.sealed >= view.count) return false;
      await this.files.log.sync();
      sealForeign(this.files, view.sealed, Math.min(view.count, view.sealed + CHUNK_RECORDS));
      return true;
    };
    while (await this.exclusive(sealSome).catch(() => false));
  }
}

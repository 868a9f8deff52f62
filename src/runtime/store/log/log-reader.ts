import { memoryCodec } from "../../../generated/records.js";
import type { RecordFile } from "../../disk/record-file.js";
import { StoreFiles } from "../files.js";
import { type Entry, readEntry } from "./memory.js";

/**
 * The log, for a thread that has no view. It knows nothing of standing: the view that sets the
 * thread its job must say which memories are withdrawn.
 */
export class LogReader {
  static readonly recordBytes = memoryCodec.width;
  private readonly log: RecordFile;

  constructor(dir: string) {
    this.log = new StoreFiles(dir).log;
  }

  /** Leaves damaged records out, and ends early where the log does. */
  entries(first: number, count: number): Entry[] {
    return this.log
      .records(first, count)
      .flatMap((record, offset) => readEntry(record, first + offset) ?? []);
  }

  /** Whole padded lines, for a scan that cannot afford to decode them. */
  bytes(first: number, count: number, into: Buffer): Buffer {
    return this.log.read(first, count, into);
  }
}

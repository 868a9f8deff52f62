import fs from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, Refusal } from "../errors.js";
import type { RecordCodec } from "../wire.js";
import { ensureFolder, FILE_MODE, syncData, syncFolder, withOpen, writeWhole } from "./durable.js";

export interface FileState {
  exists: boolean;
  bytes: number;
  /** Whole records. */
  count: number;
  inode: number;
  changed: number;
}

export const CHUNK_BYTES = 1024 * 1024;
/** About a megabyte of log. */
export const CHUNK_RECORDS = 3_200;
/** As a string, this much log is under V8's large-object size, which makes scans twice as fast. */
export const SCAN_RECORDS = 384;
const WRITE = fs.constants.O_RDWR | fs.constants.O_CREAT;

/** Every call compares every file, which `isDeepStrictEqual` would make slower. */
export function isSameState(one: FileState, other?: FileState): boolean {
  return one.inode === other?.inode && one.bytes === other.bytes && one.changed === other.changed;
}

/** File times tick every few milliseconds, or on old file systems in whole seconds. */
const FINE_TICK = 25;
const COARSE_TICK = 2_000;

/** False while the file could change again and still show the same state. */
export function isAtRest({ changed }: FileState): boolean {
  return Date.now() - changed > (changed % 1_000 === 0 ? COARSE_TICK : FINE_TICK);
}

export function splitRecords(bytes: Buffer, width: number): Buffer[] {
  return Array.from({ length: Math.floor(bytes.length / width) }, (_, index) =>
    bytes.subarray(index * width, (index + 1) * width),
  );
}

/**
 * A file of fixed-width records. Each operation opens the path afresh, because editors and repair
 * replace files by rename. Callers hold the lock for anything that writes.
 */
export class RecordFile {
  constructor(
    readonly path: string,
    /** Its name within the data folder, for messages. */
    readonly name: string,
    readonly width: number,
  ) {}

  stat(): FileState {
    const stats = fs.statSync(this.path, { throwIfNoEntry: false });
    const { size: bytes = 0, ino: inode = 0, ctimeMs: changed = 0 } = stats ?? {};
    return { exists: Boolean(stats), bytes, count: Math.floor(bytes / this.width), inode, changed };
  }

  /** Gives fewer bytes where the file ends early or is missing. */
  readBytes(position: number, length: number, into: Buffer = Buffer.allocUnsafe(length)): Buffer {
    let fd: number;
    try {
      fd = fs.openSync(this.path, "r");
    } catch (error) {
      if (errorCode(error) === "ENOENT") return Buffer.alloc(0);
      throw error;
    }
    try {
      return into.subarray(0, fs.readSync(fd, into, 0, length, position));
    } finally {
      fs.closeSync(fd);
    }
  }

  read(first: number, count = 1, into?: Buffer): Buffer {
    return this.readBytes(first * this.width, count * this.width, into);
  }

  records(first: number, count: number): Buffer[] {
    return splitRecords(this.read(first, count), this.width);
  }

  /** Every whole record, read a chunk at a time. */
  *allRecords(): Generator<Buffer> {
    const { count } = this.stat();
    for (let first = 0; first < count; first += CHUNK_RECORDS) {
      yield* this.records(first, CHUNK_RECORDS);
    }
  }

  /** Every byte of the file, a chunk at a time. */
  *chunks(): Generator<Buffer> {
    for (let position = 0; ; position += CHUNK_BYTES) {
      const chunk = this.readBytes(position, CHUNK_BYTES);
      if (chunk.length === 0) return;
      yield chunk;
    }
  }

  /** Adds bytes to a file of exactly `size` bytes and syncs them, or leaves it as it was. */
  async append(size: number, bytes: Buffer): Promise<void> {
    if (size === 0) await this.create();
    await withOpen(this.path, "r+", async (fd) => {
      const opened = fs.fstatSync(fd);
      if (opened.size !== size) throw this.changedMeanwhile();
      try {
        writeWhole(fd, bytes, size);
        await syncData(fd);
      } catch (error) {
        // After a failed sync the bytes may be readable yet never reach the disk.
        fs.ftruncateSync(fd, size);
        throw error;
      }
      if (this.stat().inode !== opened.ino) throw this.changedMeanwhile();
    });
  }

  /** Writes records at a position without syncing. A gap before them reads as zeros. */
  put(first: number, records: Buffer): void {
    const fd = fs.openSync(this.path, WRITE, FILE_MODE);
    try {
      writeWhole(fd, records, first * this.width);
    } finally {
      fs.closeSync(fd);
    }
  }

  /** The folder is synced before any content goes in, so a file with content is always findable. */
  async create(): Promise<void> {
    await ensureFolder(dirname(this.path));
    fs.closeSync(fs.openSync(this.path, WRITE, FILE_MODE));
    await syncFolder(dirname(this.path));
  }

  sync(): Promise<void> {
    return withOpen(this.path, "r+", syncData);
  }

  truncate(count: number): Promise<void> {
    return withOpen(this.path, "r+", (fd) => {
      fs.ftruncateSync(fd, count * this.width);
      return syncData(fd);
    });
  }

  remove(): void {
    fs.rmSync(this.path, { force: true });
  }

  private changedMeanwhile(): Refusal {
    return new Refusal(`Another program changed ${this.name} during this write. Try again.`);
  }
}

/** A record file whose records are read and written as values. */
export class TypedFile<Value> extends RecordFile {
  constructor(
    dir: string,
    name: string,
    private readonly codec: RecordCodec<Value>,
    /** For records that name their own position. */
    private readonly positionOf?: (value: Value) => number,
  ) {
    super(join(dir, name), name, codec.width);
  }

  /** Undefined if the record is damaged, or belongs at another position. */
  decode(record: Buffer, position: number): Value | undefined {
    const value = this.codec.decode(record);
    if (!value || !this.positionOf) return value;
    return this.positionOf(value) === position ? value : undefined;
  }

  /** Undefined becomes a record of zeros. */
  encode(values: (Value | undefined)[]): Buffer {
    return Buffer.concat(
      values.map((value) => (value ? this.codec.encode(value) : Buffer.alloc(this.width))),
    );
  }

  at(position: number): Value | undefined {
    return this.decode(this.read(position), position);
  }

  /** Ends early where the file does. */
  values(first: number, count: number): (Value | undefined)[] {
    return this.records(first, count).map((record, offset) => this.decode(record, first + offset));
  }

  putValues(first: number, values: (Value | undefined)[]): void {
    this.put(first, this.encode(values));
  }
}

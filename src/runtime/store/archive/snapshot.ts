import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { SECRET_FILES } from "../../../../schema/archive.js";
import { FILE_MODE, writeWhole } from "../../disk/durable.js";
import { type FileState, isAtRest, isSameState, type RecordFile } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../store.js";
import type { View } from "../view.js";
import { applyPatches, planErasure } from "./erase.js";
import { byteFile, bytesOf, CHUNK_BYTES, storeFileNames } from "./names.js";

/** A file's content, which will not change however often it is read. */
export interface Frozen {
  bytes: number;
  /** Gives fewer bytes where the content ends early. */
  read: (position: number, length: number) => Buffer;
}

export interface Selection {
  withSecrets?: boolean;
  withoutWithdrawn?: boolean;
}

export function* chunksOf(file: Frozen): Generator<Buffer> {
  for (let position = 0; position < file.bytes; position += CHUNK_BYTES) {
    yield file.read(position, CHUNK_BYTES);
  }
}

/**
 * The store's files at one moment. A sound log and its seals only grow, so their lengths are enough.
 * Other files are copied beforehand, and again under the lock only if they may have changed.
 */
export class Snapshot {
  readonly files = new Map<string, Frozen>();
  private readonly earlyCopies = new Map<string, { state: FileState; copy: Frozen }>();
  private readonly descriptors = new Set<number>();

  /** Copies are made at paths that start with `scratch`. */
  constructor(
    private readonly store: Store,
    private readonly scratch: string,
  ) {}

  async take({ withSecrets, withoutWithdrawn }: Selection): Promise<View> {
    const { dir, files } = this.store;
    const growing = [files.log, files.seals];
    const names = (): string[] =>
      storeFileNames(dir).filter((name) => withSecrets || !SECRET_FILES.includes(name));
    for (const name of names()) {
      if (!growing.some((file) => file.name === name)) this.copyEarly(byteFile(dir, name));
    }
    return this.store.exclusive(async (transaction) => {
      if (withoutWithdrawn) await transaction.tidy();
      // A list of notes that a kill cut short is finished first, if the disk allows.
      else if (transaction.view.chores.unfinished) await transaction.tidy().catch(() => undefined);
      for (const name of names()) {
        const file = byteFile(dir, name);
        const state = file.stat();
        const early = this.earlyCopies.get(name);
        if (growing.some((one) => one.name === name && state.bytes % one.width === 0)) {
          this.files.set(name, this.frozen(this.open(file.path, "r"), state.bytes));
        } else {
          this.files.set(
            name,
            early && isSameState(early.state, state) ? early.copy : this.copy(file),
          );
        }
      }
      if (withoutWithdrawn) this.erase(transaction.view);
      return transaction.view;
    });
  }

  close(): void {
    for (const fd of this.descriptors) fs.closeSync(fd);
    this.descriptors.clear();
  }

  private erase(view: View): void {
    for (const [name, patches] of planErasure(view)) {
      const file = this.files.get(name);
      if (!file) continue;
      const read: Frozen["read"] = (position, length) =>
        applyPatches(patches, position, file.read(position, length));
      this.files.set(name, { bytes: file.bytes, read });
    }
  }

  private copyEarly(file: RecordFile): void {
    const state = file.stat();
    if (!isAtRest(state)) return;
    this.earlyCopies.set(file.name, { state, copy: this.copy(file) });
  }

  /** The copy is unlinked as soon as it is open, so that not even a crash leaves it behind. */
  private copy(file: RecordFile): Frozen {
    const path = `${this.scratch}.${randomUUID()}.tmp`;
    const fd = this.open(path, "wx+");
    fs.unlinkSync(path);
    let bytes = 0;
    for (const chunk of bytesOf(file)) {
      writeWhole(fd, chunk, bytes);
      bytes += chunk.length;
    }
    return this.frozen(fd, bytes);
  }

  private frozen(fd: number, bytes: number): Frozen {
    const read = (position: number, length: number): Buffer => {
      // The system may have given a closed descriptor's number to another file.
      if (!this.descriptors.has(fd)) throw new Error("The snapshot is closed.");
      const chunk = Buffer.allocUnsafe(Math.max(0, Math.min(length, bytes - position)));
      if (fs.readSync(fd, chunk, 0, chunk.length, position) === chunk.length) return chunk;
      throw new Refusal("Another program shortened a file during the backup. Try again.");
    };
    return { bytes, read };
  }

  private open(path: string, flags: string): number {
    const fd = fs.openSync(path, flags, FILE_MODE);
    this.descriptors.add(fd);
    return fd;
  }
}

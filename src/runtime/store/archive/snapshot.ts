import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { SECRET_FILES } from "../../../../schema/archive.js";
import { FILE_MODE, writeWhole } from "../../disk/durable.js";
import { CHUNK_BYTES, type RecordFile } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../store.js";
import type { View } from "../view.js";
import { applyPatches, planErasure } from "./erase.js";
import { byteFile, storeFileNames } from "./names.js";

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

/** The store's files at one moment. */
export class Snapshot {
  readonly files = new Map<string, Frozen>();
  private readonly descriptors = new Set<number>();

  /** Copies are made at paths that start with `scratch`. */
  constructor(
    private readonly store: Store,
    private readonly scratch: string,
  ) {}

  async take({ withSecrets, withoutWithdrawn }: Selection): Promise<View> {
    const { dir, files } = this.store;
    return this.store.exclusive(async (transaction) => {
      if (withoutWithdrawn) await transaction.tidy();
      // A list of notes that a kill cut short is finished first, if the disk allows.
      else if (transaction.view.chores.unfinished) await transaction.tidy().catch(() => undefined);
      for (const name of storeFileNames(dir)) {
        if (SECRET_FILES.includes(name) && !withSecrets) continue;
        // A log or seals of whole records only grow, so they need no copy: their length is enough.
        const growing = [files.log, files.seals].find((file) => file.name === name);
        const file = byteFile(dir, name);
        const { bytes } = file.stat();
        const onlyGrows = growing && bytes % growing.width === 0;
        this.files.set(
          name,
          onlyGrows ? this.frozen(this.open(file.path, "r"), bytes) : await this.copy(file),
        );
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

  /** The copy is unlinked as soon as it is open, so that not even a crash leaves it behind. */
  private async copy(file: RecordFile): Promise<Frozen> {
    const path = `${this.scratch}.${randomUUID()}.tmp`;
    const fd = this.open(path, "wx+");
    fs.unlinkSync(path);
    let bytes = 0;
    for (const chunk of file.chunks()) {
      writeWhole(fd, chunk, bytes);
      bytes += chunk.length;
      await nextTurn();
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

import { randomUUID } from "node:crypto";
import fs, { type FileHandle } from "node:fs/promises";
import { SECRET_FILES } from "../../../../schema/archive.js";
import { FILE_MODE } from "../../disk/durable.js";
import { CHUNK_BYTES } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../store.js";
import { applyPatches, type Patches, planErasure } from "./erase.js";
import { byteFile, storeFileNames } from "./names.js";

/** A file's content, which will not change however often it is read. */
export interface Frozen {
  name: string;
  bytes: number;
  handle: FileHandle;
  patches?: Patches;
}

export interface Selection {
  withSecrets?: boolean;
  withoutWithdrawn?: boolean;
}

export async function* chunksOf({ bytes, handle, patches }: Frozen): AsyncGenerator<Buffer> {
  for (let position = 0; position < bytes; position += CHUNK_BYTES) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, bytes - position));
    const { bytesRead } = await handle.read(chunk, { position });
    if (bytesRead < chunk.length) {
      throw new Refusal("Another program shortened a file during the backup. Try again.");
    }
    yield patches ? applyPatches(patches, position, chunk) : chunk;
  }
}

/** The store's files at one moment. */
export class Snapshot {
  readonly files: Frozen[] = [];
  private readonly handles: FileHandle[] = [];

  /** Copies are made at paths that start with `scratch`. */
  constructor(
    readonly store: Store,
    private readonly scratch: string,
  ) {}

  /** Gives the number of memories. */
  take({ withSecrets, withoutWithdrawn }: Selection): Promise<number> {
    return this.store.exclusive(async (transaction) => {
      if (withoutWithdrawn) await transaction.tidy();
      // A list of notes that a kill cut short is finished first, if the disk allows.
      else if (transaction.view.chores.unfinished) await transaction.tidy().catch(() => undefined);
      const erasure = withoutWithdrawn ? planErasure(transaction.view) : undefined;
      for (const name of storeFileNames(this.store.dir)) {
        if (SECRET_FILES.includes(name) && !withSecrets) continue;
        const handle = await this.freeze(name);
        const { size } = await handle.stat();
        this.files.push({ name, bytes: size, handle, patches: erasure?.get(name) });
      }
      return transaction.view.count;
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.handles.map((handle) => handle.close()));
  }

  private async freeze(name: string): Promise<FileHandle> {
    const { dir, files } = this.store;
    const file = byteFile(dir, name);
    // A log or seals of whole records only grow, so they need no copy: their length is enough.
    const growing = [files.log, files.seals].find((one) => one.name === name);
    if (growing && file.stat().bytes % growing.width === 0) return this.open(file.path, "r");
    // The copy is unlinked as soon as it is open, so that not even a crash leaves it behind.
    const path = `${this.scratch}.${randomUUID()}.tmp`;
    const copy = await this.open(path, "wx+");
    await fs.unlink(path);
    await fs.writeFile(copy, file.chunks());
    return copy;
  }

  private async open(path: string, flags: string): Promise<FileHandle> {
    const handle = await fs.open(path, flags, FILE_MODE);
    this.handles.push(handle);
    return handle;
  }
}

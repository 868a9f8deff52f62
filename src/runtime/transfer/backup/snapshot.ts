import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../../schema/files.js";
import { isArchivedName, SECRET_FILES } from "../../../../schema/backup.js";
import { FILE_MODE, writeWhole } from "../../disk/durable.js";
import { isFolder } from "../../disk/is-folder.js";
import { type FileState, isAtRest, isSameState, RecordFile } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../../memory/store.js";
import type { View } from "../../memory/view.js";

/** An open file whose first `bytes` will not change. */
export interface Frozen {
  fd: number;
  bytes: number;
}

const CHUNK_BYTES = 1024 * 1024;

/** The files in a data folder that a backup can hold. */
export function storeFileNames(dir: string): string[] {
  const within = (folder: string): string[] =>
    isFolder(join(dir, folder))
      ? fs.readdirSync(join(dir, folder)).map((name) => `${folder}/${name}`)
      : [];
  return [...fs.readdirSync(dir), ...within(FILES.tree), ...within(FILES.kept)]
    .filter(isArchivedName)
    .sort();
}

export function byteFile(dir: string, name: string): RecordFile {
  return new RecordFile(join(dir, name), name, 1);
}

export function* chunksOf({ fd, bytes }: Frozen): Generator<Buffer> {
  for (let position = 0; position < bytes; position += CHUNK_BYTES) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, bytes - position));
    if (fs.readSync(fd, chunk, 0, chunk.length, position) < chunk.length) {
      throw new Refusal("Another program shortened a file during the backup. Try again.");
    }
    yield chunk;
  }
}

/**
 * The store's files at one moment. A sound log and its seals only grow, so their lengths are enough.
 * Other files are copied beforehand, and again under the lock only if they may have changed.
 */
export class Snapshot {
  readonly files = new Map<string, Frozen>();
  private readonly earlyCopies = new Map<string, { state: FileState; copy: Frozen }>();
  private readonly descriptors: number[] = [];

  /** Copies are made at paths that start with `scratch`. */
  constructor(
    private readonly store: Store,
    private readonly scratch: string,
  ) {}

  take(withSecrets: boolean): Promise<View> {
    const { dir, files } = this.store;
    const growing = [files.log, files.seals];
    const names = (): string[] =>
      storeFileNames(dir).filter((name) => withSecrets || !SECRET_FILES.includes(name));
    for (const name of names()) {
      if (!growing.some((file) => file.name === name)) this.copyEarly(byteFile(dir, name));
    }
    return this.store.exclusive(async ({ view }) => {
      for (const name of names()) {
        const file = byteFile(dir, name);
        const state = file.stat();
        const early = this.earlyCopies.get(name);
        if (growing.some((one) => one.name === name && state.bytes % one.width === 0)) {
          this.files.set(name, { fd: this.open(file.path, "r"), bytes: state.bytes });
        } else {
          this.files.set(
            name,
            early && isSameState(early.state, state) ? early.copy : this.copy(file),
          );
        }
      }
      return view;
    });
  }

  close(): void {
    for (const fd of this.descriptors) fs.closeSync(fd);
  }

  private copyEarly(file: RecordFile): void {
    const state = file.stat();
    if (!isAtRest(state)) return;
    this.earlyCopies.set(file.name, { state, copy: this.copy(file) });
  }

  /** The copy loses its name at once, so that not even a crash leaves it behind. */
  private copy(file: RecordFile): Frozen {
    const path = `${this.scratch}.${randomUUID()}.tmp`;
    const fd = this.open(path, "wx+");
    fs.unlinkSync(path);
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let bytes = 0; ; ) {
      const chunk = file.read(bytes, CHUNK_BYTES, buffer);
      if (chunk.length === 0) return { fd, bytes };
      writeWhole(fd, chunk, bytes);
      bytes += chunk.length;
    }
  }

  private open(path: string, flags: string): number {
    const fd = fs.openSync(path, flags, FILE_MODE);
    this.descriptors.push(fd);
    return fd;
  }
}

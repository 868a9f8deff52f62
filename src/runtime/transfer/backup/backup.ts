import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Header } from "tar";
import { MANIFEST_NAME, type Manifest } from "../../../../schema/backup.js";
import { FILE_MODE, replaceFile, syncFolder } from "../../disk/durable.js";
import type { Store } from "../../memory/store.js";
import type { View } from "../../memory/view.js";
import { describeDamage } from "../damage.js";
import type { OnProgress } from "../../progress.js";
import { checkDestination } from "../user-files.js";
import { readArchive, TAR_BLOCK, totalBytes } from "./read-archive.js";
import { chunksOf, type Frozen, Snapshot } from "./snapshot.js";

export interface BackupOptions {
  withSecrets?: boolean;
  force?: boolean;
  onProgress?: OnProgress;
}

function describe(view: View, files: Map<string, Frozen>): Manifest {
  return {
    format: "apocrypha-backup",
    version: 1,
    created: new Date().toISOString(),
    memories: view.count,
    damage: describeDamage(view),
    files: Array.from(files, ([name, file]) => {
      const hash = createHash("sha256");
      for (const chunk of chunksOf(file)) hash.update(chunk);
      return { name, bytes: file.bytes, sha256: hash.digest("hex") };
    }),
  };
}

function* tarEntry(path: string, size: number, chunks: Iterable<Buffer>): Generator<Buffer> {
  const block = Buffer.alloc(TAR_BLOCK);
  new Header({ path, size, type: "File", mode: FILE_MODE, mtime: new Date() }).encode(block);
  yield block;
  yield* chunks;
  yield Buffer.alloc((TAR_BLOCK - (size % TAR_BLOCK)) % TAR_BLOCK);
}

/** tar's own packer reads whole files by name, and these must stop at the snapshot's lengths. */
function* tarOf(
  manifest: Manifest,
  files: Map<string, Frozen>,
  onBytes: (done: number) => void,
): Generator<Buffer> {
  const json = Buffer.from(`${JSON.stringify(manifest, undefined, 2)}\n`);
  yield* tarEntry(MANIFEST_NAME, json.length, [json]);
  let done = 0;
  for (const [name, file] of files) {
    for (const chunk of tarEntry(name, file.bytes, chunksOf(file))) {
      yield chunk;
      done += chunk.length;
      onBytes(done);
    }
  }
  yield Buffer.alloc(2 * TAR_BLOCK);
}

/** The archive gets its name only after it has been read back and found right. */
export async function backUp(
  store: Store,
  path: string,
  options: BackupOptions,
): Promise<Manifest> {
  checkDestination(path, store.dir, options.force);
  fs.accessSync(dirname(path), fs.constants.W_OK);
  const draft = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  const snapshot = new Snapshot(store, path);
  try {
    const manifest = describe(await snapshot.take(options.withSecrets ?? false), snapshot.files);
    const total = totalBytes(manifest);
    const onBytes = (done: number): void =>
      options.onProgress?.(Math.min(done, 2 * total), 2 * total);
    await pipeline(tarOf(manifest, snapshot.files, onBytes), createGzip(), (zipped) =>
      replaceFile(draft, zipped as AsyncIterable<Buffer>),
    );
    await readArchive(draft, { onProgress: (done) => onBytes(total + done) });
    checkDestination(path, store.dir, options.force);
    fs.renameSync(draft, path);
    await syncFolder(dirname(path));
    return manifest;
  } finally {
    snapshot.close();
    fs.rmSync(draft, { force: true });
  }
}

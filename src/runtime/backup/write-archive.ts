import { createHash } from "node:crypto";
import { pipeline } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createGzip } from "node:zlib";
import { Header } from "tar";
import { ARCHIVE_VERSION, MANIFEST_NAME, type Manifest } from "../../../schema/archive.js";
import { FILE_MODE } from "../disk/durable.js";
import { chunksOf, type Frozen } from "../store/archive/snapshot.js";
import type { OnProgress } from "../progress.js";
import { totalBytes } from "./read-archive.js";

const TAR_BLOCK = 512;

type Files = Map<string, Frozen>;

async function sha256Of(file: Frozen): Promise<string> {
  const hash = createHash("sha256");
  for (const chunk of chunksOf(file)) {
    hash.update(chunk);
    // The server answers other calls meanwhile.
    await nextTurn();
  }
  return hash.digest("hex");
}

export async function manifestOf(
  files: Files,
  memories: number,
  damage: string[],
): Promise<Manifest> {
  const manifest: Manifest = {
    format: "apocrypha-backup",
    version: ARCHIVE_VERSION,
    created: new Date().toISOString(),
    memories,
    damage,
    files: [],
  };
  for (const [name, file] of files) {
    manifest.files.push({ name, bytes: file.bytes, sha256: await sha256Of(file) });
  }
  return manifest;
}

function* tarEntry(path: string, size: number, chunks: Iterable<Buffer>): Generator<Buffer> {
  const block = Buffer.alloc(TAR_BLOCK);
  new Header({ path, size, type: "File", mode: FILE_MODE, mtime: new Date() }).encode(block);
  yield block;
  yield* chunks;
  yield Buffer.alloc((TAR_BLOCK - (size % TAR_BLOCK)) % TAR_BLOCK);
}

/** tar's own packer reads whole files by name, and these must stop at the snapshot's lengths. */
function* tarOf(manifest: Manifest, files: Files, onProgress?: OnProgress): Generator<Buffer> {
  const json = Buffer.from(`${JSON.stringify(manifest, undefined, 2)}\n`);
  yield* tarEntry(MANIFEST_NAME, json.length, [json]);
  let done = 0;
  for (const [name, file] of files) {
    for (const chunk of tarEntry(name, file.bytes, chunksOf(file))) {
      yield chunk;
      done += chunk.length;
      onProgress?.(done, totalBytes(manifest));
    }
  }
  yield Buffer.alloc(2 * TAR_BLOCK);
}

/** The gzipped tar file. Nothing is read until its first bytes are asked for. */
export async function* archiveBytes(
  ...contents: Parameters<typeof tarOf>
): AsyncIterable<Uint8Array> {
  // A failure reaches the reader through the stream.
  yield* pipeline(tarOf(...contents), createGzip(), () => undefined);
}

// The gzipped tar file that schema/archive.ts describes, written and read back.
import { createHash } from "node:crypto";
import { pipeline } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import type { Decrypter } from "age-encryption";
import { Header, Parser, type ReadEntry } from "tar";
import {
  ARCHIVE_VERSION,
  MANIFEST_NAME,
  type Manifest,
  storedManifest,
} from "../../../schema/archive.js";
import { BACKUP_LIMITS } from "../../../schema/backup.js";
import { parseJson } from "../../../schema/json.js";
import { FILE_MODE } from "../disk/durable.js";
import { errorCode, Refusal } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { chunksOf, type Frozen } from "../store/archive/snapshot.js";
import { type Bytes, plainBytes } from "./encryption.js";

const TAR_BLOCK = 512;
/** Room for the manifest, every header and the padding at the end. */
const OVERHEAD_BYTES = 32 * BACKUP_LIMITS.manifestBytes;
const UNZIP_BYTES = 256 * 1024;

interface ReadOptions {
  decrypter?: Decrypter;
  /** A file's content is known to be right only once the whole archive has been read. */
  onData?: (name: string, position: number, bytes: Buffer) => void;
  onProgress?: OnProgress;
}

function totalBytes(files: Manifest["files"] = []): number {
  return files.reduce((total, { bytes }) => total + bytes, 0);
}

export async function manifestOf(
  frozen: Frozen[],
  memories: number,
  damage: string[],
): Promise<Manifest> {
  const created = new Date().toISOString();
  const files: Manifest["files"] = [];
  for (const file of frozen) {
    const hash = createHash("sha256");
    for await (const chunk of chunksOf(file)) hash.update(chunk);
    files.push({ name: file.name, bytes: file.bytes, sha256: hash.digest("hex") });
  }
  return { format: "apocrypha-backup", version: ARCHIVE_VERSION, created, memories, damage, files };
}

async function* tarEntry(path: string, size: number, chunks: Bytes | Buffer[]): Bytes {
  const block = Buffer.alloc(TAR_BLOCK);
  new Header({ path, size, type: "File", mode: FILE_MODE, mtime: new Date() }).encode(block);
  yield block;
  yield* chunks;
  yield Buffer.alloc((TAR_BLOCK - (size % TAR_BLOCK)) % TAR_BLOCK);
}

/** tar's own packer reads whole files by name, and these must stop at the snapshot's lengths. */
export async function* tarOf(manifest: Manifest, files: Frozen[], onProgress?: OnProgress): Bytes {
  const json = Buffer.from(`${JSON.stringify(manifest, undefined, 2)}\n`);
  yield* tarEntry(MANIFEST_NAME, json.length, [json]);
  let done = 0;
  for (const file of files) {
    for await (const chunk of tarEntry(file.name, file.bytes, chunksOf(file))) {
      yield chunk;
      done += chunk.length;
      onProgress?.(done, totalBytes(manifest.files));
    }
  }
  yield Buffer.alloc(2 * TAR_BLOCK);
}

/** Nothing is read until the first bytes are asked for. */
export async function* gzipped(bytes: Bytes): Bytes {
  // A failure reaches the reader through the stream.
  yield* pipeline(bytes, createGzip(), () => undefined);
}

function refuse(why: string): never {
  throw new Refusal(
    `The archive is damaged or is not an Apocrypha backup: ${why}. Use another copy.`,
  );
}

function parseManifest(json: Buffer): Manifest {
  const value = parseJson(json.toString()) as { version?: unknown } | null | undefined;
  if (typeof value?.version === "number" && value.version > ARCHIVE_VERSION) {
    throw new Refusal("The archive is from a newer version of Apocrypha. Upgrade, then restore.");
  }
  return storedManifest.safeParse(value).data ?? refuse(`its ${MANIFEST_NAME} is not valid`);
}

/** Reads a whole archive, and refuses it unless every name, size and hash is right. */
export async function readArchive(path: string, options: ReadOptions = {}): Promise<Manifest> {
  let manifest: Manifest | undefined;
  let filesRead = 0;
  let length = 0;

  const takeManifest = (entry: ReadEntry): void => {
    if (entry.path !== MANIFEST_NAME || entry.size > BACKUP_LIMITS.manifestBytes) {
      refuse(`it does not start with a ${MANIFEST_NAME} of ours`);
    }
    const chunks: Buffer[] = [];
    entry.on("end", () => (manifest = parseManifest(Buffer.concat(chunks))));
    entry.on("data", (chunk) => chunks.push(chunk));
  };

  const takeFile = (entry: ReadEntry, listed?: Manifest["files"][number]): void => {
    if (listed?.name !== entry.path || listed.bytes !== entry.size) {
      refuse("its files are not those that its manifest lists");
    }
    const hash = createHash("sha256");
    let position = 0;
    entry.on("end", () => {
      if (hash.digest("hex") !== listed.sha256) refuse(`${listed.name} has changed`);
      filesRead++;
    });
    entry.on("data", (chunk) => {
      hash.update(chunk);
      options.onData?.(listed.name, position, chunk);
      position += chunk.length;
    });
  };

  // The parser calls its listeners from within `write`, so what they throw arrives below.
  const parser = new Parser({ strict: true });
  parser.on("error", () => refuse("it is not a sound tar file"));
  parser.on("ignoredEntry", () => refuse("it is not a sound tar file"));
  parser.on("entry", (entry: ReadEntry) => {
    if (entry.type !== "File") refuse("it holds a link, a folder or a special file");
    if (manifest) takeFile(entry, manifest.files[filesRead]);
    else takeManifest(entry);
  });
  const unzipped = createGunzip({ chunkSize: UNZIP_BYTES });
  pipeline(plainBytes(path, options.decrypter), unzipped, () => undefined);
  try {
    for await (const chunk of unzipped as AsyncIterable<Buffer>) {
      parser.write(chunk);
      length += chunk.length;
      const total = totalBytes(manifest?.files);
      if (length > total + OVERHEAD_BYTES) refuse("it is longer than its files");
      options.onProgress?.(Math.min(length, total), total);
    }
  } catch (error) {
    if (errorCode(error)?.startsWith("Z_")) refuse("it is not a whole gzip file");
    throw error;
  }
  if (manifest?.files.length !== filesRead) refuse("files are missing from it");
  return manifest;
}

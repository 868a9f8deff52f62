import { createHash } from "node:crypto";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Decrypter } from "age-encryption";
import { Parser, type ReadEntry } from "tar";
import {
  ARCHIVE_VERSION,
  MANIFEST_NAME,
  type Manifest,
  manifest as manifestSchema,
} from "../../../schema/archive.js";
import { BACKUP_LIMITS } from "../../../schema/backup.js";
import { errorCode, Refusal } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { plainBytes } from "./encryption.js";

/** Room for the manifest, every header and the padding at the end. */
const OVERHEAD_BYTES = 32 * BACKUP_LIMITS.manifestBytes;
const UNZIP_BYTES = 256 * 1024;

interface Listeners {
  /** A file's content is known to be right only once the whole archive has been read. */
  onData?: (name: string, position: number, bytes: Buffer) => void;
  onProgress?: OnProgress;
}

export function totalBytes({ files }: Manifest): number {
  return files.reduce((total, { bytes }) => total + bytes, 0);
}

function unusable(why: string): Refusal {
  return new Refusal(
    `The archive is damaged or is not an Apocrypha backup: ${why}. Use another copy.`,
  );
}

function parseManifest(json: Buffer): Manifest {
  let version: unknown;
  try {
    const value = JSON.parse(json.toString()) as { version?: unknown };
    version = value.version;
    return manifestSchema.parse(value);
  } catch {
    if (typeof version === "number" && version > ARCHIVE_VERSION) {
      throw new Refusal("The archive is from a newer version of Apocrypha. Upgrade, then restore.");
    }
    throw unusable(`its ${MANIFEST_NAME} is not valid`);
  }
}

/** Compares each entry of the tar file with the manifest, as it is read. */
class Checker {
  manifest?: Manifest;
  total = 0;
  private started = 0;
  private finished = 0;
  private done = 0;

  constructor(private readonly listeners: Listeners) {}

  take(entry: ReadEntry): void {
    if (entry.type !== "File") throw unusable("it holds a link, a folder or a special file");
    if (this.manifest) return this.takeFile(entry, this.manifest.files[this.started++]);
    if (entry.path !== MANIFEST_NAME || entry.size > BACKUP_LIMITS.manifestBytes) {
      throw unusable(`it does not start with a ${MANIFEST_NAME} of ours`);
    }
    const chunks: Buffer[] = [];
    entry.on("end", () => {
      this.manifest = parseManifest(Buffer.concat(chunks));
      this.total = totalBytes(this.manifest);
    });
    entry.on("data", (chunk) => chunks.push(chunk));
  }

  finish(): Manifest {
    if (this.manifest?.files.length !== this.finished) throw unusable("files are missing from it");
    return this.manifest;
  }

  private takeFile(entry: ReadEntry, listed: Manifest["files"][number] | undefined): void {
    if (listed?.name !== entry.path || listed.bytes !== entry.size) {
      throw unusable("its files are not those that its manifest lists");
    }
    const hash = createHash("sha256");
    const start = this.done;
    entry.on("end", () => {
      if (hash.digest("hex") !== listed.sha256) throw unusable(`${listed.name} has changed`);
      this.finished++;
    });
    entry.on("data", (chunk) => {
      hash.update(chunk);
      this.listeners.onData?.(listed.name, this.done - start, chunk);
      this.done += chunk.length;
      this.listeners.onProgress?.(this.done, this.total);
    });
  }
}

/** Reads a whole archive, and refuses it unless every name, size and hash is right. */
export async function readArchive(
  path: string,
  { decrypter, ...listeners }: Listeners & { decrypter?: Decrypter } = {},
): Promise<Manifest> {
  const checker = new Checker(listeners);
  // The parser calls its listeners from within `write`, so what they throw arrives below.
  const parser = new Parser({ strict: true, onReadEntry: (entry) => checker.take(entry) });
  const refuse = (): never => {
    throw unusable("it is not a sound tar file");
  };
  parser.on("error", refuse).on("ignoredEntry", refuse);
  const unzipped = createGunzip({ chunkSize: UNZIP_BYTES });
  pipeline(plainBytes(path, decrypter), unzipped, () => undefined);
  let length = 0;
  try {
    for await (const chunk of unzipped as AsyncIterable<Buffer>) {
      parser.write(chunk);
      length += chunk.length;
      if (length > checker.total + OVERHEAD_BYTES) throw unusable("it is longer than its files");
    }
  } catch (error) {
    throw errorCode(error)?.startsWith("Z_") ? unusable("it is not a whole gzip file") : error;
  }
  return checker.finish();
}

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { archiveName, type Manifest } from "../../../schema/archive.js";
import { BACKUP_LIMITS } from "../../../schema/backup.js";
import { sideFiles } from "../../../schema/side-files.js";
import { replaceFile, syncFolder } from "../disk/durable.js";
import { moveFile } from "../disk/move-file.js";
import { asDiskRefusal } from "../errors.js";
import { checkErasable } from "../store/archive/erase.js";
import { type Selection, Snapshot } from "../store/archive/snapshot.js";
import { type Verdict, verify } from "../store/damage/verify.js";
import type { Store } from "../store/store.js";
import type { OnProgress } from "../progress.js";
import { checkDestination } from "../disk/user-files.js";
import { Encryption } from "./encryption.js";
import { forgetLeakingSummaries } from "./leaking-summaries.js";
import { readArchive, totalBytes } from "./read-archive.js";
import { recordBackup } from "./status.js";
import { archiveBytes, manifestOf } from "./write-archive.js";

interface Contents extends Selection {
  /** The age recipient to encrypt to. */
  to?: string;
}

interface BackupOptions extends Contents {
  force?: boolean;
  onProgress?: OnProgress;
}

export interface Backup {
  manifest: Manifest;
  /** On the store, just before it was copied. */
  verdict: Verdict;
}

interface Prepared extends Backup {
  encryption?: Encryption;
  bytes: (onBytes?: (done: number) => void) => AsyncIterable<Uint8Array>;
}

/** Damage to a side file that stays behind is no fault of the archive. */
function damageCarried({ findings }: Verdict, { files }: Snapshot): string[] {
  const leftOut = sideFiles.map(({ name }) => name).filter((name) => !files.has(name));
  return findings
    .filter(({ subject }) => !leftOut.includes(subject))
    .slice(0, BACKUP_LIMITS.listedDamage)
    .map(({ subject, problem }) => `${subject}: ${problem}`);
}

async function prepare(store: Store, snapshot: Snapshot, contents: Contents): Promise<Prepared> {
  const encryption = contents.to === undefined ? undefined : new Encryption(contents.to);
  const verdict = await verify(store);
  if (contents.withoutWithdrawn) {
    checkErasable(await store.viewAsFound(), verdict);
    await forgetLeakingSummaries(store);
  }
  const { count } = await snapshot.take(contents);
  const manifest = await manifestOf(snapshot.files, count, damageCarried(verdict, snapshot));
  const bytes: Prepared["bytes"] = (onBytes) => {
    const plain = archiveBytes(manifest, snapshot.files, onBytes);
    return encryption?.encrypt(plain) ?? plain;
  };
  return { manifest, verdict, encryption, bytes };
}

/** Only a backup of a sound store counts as the last good one. */
async function record(
  store: Store,
  { manifest, verdict }: Backup,
  { to }: Contents,
): Promise<void> {
  const last = { time: manifest.created, memories: manifest.memories, encrypted: to !== undefined };
  if (verdict.ok) await recordBackup(store.dir, { last });
}

/** The archive gets its name only after it has been read back and found right. */
export async function backUp(store: Store, path: string, options: BackupOptions): Promise<Backup> {
  checkDestination(path, store.dir, options.force);
  fs.accessSync(dirname(path), fs.constants.W_OK);
  const draft = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  const snapshot = new Snapshot(store, path);
  try {
    const { manifest, verdict, encryption, bytes } = await prepare(store, snapshot, options);
    const total = totalBytes(manifest);
    const onBytes = (done: number): void =>
      options.onProgress?.(Math.min(done, 2 * total), 2 * total);
    await replaceFile(draft, bytes(onBytes));
    await readArchive(draft, {
      decrypter: encryption?.decrypter,
      onProgress: (done) => onBytes(total + done),
    });
    checkDestination(path, store.dir, options.force);
    await moveFile(draft, path);
    await syncFolder(dirname(path));
    await record(store, { manifest, verdict }, options);
    return { manifest, verdict };
  } finally {
    snapshot.close();
    fs.rmSync(draft, { force: true });
  }
}

/** For a download, so never with secrets. Files stay open until `body` ends or is destroyed. */
export async function streamBackup(
  store: Store,
  { to, withoutWithdrawn }: Omit<Contents, "withSecrets">,
): Promise<{ name: string; body: Readable }> {
  const snapshot = new Snapshot(store, join(tmpdir(), "apocrypha"));
  try {
    const prepared = await prepare(store, snapshot, { to, withoutWithdrawn });
    const sendThenRecord = async function* (): AsyncIterable<Uint8Array> {
      yield* prepared.bytes();
      await record(store, prepared, { to });
    };
    const body = Readable.from(sendThenRecord(), { objectMode: false });
    body.once("close", () => snapshot.close());
    return { name: archiveName(new Date(), to !== undefined), body };
  } catch (error) {
    snapshot.close();
    throw asDiskRefusal(error);
  }
}

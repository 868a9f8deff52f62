import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { archiveName, type Manifest } from "../../../schema/archive.js";
import { BACKUP_LIMITS } from "../../../schema/backup.js";
import { sideFiles } from "../../../schema/side-files.js";
import { replaceFile } from "../disk/durable.js";
import { checkDestination } from "../disk/user-files.js";
import { asDiskRefusal } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { checkErasable } from "../store/archive/erase.js";
import { type Selection, Snapshot } from "../store/archive/snapshot.js";
import { type Verdict, verify } from "../store/damage/verify.js";
import type { Store } from "../store/store.js";
import { gzipped, manifestOf, readArchive, tarOf } from "./archive.js";
import { type Bytes, Encryption } from "./encryption.js";
import { forgetLeakingSummaries } from "./leaking-summaries.js";
import { recordBackup } from "./status.js";

interface BackupOptions extends Selection {
  /** The age recipient to encrypt to. */
  to?: string;
  force?: boolean;
  onProgress?: OnProgress;
}

interface Backup {
  manifest: Manifest;
  /** On the store, just before it was copied. */
  verdict: Verdict;
  encryption?: Encryption;
  bytes: Bytes;
}

/** Damage to a side file that stays behind is no fault of the archive. */
function damageCarried({ findings }: Verdict, { files }: Snapshot): string[] {
  const leftOut = sideFiles.filter(({ name }) => !files.some((file) => file.name === name));
  return findings
    .filter(({ subject }) => !leftOut.some(({ name }) => name === subject))
    .slice(0, BACKUP_LIMITS.listedDamage)
    .map(({ subject, problem }) => `${subject}: ${problem}`);
}

async function prepare(snapshot: Snapshot, options: BackupOptions): Promise<Backup> {
  const { store, files } = snapshot;
  const encryption = options.to === undefined ? undefined : new Encryption(options.to);
  const verdict = await verify(store);
  if (options.withoutWithdrawn) {
    checkErasable(await store.viewAsFound(), verdict);
    await forgetLeakingSummaries(store);
  }
  const memories = await snapshot.take(options);
  const manifest = await manifestOf(files, memories, damageCarried(verdict, snapshot));
  const plain = gzipped(tarOf(manifest, files, options.onProgress));
  return { manifest, verdict, encryption, bytes: encryption?.encrypt(plain) ?? plain };
}

/** Only a backup of a sound store counts as the last good one. */
async function record(store: Store, { manifest, verdict, encryption }: Backup): Promise<void> {
  const { created: time, memories } = manifest;
  const last = { time, memories, encrypted: Boolean(encryption) };
  if (verdict.ok) await recordBackup(store.dir, { last });
}

/** The archive gets its name only after it has been read back and found right. */
export async function backUp(store: Store, path: string, options: BackupOptions): Promise<Backup> {
  checkDestination(path, store.dir, options.force);
  fs.accessSync(dirname(path), fs.constants.W_OK);
  const snapshot = new Snapshot(store, path);
  try {
    const backup = await prepare(snapshot, options);
    await replaceFile(path, backup.bytes, async (draft) => {
      await readArchive(draft, { decrypter: backup.encryption?.decrypter });
      checkDestination(path, store.dir, options.force);
    });
    await record(store, backup);
    return backup;
  } finally {
    await snapshot.close();
  }
}

async function* sendThenRecord(store: Store, backup: Backup): Bytes {
  yield* backup.bytes;
  await record(store, backup);
}

/** For a download, so never with secrets. Files stay open until `body` ends or is destroyed. */
export async function streamBackup(
  store: Store,
  { to, withoutWithdrawn }: Pick<BackupOptions, "to" | "withoutWithdrawn">,
): Promise<{ name: string; body: Readable }> {
  const snapshot = new Snapshot(store, join(tmpdir(), "apocrypha"));
  try {
    const backup = await prepare(snapshot, { to, withoutWithdrawn });
    const body = Readable.from(sendThenRecord(store, backup), { objectMode: false });
    body.once("close", () => void snapshot.close());
    return { name: archiveName(new Date(), to !== undefined), body };
  } catch (error) {
    await snapshot.close();
    throw asDiskRefusal(error);
  }
}

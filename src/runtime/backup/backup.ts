import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { archiveName, type Manifest } from "../../../schema/archive.js";
import { BACKUP_LIMITS } from "../../../schema/backup.js";
import { sideFiles } from "../../../schema/side-files.js";
import { replaceFile } from "../disk/durable.js";
import { asDiskRefusal } from "../errors.js";
import { checkErasable } from "../store/archive/erase.js";
import { type Selection, Snapshot } from "../store/archive/snapshot.js";
import { type Verdict, verify } from "../store/damage/verify.js";
import type { Store } from "../store/store.js";
import type { OnProgress } from "../progress.js";
import { checkDestination } from "../disk/user-files.js";
import { Encryption } from "./encryption.js";
import { forgetLeakingSummaries } from "./leaking-summaries.js";
import { readArchive } from "./read-archive.js";
import { recordBackup } from "./status.js";
import { archiveBytes, manifestOf } from "./write-archive.js";

interface BackupOptions extends Selection {
  /** The age recipient to encrypt to. */
  to?: string;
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
  bytes: AsyncIterable<Uint8Array>;
}

/** Damage to a side file that stays behind is no fault of the archive. */
function damageCarried({ findings }: Verdict, { files }: Snapshot): string[] {
  const leftOut = sideFiles.map(({ name }) => name).filter((name) => !files.has(name));
  return findings
    .filter(({ subject }) => !leftOut.includes(subject))
    .slice(0, BACKUP_LIMITS.listedDamage)
    .map(({ subject, problem }) => `${subject}: ${problem}`);
}

async function prepare(
  store: Store,
  snapshot: Snapshot,
  options: BackupOptions,
): Promise<Prepared> {
  const encryption = options.to === undefined ? undefined : new Encryption(options.to);
  const verdict = await verify(store);
  if (options.withoutWithdrawn) {
    checkErasable(await store.viewAsFound(), verdict);
    await forgetLeakingSummaries(store);
  }
  const { count } = await snapshot.take(options);
  const manifest = await manifestOf(snapshot.files, count, damageCarried(verdict, snapshot));
  const plain = archiveBytes(manifest, snapshot.files, options.onProgress);
  return { manifest, verdict, encryption, bytes: encryption?.encrypt(plain) ?? plain };
}

/** Only a backup of a sound store counts as the last good one. */
async function record(store: Store, { manifest, verdict, encryption }: Prepared): Promise<void> {
  const last = {
    time: manifest.created,
    memories: manifest.memories,
    encrypted: Boolean(encryption),
  };
  if (verdict.ok) await recordBackup(store.dir, { last });
}

/** The archive gets its name only after it has been read back and found right. */
export async function backUp(store: Store, path: string, options: BackupOptions): Promise<Backup> {
  checkDestination(path, store.dir, options.force);
  fs.accessSync(dirname(path), fs.constants.W_OK);
  const snapshot = new Snapshot(store, path);
  try {
    const prepared = await prepare(store, snapshot, options);
    await replaceFile(path, prepared.bytes, async (draft) => {
      await readArchive(draft, { decrypter: prepared.encryption?.decrypter });
      checkDestination(path, store.dir, options.force);
    });
    await record(store, prepared);
    return prepared;
  } finally {
    snapshot.close();
  }
}

/** For a download, so never with secrets. Files stay open until `body` ends or is destroyed. */
export async function streamBackup(
  store: Store,
  { to, withoutWithdrawn }: Pick<BackupOptions, "to" | "withoutWithdrawn">,
): Promise<{ name: string; body: Readable }> {
  const snapshot = new Snapshot(store, join(tmpdir(), "apocrypha"));
  try {
    const prepared = await prepare(store, snapshot, { to, withoutWithdrawn });
    const sendThenRecord = async function* (): AsyncIterable<Uint8Array> {
      yield* prepared.bytes;
      await record(store, prepared);
    };
    const body = Readable.from(sendThenRecord(), { objectMode: false });
    body.once("close", () => snapshot.close());
    return { name: archiveName(new Date(), to !== undefined), body };
  } catch (error) {
    snapshot.close();
    throw asDiskRefusal(error);
  }
}

import fs from "node:fs";
import { join, resolve } from "node:path";
import { ARCHIVE_NAME, archiveName } from "../../../schema/archive.js";
import type { BackupStep } from "../../../schema/backup.js";
import type { Config } from "../config.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import type { Store } from "../store/store.js";
import { backUp } from "./backup.js";
import { copyOffMachine } from "./rclone.js";
import { recordBackup } from "./status.js";

export interface DailyResult {
  file: string;
  memories: number;
  encrypted: boolean;
  offMachine: boolean;
  removed: string[];
}

/** The job's own archives, oldest first. Any that the owner named are left alone. */
function archivesIn(folder: string): string[] {
  return fs
    .readdirSync(folder)
    .filter((name) => ARCHIVE_NAME.test(name))
    .sort();
}

/** The reason is kept for the owner's page, so it must name no path. */
function reasonFor(step: BackupStep, thrown: unknown): string {
  const error = asDiskRefusal(thrown);
  if (step !== "archive" && error instanceof Refusal) return error.message;
  return "No archive could be written. The job's log says why; check its folder, the free space and BACKUP_RECIPIENT.";
}

/**
 * Old archives go only after every step has worked, and by count rather than by age, so that
 * neither damage nor a long run of failures can push out the archives that would mend it.
 */
export async function runDailyBackup(
  store: Store,
  { BACKUP_RECIPIENT: to, BACKUP_REMOTE: remote }: Config,
  { folder, keep }: { folder: string; keep: number },
): Promise<DailyResult> {
  const encrypted = to !== undefined;
  const name = archiveName(new Date(), encrypted);
  const file = resolve(folder, name);
  let step: BackupStep = "archive";
  try {
    const { manifest, verdict } = await backUp(store, file, { to, force: true });
    const { created: time, memories } = manifest;

    step = "verify";
    if (!verdict.ok) {
      const damaged = "The store is damaged, and was archived as it is. Run `apocrypha verify`.";
      throw new Refusal(damaged, "verify");
    }

    step = "copy";
    if (remote !== undefined) {
      if (!encrypted) {
        throw new Refusal("An unencrypted archive is never copied. Set BACKUP_RECIPIENT.");
      }
      copyOffMachine(resolve(folder), archivesIn(folder), remote);
      await recordBackup(store.dir, { copied: time });
    }

    step = "prune";
    // The new one stays even if a wrong clock once gave others later names.
    const others = archivesIn(folder).filter((other) => other !== name);
    const removed = others.slice(0, Math.max(0, others.length - keep + 1));
    for (const old of removed) fs.rmSync(join(folder, old));
    await recordBackup(store.dir, { failure: undefined });
    return { file, memories, encrypted, offMachine: remote !== undefined, removed };
  } catch (error) {
    const failure = { time: new Date().toISOString(), step, reason: reasonFor(step, error) };
    await recordBackup(store.dir, { failure });
    throw error;
  }
}

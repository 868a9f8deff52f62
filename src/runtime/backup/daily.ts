import { hash } from "node:crypto";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { ARCHIVE_NAME, archiveName } from "../../../schema/archive.js";
import type { BackupStep } from "../../../schema/backup.js";
import type { Config } from "../config.js";
import { DRAFT_ENDING } from "../disk/durable.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import type { Store } from "../store/store.js";
import { backUp } from "./backup.js";
import { isEncrypted } from "./encryption.js";
import { copyOffMachine } from "./rclone.js";
import { readBackupState, recordBackup } from "./status.js";

interface DailyResult {
  file: string;
  memories: number;
  encrypted: boolean;
  offMachine: boolean;
  removed: string[];
}

/** The job's own archives, oldest first. Any that the owner named are left alone. */
export function archivesIn(folder: string): string[] {
  return fs
    .readdirSync(folder)
    .filter((name) => ARCHIVE_NAME.test(name))
    .sort();
}

/** What runs that were cut off have left. */
function draftsIn(folder: string): string[] {
  const isDraft = (name: string): boolean =>
    DRAFT_ENDING.test(name) && ARCHIVE_NAME.test(name.replace(/(\.[0-9a-f]{8}\.tmp)+$/, ""));
  return fs.readdirSync(folder).filter(isDraft);
}

/** The reason is kept for the owner's page, so an unforeseen error's message stays out of it. */
function reasonFor(step: BackupStep, thrown: unknown): string {
  const error = asDiskRefusal(thrown);
  if (step !== "archive" && error instanceof Refusal) return error.message;
  return "No archive could be written. The job's log says why; check its folder, the free space and BACKUP_RECIPIENT.";
}

/** Sends every encrypted archive, so that a missed day is made up and a cut-off copy replaced. */
async function send(memoryDir: string, folder: string, remote: string): Promise<void> {
  const { checked: before = {} } = readBackupState(memoryDir);
  const names = { checked: [] as string[], unchecked: [] as string[] };
  const checked: Record<string, string> = {};
  for (const name of archivesIn(folder)) {
    const path = join(folder, name);
    if (!before[name] && !isEncrypted(path)) continue;
    const sha256 = hash("sha256", fs.readFileSync(path));
    checked[name] = before[name] ?? sha256;
    // An archive that has been damaged here must not replace its good copy.
    if (checked[name] === sha256) names[before[name] ? "checked" : "unchecked"].push(name);
  }
  await copyOffMachine(resolve(folder), remote, names);
  await recordBackup(memoryDir, { checked });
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
    const { created, memories } = manifest;

    // Before the verdict counts: a store that is going bad needs its copy most.
    step = "copy";
    if (remote !== undefined) {
      if (!encrypted) {
        throw new Refusal("An unencrypted archive is never copied. Set BACKUP_RECIPIENT.");
      }
      await send(store.dir, folder, remote);
      await recordBackup(store.dir, { copied: created });
    }

    step = "verify";
    if (!verdict.ok) {
      const damaged = "The store is damaged, and was archived as it is. Run `apocrypha verify`.";
      throw new Refusal(damaged, "verify");
    }

    step = "prune";
    // The new one stays even if a wrong clock once gave others later names.
    const others = archivesIn(folder).filter((other) => other !== name);
    const removed = others.slice(0, Math.max(0, others.length - keep + 1));
    for (const old of [...removed, ...draftsIn(folder)]) fs.rmSync(join(folder, old));
    await recordBackup(store.dir, { failure: undefined });
    return { file, memories, encrypted, offMachine: remote !== undefined, removed };
  } catch (error) {
    const failure = { time: new Date().toISOString(), step, reason: reasonFor(step, error) };
    await recordBackup(store.dir, { failure });
    throw error;
  }
}

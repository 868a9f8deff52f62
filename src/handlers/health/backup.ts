import { type BackupStatus, backupStatus } from "../../runtime/backup/status.js";
import { countedMemories } from "../words.js";
import { ago, type Installation, type Outcome, off, ok } from "./outcome.js";

const CHECK_JOB = "See that the daily job runs (on a server: systemctl status apocrypha-backup).";
const WARNINGS = {
  failed: ["The last backup failed.", CHECK_JOB],
  none: ["There is no backup yet.", "docs/backup.md sets up a daily one."],
  old: ["The last backup is old.", `${CHECK_JOB} Without one, run \`apocrypha backup <file>\`.`],
  "not-copied": ["No recent backup has reached BACKUP_REMOTE.", CHECK_JOB],
} as const;

function describeLast({ last, lastCopy }: BackupStatus): string[] {
  if (!last) return [];
  const earlier = lastCopy ? ` (the last copy was ${ago(lastCopy.time)})` : "";
  const facts = [
    ago(last.time),
    countedMemories(last.memories),
    last.encrypted ? "encrypted" : "not encrypted",
    last.offMachine ? "copied off this machine" : `not copied off this machine${earlier}`,
  ];
  return [`Last good backup: ${facts.join(", ")}.`];
}

export async function checkBackups({ config, store }: Installation): Promise<Outcome> {
  const status = backupStatus(config);
  const { warning, failure } = status;
  const details = describeLast(status);
  if (!warning) return ok("Backups are up to date.", ...details);
  const [message, remedy] = WARNINGS[warning];
  // Backups are optional until the owner has begun to set them up.
  if (warning === "none" && !config.BACKUP_RECIPIENT && !config.BACKUP_REMOTE) {
    const { count } = await store.viewAsFound();
    return count === 0 ? off("Nothing to back up yet.") : { state: "off", message, remedy };
  }
  if (failure) details.unshift(`The daily job stopped ${ago(failure.time)}.`);
  return { state: "warning", message, details, remedy: failure?.reason ?? remedy };
}

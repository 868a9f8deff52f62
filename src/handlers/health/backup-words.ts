// How `status` and `doctor` speak of backups.
import { BACKUP_LIMITS } from "../../../schema/backup.js";
import type { BackupStatus } from "../../runtime/backup/status.js";
import { counted, countedMemories } from "../words.js";

const HOURS_A_DAY = 24;

function ago({ ageHours }: { ageHours: number }): string {
  if (ageHours < 0) return "dated in the future";
  if (ageHours === 0) return "less than an hour ago";
  if (ageHours < BACKUP_LIMITS.freshHours) return `${counted(ageHours, "hour")} ago`;
  return `${counted(Math.floor(ageHours / HOURS_A_DAY), "day")} ago`;
}

export function describeLastBackup({ last, lastCopy }: BackupStatus): string {
  if (!last) return "none yet";
  const earlier = lastCopy ? ` (the last copy was ${ago(lastCopy)})` : "";
  return [
    ago(last),
    countedMemories(last.memories),
    last.encrypted ? "encrypted" : "not encrypted",
    last.offMachine ? "copied off this machine" : `not copied off this machine${earlier}`,
  ].join(", ");
}

export function describeBackupWarning({
  warning,
  failure,
}: BackupStatus): { message: string; fix: string } | undefined {
  if (failure) {
    return { message: `The daily backup failed at ${failure.time}.`, fix: failure.reason };
  }
  const checkJob = "See that the daily job runs (on a server: systemctl status apocrypha-backup).";
  switch (warning) {
    case "none":
      return { message: "No backup has been made.", fix: "docs/backup.md sets up a daily one." };
    case "old":
      return {
        message: "The last good backup is old.",
        fix: `${checkJob} Without one, run \`apocrypha backup <file>\`.`,
      };
    case "not-copied":
      return { message: "No recent backup has reached BACKUP_REMOTE.", fix: checkJob };
    default:
      return undefined;
  }
}

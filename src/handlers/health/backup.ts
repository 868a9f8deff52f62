import type { Config } from "../../runtime/config.js";
import { backupStatus } from "../../runtime/backup/status.js";
import { describeBackupWarning, describeLastBackup } from "./backup-words.js";
import { type Outcome, ok, problem, skipped } from "./result.js";

export function examineBackup(config: Config): Outcome {
  const status = backupStatus(config);
  const warning = describeBackupWarning(status);
  const last = `Last good backup: ${describeLastBackup(status)}.`;
  if (!warning) return ok(last);
  if (status.warning !== "none") return problem(`${warning.message} ${last}`, warning.fix);
  // Backups are optional until the owner has begun to set them up.
  return (config.BACKUP_RECIPIENT ?? config.BACKUP_REMOTE)
    ? problem(warning.message, warning.fix)
    : skipped(`${warning.message} ${warning.fix}`);
}

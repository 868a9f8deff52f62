// What BACKUPS.json remembers, and what follows from it. Light enough for any command to load.
import { BACKUP_LIMITS, type BackupState } from "../../../schema/backup.js";
import { jsonFiles } from "../../../schema/side-files.js";
import type { Config } from "../config.js";
import { SideFile } from "../disk/side-file.js";

const HOUR = 3_600_000;

type Stored = Required<BackupState>;
type Moment = { time: string; ageHours: number };

export interface BackupStatus {
  /** The newest archive that was read back whole, of a sound store. */
  last: (Stored["last"] & Moment & { offMachine: boolean }) | null;
  /** The newest archive that the daily job copied off the machine, and checked there. */
  lastCopy: Moment | null;
  /** Why the daily job's last run failed. */
  failure: Stored["failure"] | null;
  /** The gravest thing that the owner should act on. */
  warning: "failed" | "none" | "old" | "not-copied" | null;
}

export function readBackupState(memoryDir: string): BackupState {
  return new SideFile(memoryDir, jsonFiles.backups).read() ?? {};
}

/** Never fails: a full disk is just when a backup to another one has to work. */
export function recordBackup(memoryDir: string, changes: BackupState): Promise<void> {
  return new SideFile(memoryDir, jsonFiles.backups)
    .change((stored) => ({ ...stored, ...changes }))
    .catch(() => undefined);
}

function momentOf(time: string): Moment {
  return { time, ageHours: Math.trunc((Date.now() - Date.parse(time)) / HOUR) };
}

/** A time far ahead came from a wrong clock, and must not silence the warning for years. */
function isFresh(time: string | undefined): boolean {
  return time !== undefined && Math.abs(momentOf(time).ageHours) < BACKUP_LIMITS.freshHours;
}

function warningOf(state: BackupState, config: Config): BackupStatus["warning"] {
  if (state.failure) return "failed";
  if (!state.last) return "none";
  if (!isFresh(state.last.time)) return "old";
  return config.BACKUP_REMOTE && !isFresh(state.copied) ? "not-copied" : null;
}

export function backupStatus(config: Config): BackupStatus {
  const state = readBackupState(config.MEMORY_DIR);
  const { last, copied, failure = null } = state;
  return {
    last: last ? { ...last, ...momentOf(last.time), offMachine: copied === last.time } : null,
    lastCopy: copied ? momentOf(copied) : null,
    failure,
    warning: warningOf(state, config),
  };
}

import { z } from "zod";
import { MEBIBYTE } from "./limits.js";

export const BACKUP_LIMITS = {
  manifestBytes: 64 * 1024,
  archivedFileBytes: 16 * 1024 * MEBIBYTE,
  identityBytes: 64 * 1024,
  /** Findings that a manifest records. */
  listedDamage: 5,
  /** A daily job may miss one run before the owner is warned. */
  freshHours: 48,
  /** Archives that the daily job keeps, unless told otherwise. */
  kept: 30,
} as const;

/** In place of a file's name. */
export const STANDARD_INPUT = "-";

const time = z.string().datetime();
const backupStep = z.enum(["archive", "verify", "copy", "prune"]);
export type BackupStep = z.infer<typeof backupStep>;

/** BACKUPS.json. It is about this machine, so no backup carries it. */
export const storedBackups = z.object({
  last: z.object({ time, memories: z.number().int().min(0), encrypted: z.boolean() }).optional(),
  /** When the newest archive that was checked at BACKUP_REMOTE was made. */
  copied: time.optional(),
  /** Since version 2. By name, the SHA-256 of each archive whose copy has been read back. */
  checked: z.record(z.string()).optional(),
  /** Of the daily job, until a run of it works. `reason` says what to do. */
  failure: z.object({ time, step: backupStep, reason: z.string() }).optional(),
});
export type BackupState = z.infer<typeof storedBackups>;

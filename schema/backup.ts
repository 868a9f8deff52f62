import { z } from "zod";
import { FILES } from "./files.js";
import { MEBIBYTE } from "./limits.js";

export const BACKUP_LIMITS = {
  manifestBytes: 64 * 1024,
  archivedFileBytes: 16 * 1024 * MEBIBYTE,
  identityBytes: 64 * 1024,
  /** A daily job may miss one run before the owner is warned. */
  freshHours: 48,
  /** Archives that the daily job keeps, unless told otherwise. */
  kept: 30,
} as const;

/** In place of a file's name. */
export const STANDARD_INPUT = "-";

export const MANIFEST_NAME = "MANIFEST.json";
/** Within MEMORY_DIR: where restore unpacks before it moves files into place. */
export const RESTORE_FOLDER = ".restore";
export const SECRET_FILES: string[] = [FILES.secrets, FILES.grants];

/** Each holds one file for a block size. */
export const LEVEL_FOLDERS = [FILES.tree, FILES.kept, FILES.treeSeals];
const LEVEL_NAME = new RegExp(`^(${LEVEL_FOLDERS.join("|")})/[1-9]\\d{0,15}$`);

export function isArchivedName(name: string): boolean {
  return [FILES.log, FILES.seals, ...SECRET_FILES].includes(name) || LEVEL_NAME.test(name);
}

/** The names that `archiveName` gives, which sort by time. */
export const ARCHIVE_NAME = /^apocrypha-\d{8}T\d{6}Z\.tar\.gz(\.age)?$/;

export function archiveName(time: Date, isEncrypted: boolean): string {
  const stamp = time.toISOString().replace(/[-:]|\.\d+/g, "");
  return `apocrypha-${stamp}.tar.gz${isEncrypted ? ".age" : ""}`;
}

export const ARCHIVE_VERSION = 2;

/** Version 2 adds the summaries' seals. A reader of version 1 then says "upgrade", not "damaged". */
export function versionFor(names: string[]): Manifest["version"] {
  return names.some((name) => name.startsWith(`${FILES.treeSeals}/`)) ? ARCHIVE_VERSION : 1;
}

/** The first entry of a backup. The files follow it in this order. */
export const manifest = z.object({
  format: z.literal("apocrypha-backup"),
  version: z.union([z.literal(1), z.literal(ARCHIVE_VERSION)]),
  created: z.string().datetime(),
  memories: z.number().int().min(0),
  /** What was wrong with the store when it was copied. */
  damage: z.array(z.string()),
  files: z
    .array(
      z.object({
        name: z.string().refine(isArchivedName),
        bytes: z.number().int().min(0).max(BACKUP_LIMITS.archivedFileBytes),
        sha256: z.string().regex(/^[0-9a-f]{64}$/),
      }),
    )
    .refine((files) => new Set(files.map(({ name }) => name)).size === files.length),
});
export type Manifest = z.infer<typeof manifest>;

const time = z.string().datetime();
const backupStep = z.enum(["archive", "verify", "copy", "prune"]);
export type BackupStep = z.infer<typeof backupStep>;

/** BACKUPS.json. It is about this machine, so no backup carries it. */
export const storedBackups = z.object({
  version: z.literal(1),
  last: z.object({ time, memories: z.number().int().min(0), encrypted: z.boolean() }).optional(),
  /** When the newest archive that reached BACKUP_REMOTE was made. */
  copied: time.optional(),
  /** Of the daily job, until a run of it works. `reason` says what to do, and names no path. */
  failure: z.object({ time, step: backupStep, reason: z.string() }).optional(),
});
export type BackupState = z.infer<typeof storedBackups>;

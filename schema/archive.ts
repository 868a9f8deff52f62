// A backup is a gzipped tar file: a manifest, then the log, the tree and some of the side files.
import { z } from "zod";
import { BACKUP_LIMITS } from "./backup.js";
import type { SideFileDefinition } from "./define.js";
import { FILES } from "./files.js";
import { sideFiles } from "./side-files.js";

/** Version 2 added TREE_SEALS, and version 3 BOOKKEEPING.txt. Every version restores. */
export const ARCHIVE_VERSION = 3;
export const MANIFEST_NAME = "MANIFEST.json";
/** Within MEMORY_DIR: where restore unpacks before it moves files into place. */
export const RESTORE_FOLDER = ".restore";

function sideFileNames(inBackups: SideFileDefinition["inBackups"]): string[] {
  return sideFiles.filter((file) => file.inBackups === inBackups).map(({ name }) => name);
}

export const SECRET_FILES = sideFileNames("withSecrets");
const ARCHIVED = [FILES.log, `${FILES.tree}/`, ...sideFileNames("always"), ...SECRET_FILES];
/** Each holds one file for each block size, named by that size. */
export const ARCHIVED_FOLDERS = ARCHIVED.filter((name) => name.endsWith("/"));

export function isArchivedName(name: string): boolean {
  return !name.endsWith("/") && ARCHIVED.includes(name.replace(/(?<=\/)[1-9]\d{0,15}$/, ""));
}

/** The names that `archiveName` gives, which sort by time. */
export const ARCHIVE_NAME = /^apocrypha-\d{8}T\d{6}Z\.tar\.gz(\.age)?$/;

export function archiveName(time: Date, isEncrypted: boolean): string {
  const stamp = time.toISOString().replace(/[-:]|\.\d+/g, "");
  return `apocrypha-${stamp}.tar.gz${isEncrypted ? ".age" : ""}`;
}

export const storedManifest = z.object({
  format: z.literal("apocrypha-backup"),
  version: z.number().int().min(1).max(ARCHIVE_VERSION),
  created: z.string().datetime(),
  memories: z.number().int().min(0),
  /** What was wrong with these files when they were copied. */
  damage: z.array(z.string()),
  /** In the archive's order. */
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
export type Manifest = z.infer<typeof storedManifest>;

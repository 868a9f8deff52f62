import { z } from "zod";
import { FILES } from "./files.js";
import { MEBIBYTE } from "./limits.js";

export const BACKUP_LIMITS = {
  manifestBytes: 64 * 1024,
  archivedFileBytes: 16 * 1024 * MEBIBYTE,
} as const;

export const MANIFEST_NAME = "MANIFEST.json";
/** Within MEMORY_DIR: where restore unpacks before it moves files into place. */
export const RESTORE_FOLDER = ".restore";
export const SECRET_FILES: string[] = [FILES.secrets, FILES.grants];

const LEVEL_NAME = new RegExp(`^(${FILES.tree}|${FILES.kept})/[1-9]\\d{0,15}$`);

export function isArchivedName(name: string): boolean {
  return [FILES.log, FILES.seals, ...SECRET_FILES].includes(name) || LEVEL_NAME.test(name);
}

/** The first entry of a backup. The files follow it in this order. */
export const manifest = z.object({
  format: z.literal("apocrypha-backup"),
  version: z.literal(1),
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

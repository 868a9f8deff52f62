import { z } from "zod";
import { FILES } from "./files.js";
import { MEBIBYTE } from "./limits.js";

export const TRANSFER_LIMITS = {
  importBytes: 256 * MEBIBYTE,
  importMemories: 1_000_000,
  /** Rows that may stand above a header, or above a text file's first dated line. */
  titleRows: 20,
  manifestBytes: 64 * 1024,
  archivedFileBytes: 16 * 1024 * MEBIBYTE,
} as const;

export const EXPORT_FORMATS = {
  txt: { extension: ".txt", mediaType: "text/plain; charset=utf-8" },
  jsonl: { extension: ".jsonl", mediaType: "application/jsonl; charset=utf-8" },
  csv: { extension: ".csv", mediaType: "text/csv; charset=utf-8" },
  md: { extension: ".md", mediaType: "text/markdown; charset=utf-8" },
} as const;
export type ExportFormat = keyof typeof EXPORT_FORMATS;

/** The official memory server has called its JSONL both memory.json and memory.jsonl. */
export const IMPORT_EXTENSIONS = {
  txt: [".txt"],
  csv: [".csv", ".tsv"],
  jsonl: [".jsonl", ".ndjson", ".json"],
};
export type ImportFormat = keyof typeof IMPORT_EXTENSIONS;

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What to do with `[replaces #N]` in a file that has no ids. */
export const MARKER_CHOICES = ["keep", "drop"] as const;
export type MarkerChoice = (typeof MARKER_CHOICES)[number];

/** What a CSV column or JSON key may be called, best first. Export writes the first of each. */
export const FIELD_NAMES = {
  id: ["id"],
  date: ["date", "day", "created", "createdat", "timestamp", "datetime", "when"],
  text: ["text", "memory", "content", "note", "fact", "observation", "memories", "notes"],
};
export type Field = keyof typeof FIELD_NAMES;

const scalar = z.union([z.string(), z.number().transform(String)]);

/** A line of a JSONL file, once its keys have their usual names. */
export const memoryRow = z.object({ id: scalar.nullish(), date: scalar.nullish(), text: scalar });

/** A line of the official MCP memory server's file. */
export const graphRow = z.discriminatedUnion("type", [
  z.object({ type: z.literal("entity"), name: z.string(), observations: z.array(z.string()) }),
  z.object({ type: z.literal("relation"), from: z.string(), to: z.string() }),
]);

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
        bytes: z.number().int().min(0).max(TRANSFER_LIMITS.archivedFileBytes),
        sha256: z.string().regex(/^[0-9a-f]{64}$/),
      }),
    )
    .refine((files) => new Set(files.map(({ name }) => name)).size === files.length),
});
export type Manifest = z.infer<typeof manifest>;

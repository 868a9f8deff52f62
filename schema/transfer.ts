import { z } from "zod";
import { MEBIBYTE } from "./limits.js";

export const TRANSFER_LIMITS = {
  importBytes: 256 * MEBIBYTE,
  importMemories: 1_000_000,
  /** Rows that may stand above a header, or above a text file's first dated line. */
  titleRows: 20,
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

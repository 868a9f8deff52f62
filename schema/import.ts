import { z } from "zod";
import { MEBIBYTE } from "./limits.js";

export const IMPORT_LIMITS = {
  fileBytes: 128 * MEBIBYTE,
  fileLines: 1_000_000,
  /** Rows that may stand above a table's header. */
  titleRows: 20,
  /** A preview of a long file shows this many lines from each end. */
  previewLines: 20,
  /** The preview's form carries the text as base64, and must still fit a request's body. */
  pageBytes: MEBIBYTE / 4,
  pageLines: 1_000,
} as const;

/** Either kind of JSON may stand under either name, as the official memory server's does. */
export const IMPORT_EXTENSIONS = {
  txt: [".txt"],
  md: [".md", ".markdown"],
  csv: [".csv", ".tsv"],
  json: [".json"],
  jsonl: [".jsonl", ".ndjson"],
};
export type ImportFormat = keyof typeof IMPORT_EXTENSIONS;
export const IMPORT_FORMATS = Object.keys(IMPORT_EXTENSIONS) as [ImportFormat];

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What to do with `[replaces #N]` in a file that has no ids. */
export const MARKER_CHOICES = ["keep", "drop"] as const;

/** How a file is read, where the file alone does not say. */
export const importChoices = z.object({
  format: z.enum(IMPORT_FORMATS).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  markers: z.enum(MARKER_CHOICES).optional(),
  template: z.string().optional(),
  split: z.coerce.boolean().optional(),
  allowOlder: z.coerce.boolean().optional(),
});
export type ImportChoices = z.infer<typeof importChoices>;

/** Makes an assistant list its memories in a form that imports cleanly. The docs quote it. */
export const LISTING_PROMPT = `I am moving some of what you remember about me to a private store.
List what you know of my housing, income, savings, debts and work prospects.
Put the list in one code block, oldest first, one fact to a line, like this:
[2026-03-04] Rent is 900 EUR a month.
Give the day on which you learned the fact, or [unknown]. Do not guess a day.
Make each line clear by itself and shorter than 35 words, with the exact figures.
Where a fact has changed, give only what holds now. Add nothing that I did not tell you.`;

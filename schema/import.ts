import { z } from "zod";
import { MEBIBYTE } from "./limits.js";

export const IMPORT_LIMITS = {
  importBytes: 256 * MEBIBYTE,
  importMemories: 1_000_000,
  /** Rows that may stand above a header, or above a text file's first dated line. */
  titleRows: 20,
  /** What is parsed in one piece: a JSON document, a line of JSON Lines or a table's row. */
  recordBytes: 8 * MEBIBYTE,
  /** Levels of Markdown lists, or of JSON around the memories. */
  nesting: 8,
  /** A preview of a long file shows this many lines from each end. */
  previewLines: 20,
  /** A form that waits for a sign-in is packed twice over, and must still fit a request's body. */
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

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What to do with `[replaces #N]` in a file that has no ids. */
export const MARKER_CHOICES = ["keep", "drop"] as const;
export type MarkerChoice = (typeof MARKER_CHOICES)[number];

/** How a file is read, where the file alone does not say. */
export const importChoices = z.object({
  format: z.enum(Object.keys(IMPORT_EXTENSIONS) as [ImportFormat]).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  markers: z.enum(MARKER_CHOICES).optional(),
  template: z.string().optional(),
  split: z.coerce.boolean().optional(),
  allowOlder: z.coerce.boolean().optional(),
});
export type ImportChoices = z.infer<typeof importChoices>;

/** What a column or key may be called, best first, in lower case and without punctuation. */
export const FIELD_NAMES = {
  id: ["id"],
  date: ["date", "day", "created", "createdat", "timestamp", "datetime", "when"],
  time: ["time"],
  text: ["text", "memory", "content", "note", "fact", "observation", "memories", "notes"],
  pin: ["pin", "pinned", "ispinned"],
  replaces: ["replaces"],
  until: ["until"],
  state: ["state"],
  status: ["status"],
  deleted: ["deleted", "isdeleted", "deletedat", "archived", "isarchived", "archivedat"],
};
export type Field = keyof typeof FIELD_NAMES;

/** A date under such a name is one that the memory is about, not the day on which it was noted. */
export const OTHER_DATES = /(?<![a-z])(?:due|deadline|expir|invalid|birth|ends?(?![a-z]))/i;

/** When another memory no longer hands a row out. A sheet's status is often its subject's. */
export const GONE = {
  state: ["deleted", "archived", "removed", "paused"],
  status: ["deleted", "archived"],
};

/** The official MCP memory server's graph. Only its file, not its tools, gives the `type`. */
export const graphEntity = z.object({ name: z.string(), observations: z.array(z.string()) });
export const graphRelation = z.object({
  from: z.string(),
  to: z.string(),
  relationType: z.string().default("-"),
});

/** An item of the memories.json in Claude's data export. Each text is Markdown. */
export const claudeMemories = z.object({
  conversations_memory: z.string().nullish(),
  project_memories: z.record(z.string()).nullish(),
});

/** Makes an assistant list its memories in a form that imports cleanly. The docs quote it. */
export const LISTING_PROMPT = `I am moving some of what you remember about me to a private store.
List what you know of my housing, income, savings, debts and work prospects.
Put the list in one code block, oldest first, one fact to a line, like this:
[2026-03-04] Rent is 900 EUR a month.
Give the day on which you learned the fact, or [unknown]. Do not guess a day.
Make each line clear by itself and shorter than 35 words, with the exact figures.
Where a fact has changed, give only what holds now. Add nothing that I did not tell you.`;

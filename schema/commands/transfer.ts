import { z } from "zod";
import { EXPORT_FORMATS, type ExportFormat } from "../export.js";
import { DATE_ORDERS, IMPORT_FORMATS, MARKER_CHOICES } from "../import.js";
import { argument, type CommandDefinition, flag, force, json, oneOf, text, yes } from "./define.js";

const lineNumbers = z
  .string()
  .regex(/^\d+(, ?\d+)*$/, "must be line numbers, such as 3,7")
  .transform((list) => list.split(",").map(Number));
const EXPORTED = Object.keys(EXPORT_FORMATS) as ExportFormat[];

export const transferCommands = {
  import: {
    summary: "Add the memories of a text, Markdown, CSV or JSON file that are not stored yet",
    opens: "memory",
    arguments: { file: argument("the file to read", z.string()) },
    options: {
      dryRun: flag("show what would be stored and left out, but write nothing"),
      yes,
      template: text("text", 'build each text from columns or keys: "{Client} paid {Amount}"'),
      keep: {
        takes: "lines",
        description: "store these lines though they would be left out: 3,7",
        schema: lineNumbers.optional(),
      },
      split: flag("cut a text that is too long at sentence ends"),
      allowOlder: flag("append memories that are older than the newest stored one"),
      dateOrder: oneOf("order", "how to read a date such as 04/05/2026", DATE_ORDERS),
      format: oneOf("format", "if the extension does not say", IMPORT_FORMATS),
      markers: oneOf(
        "choice",
        "what to do with [replaces #N] in a file without ids",
        MARKER_CHOICES,
      ),
      json,
    },
  },
  export: {
    summary: "Write out every memory, oldest first, or their dates as a calendar",
    opens: "memory",
    options: {
      format: oneOf("format", "default: the output's extension, or txt", EXPORTED),
      output: { ...text("file", "write to this file instead of standard output"), short: "o" },
      force,
      current: flag("only what is current, with no marker that names an id"),
      withoutWithdrawn: flag("put a placeholder in the place of each withdrawn memory"),
      json,
    },
  },
} satisfies Record<string, CommandDefinition>;

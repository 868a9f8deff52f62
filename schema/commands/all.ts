// Every command but the tools', which schema/tools.ts declares. src/handlers/cli/table.ts gives
// each its handler.
import { z } from "zod";
import { FORMAT_NAMES } from "../export.js";
import { DATE_ORDERS, IMPORT_FORMATS, MARKER_CHOICES } from "../import.js";
import { CONSENT } from "../mirror.js";
import { givenName, topicLimit } from "../oauth.js";
import { portNumber } from "../settings.js";
import { wholeNumber } from "../values.js";
import { type CommandDefinition, flag, type InputOf, option, text } from "./define.js";

const CLIENT_KEYS = [
  "claude-code",
  "codex",
  "gemini",
  "opencode",
  "claude",
  "chatgpt",
  "cursor",
  "vscode",
  "inspector",
  "mcp-remote",
] as const;

const lineNumbers = z
  .string()
  .regex(/^\d+(, ?\d+)*$/, "must be line numbers, such as 3,7")
  .transform((list) => list.split(",").map(Number));

/** The list is wrapped, since commander would turn the null of "all" into an empty text. */
const topics = topicLimit.transform((list) => ({ list }));
const yes = flag("do not ask first", "y");
const force = flag("replace the file if it exists");

/** A name of two words follows its first word's command, as "clients add" follows "clients". */
export const commands = {
  serve: { summary: "Run the server", opens: "nothing", hasNoJson: true },
  connect: {
    summary: "Print the URL, the secrets and the set-up for each client",
    arguments: { client: z.enum(CLIENT_KEYS).optional().describe("print this one's whole set-up") },
    options: {
      topics: option(
        "list",
        topics,
        "what a coding agent may see: work by default, a list, or all",
      ),
    },
  },
  clients: {
    summary: "List connected clients, with what each may do and when it was last used",
  },
  "clients add": {
    summary: "Make a named token, for a client that cannot open a browser",
    arguments: { name: givenName.describe("what it is listed and credited as") },
    options: {
      readOnly: flag("let it read, and nothing else"),
      topics: option("list", topics, "let it see only these, such as work,money"),
      calendar: flag("make an address for a calendar to subscribe to, instead of a token"),
    },
  },
  "clients revoke": {
    summary: "End a client's access, at once",
    arguments: { id: z.string().describe("as `apocrypha clients` shows it") },
  },
  brief: {
    summary: "Print what a start-up hook gets: the pins, what is due and the newest memories",
  },
  import: {
    summary: "Add the memories of a text, Markdown, CSV or JSON file that are not stored yet",
    arguments: { file: z.string().describe("the file to read") },
    options: {
      dryRun: flag("show what would be stored and left out, but write nothing"),
      yes,
      template: text("text", 'build each text from columns or keys: "{Client} paid {Amount}"'),
      keep: option("lines", lineNumbers, "store these lines though they would be left out: 3,7"),
      split: flag("cut a text that is too long at sentence ends"),
      allowOlder: flag("append memories that are older than the newest stored one"),
      dateOrder: option("order", z.enum(DATE_ORDERS), "how to read a date such as 04/05/2026"),
      format: option("format", z.enum(IMPORT_FORMATS), "if the extension does not say"),
      markers: option(
        "choice",
        z.enum(MARKER_CHOICES),
        "what to do with [replaces #N] in a file without ids",
      ),
    },
  },
  export: {
    summary: "Write out every memory, oldest first, or their dates as a calendar",
    options: {
      format: option("format", z.enum(FORMAT_NAMES), "default: the output's extension, or txt"),
      output: { ...text("file", "write to this file instead of standard output"), short: "o" },
      force,
      current: flag("only what is current, with no marker that names an id"),
      withoutWithdrawn: flag("put a placeholder in the place of each withdrawn memory"),
    },
  },
  status: {
    summary: "Show counts, pending work, the mirror, your model and the last backup",
    opens: "nothing",
  },
  doctor: {
    summary:
      "Check settings, permissions, store, mirror, model, backups and public URL, and give each fix",
    opens: "nothing",
  },
  verify: {
    summary: "Check every memory, seal, summary and side file",
    opens: "existing memory",
  },
  repair: {
    summary: "Mend a damaged store, keeping the originals and every memory's text and id",
    opens: "existing memory",
    options: {
      dryRun: flag("only show what it would do"),
      yes,
      dropTail: flag("set aside a last line that may be cut short, instead of keeping it"),
      acceptChanges: flag("seal changed memories as they now are"),
    },
  },
  backup: {
    summary: "Write one checked archive (.tar.gz) of the log, summaries and seals",
    opens: "existing memory",
    arguments: { file: z.string().describe("where the archive goes") },
    options: {
      to: text("recipient", "encrypt it to this age public key (default: BACKUP_RECIPIENT)"),
      withSecrets: flag("add the generated secrets and the connected clients' grants"),
      withoutWithdrawn: flag("put a placeholder where each withdrawn memory's text was"),
      force,
    },
  },
  "backup-daily": {
    summary: "Add a dated archive to a folder, copy it to BACKUP_REMOTE, drop the oldest",
    opens: "existing memory",
    arguments: { folder: z.string().describe("where the dated archives are kept") },
    options: {
      keep: option("count", wholeNumber(1), "how many archives stay there (default: BACKUPS_KEPT)"),
    },
  },
  "backup-key": {
    summary: "Print a new pair of keys for encrypted backups",
    opens: "nothing",
  },
  restore: {
    summary: "Check a backup, then unpack it into a MEMORY_DIR that holds no memories",
    arguments: {
      file: z.string().describe("the archive, or a folder: its newest archive that verifies"),
    },
    options: {
      identity: text("file", "the key to an encrypted backup; - reads it from standard input"),
    },
  },
  compress: {
    summary: "Have your own model do all pending compressions now",
    opens: "existing memory",
  },
  mirror: {
    summary: "Bring the Google Doc up to date now",
    options: { takeOver: flag("overwrite a Doc that holds other text, saving that text first") },
  },
  "google-auth": {
    summary: "Get the mirror's refresh token from Google, on a computer with a browser",
    opens: "nothing",
    hasNoJson: true,
    options: {
      port: option("port", portNumber, `where Google redirects to (default: ${CONSENT.port})`),
    },
  },
} satisfies Record<string, CommandDefinition>;

export type CommandName = keyof typeof commands;
export type Input<Name extends CommandName> = InputOf<(typeof commands)[Name]>;

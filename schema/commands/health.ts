import { z } from "zod";
import { wholeNumber } from "../values.js";
import { argument, type CommandDefinition, flag, force, json, text, yes } from "./define.js";

export const healthCommands = {
  status: {
    summary: "Show counts, pending work, the mirror, your model and the last backup",
    opens: "nothing",
    options: { json },
  },
  doctor: {
    summary:
      "Check settings, permissions, store, mirror, model, backups and public URL, and give each fix",
    opens: "nothing",
    options: { json },
  },
  verify: {
    summary: "Check every memory, seal, summary and side file",
    opens: "existing memory",
    options: { json },
  },
  repair: {
    summary: "Mend a damaged store, keeping the originals and every memory's text and id",
    opens: "existing memory",
    options: {
      dryRun: flag("only show what it would do"),
      yes,
      dropTail: flag("set aside a last line that may be cut short, instead of keeping it"),
      acceptChanges: flag("seal changed memories as they now are"),
      json,
    },
  },
  backup: {
    summary: "Write one checked archive (.tar.gz) of the log, summaries and seals",
    opens: "existing memory",
    arguments: { file: argument("where the archive goes", z.string()) },
    options: {
      to: text("recipient", "encrypt it to this age public key (default: BACKUP_RECIPIENT)"),
      withSecrets: flag("add the generated secrets and the connected clients' grants"),
      withoutWithdrawn: flag("put a placeholder where each withdrawn memory's text was"),
      force,
      json,
    },
  },
  "backup-daily": {
    summary: "Add a dated archive to a folder, copy it to BACKUP_REMOTE, drop the oldest",
    opens: "existing memory",
    arguments: { folder: argument("where the dated archives are kept", z.string()) },
    options: {
      keep: {
        takes: "count",
        description: "how many archives stay there (default: BACKUPS_KEPT)",
        schema: wholeNumber(1).optional(),
      },
      json,
    },
  },
  "backup-key": {
    summary: "Print a new pair of keys for encrypted backups",
    opens: "nothing",
    options: { json },
  },
  restore: {
    summary: "Check a backup, then unpack it into a MEMORY_DIR that holds no memories",
    opens: "memory",
    arguments: {
      file: argument("the archive, or a folder: its newest archive that verifies", z.string()),
    },
    options: {
      identity: text("file", "the key to an encrypted backup; - reads it from standard input"),
      json,
    },
  },
} satisfies Record<string, CommandDefinition>;

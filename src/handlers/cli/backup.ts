import { type Command, InvalidArgumentError } from "commander";
import { BACKUP_LIMITS } from "../../../schema/backup.js";
import { wholeNumber } from "../../../schema/values.js";
import type { Services } from "../../runtime/services.js";
import type { BackupOptions } from "../../runtime/backup/backup.js";
import { recordBackup } from "../../runtime/backup/status.js";
import { countedMemories } from "../words.js";
import { withProgress } from "./progress.js";
import { asTyped, JSON_OPTION, type JsonOption, report, withExistingStore } from "./run.js";

type Options = JsonOption & BackupOptions;
type DailyOptions = JsonOption & { keep: number };

function madeLine(memories: number, folder: string, file: string, encrypted: boolean): string {
  const archive = encrypted ? "encrypted archive" : "archive";
  return `Backed up ${countedMemories(memories)} from ${folder} to ${file}, and checked the ${archive}.`;
}

async function backup({ store, config }: Services, file: string, options: Options): Promise<void> {
  const { backUp } = await import("../../runtime/backup/backup.js");
  const to = options.to ?? config.BACKUP_RECIPIENT;
  const encrypted = to !== undefined;
  const { created, memories, files, damage } = await withProgress("Backing up", (onProgress) =>
    backUp(store, file, { ...options, to, onProgress }),
  );
  if (damage.length === 0) {
    await recordBackup(store, { last: { time: created, memories, encrypted } });
  }
  report(options, { ok: true, file, folder: store.dir, memories, encrypted, files, damage }, [
    madeLine(memories, store.dir, file, encrypted),
    ...(options.withSecrets
      ? ["It holds secrets: whoever can read it can reach your server."]
      : []),
  ]);
  for (const sentence of damage) {
    console.error(
      `Warning: the store is damaged, and was backed up as it is. ${asTyped(sentence)}`,
    );
  }
}

async function daily(services: Services, folder: string, options: DailyOptions): Promise<void> {
  const { runDailyBackup } = await import("../../runtime/backup/daily.js");
  const { store, config } = services;
  const result = await runDailyBackup(store, config, { folder, keep: options.keep });
  report(options, { ok: true, ...result }, [
    madeLine(result.memories, store.dir, result.file, result.encrypted),
    result.offMachine ? "Copied it to BACKUP_REMOTE." : "It is only on this machine.",
    ...result.removed.map((name) => `Removed ${name}.`),
  ]);
}

/** The text is an identity file as it stands, for the `age` program too. */
async function backupKey(options: JsonOption): Promise<void> {
  const { newKeyPair } = await import("../../runtime/backup/encryption.js");
  const pair = await newKeyPair();
  report(options, pair, [
    "# The public half, for the server's settings:",
    `# BACKUP_RECIPIENT=${pair.recipient}`,
    "# The identity. Keep it off the server, in two places: no backup opens without it.",
    pair.identity,
  ]);
}

function parseKept(text: string): number {
  const { data } = wholeNumber(1).safeParse(text);
  if (data) return data;
  throw new InvalidArgumentError("It, or BACKUPS_KEPT, must be a whole number from 1 up.");
}

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("Write one checked archive (.tar.gz) of the log, summaries and seals")
    .argument("<file>")
    .option("--to <recipient>", "encrypt it to this age public key (default: BACKUP_RECIPIENT)")
    .option("--with-secrets", "add the generated secrets and the connected clients' grants")
    .option("--without-withdrawn", "put a placeholder where each withdrawn memory's text was")
    .option("--force", "replace the file if it exists")
    .option(...JSON_OPTION)
    .action((file: string, options: Options) =>
      withExistingStore((services) => backup(services, file, options)),
    );
  program
    .command("backup-daily")
    .description("Add a dated archive to a folder, verify, copy to BACKUP_REMOTE, drop the oldest")
    .argument("<folder>")
    .option("--keep <count>", "how many archives stay there", parseKept, BACKUP_LIMITS.kept)
    .option(...JSON_OPTION)
    .action((folder: string, options: DailyOptions) =>
      withExistingStore((services) => daily(services, folder, options)),
    );
  program
    .command("backup-key")
    .description("Print a new pair of keys for encrypted backups")
    .option(...JSON_OPTION)
    .action(backupKey);
}

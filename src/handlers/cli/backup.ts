import type { Command } from "commander";
import type { Services } from "../../runtime/services.js";
import type { BackupOptions } from "../../runtime/transfer/backup/backup.js";
import { countedMemories } from "../tools/replies.js";
import { withProgress } from "./progress.js";
import { JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

type Options = JsonOption & BackupOptions;

async function runBackup({ store }: Services, file: string, options: Options): Promise<void> {
  const { backUp } = await import("../../runtime/transfer/backup/backup.js");
  const { memories, files, damage } = await withProgress("Backing up", (onProgress) =>
    backUp(store, file, { ...options, onProgress }),
  );
  report(options, { ok: true, file, memories, files, damage }, [
    `Backed up ${countedMemories(memories)} to ${file}, and checked the archive.`,
    ...(options.withSecrets ? ["It holds secrets: whoever has it can reach your server."] : []),
  ]);
  for (const sentence of damage) {
    console.error(`Warning: the store is damaged, and was backed up as it is. ${sentence}`);
  }
}

export function addBackupCommand(program: Command): void {
  program
    .command("backup")
    .description("Write one checked archive (.tar.gz) of the log, summaries and seals")
    .argument("<file>")
    .option("--with-secrets", "add the generated secrets and the connected clients' grants")
    .option("--force", "replace the file if it exists")
    .option(...JSON_OPTION)
    .action((file: string, options: Options) =>
      withServices((services) => runBackup(services, file, options)),
    );
}

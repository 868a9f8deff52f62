import type { Command } from "commander";
import { FILES } from "../../../schema/files.js";
import type { Services } from "../../runtime/services.js";
import { counted, countedMemories } from "../words.js";
import { withProgress } from "./progress.js";
import { asTyped, JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

type Options = JsonOption & { identity?: string };

async function runRestore({ store }: Services, file: string, options: Options): Promise<void> {
  const { restore } = await import("../../runtime/backup/restore.js");
  const { manifest, setAside, sealedBefore } = await withProgress("Restoring", (onProgress) =>
    restore(store, file, { identity: options.identity, onProgress }),
  );
  const { memories, created, damage, files } = manifest;
  const missing = Math.max(0, sealedBefore - memories);
  const data = { ok: true, folder: store.dir, memories, created, files, setAside, missing, damage };
  report(options, data, [
    `Restored ${countedMemories(memories)} to ${store.dir}, as they were at ${created}.`,
    ...(setAside.length > 0
      ? [`Moved ${counted(setAside.length, "older file")} to its ${FILES.saved} folder.`]
      : []),
    ...(missing > 0
      ? [`The old seals show ${countedMemories(missing)} more than this backup holds.`]
      : []),
  ]);
  for (const sentence of damage) {
    console.error(`Warning: the store was damaged when it was backed up. ${asTyped(sentence)}`);
  }
}

export function addRestoreCommand(program: Command): void {
  program
    .command("restore")
    .description("Check a backup, then unpack it into a MEMORY_DIR that holds no memories")
    .argument("<file>")
    .option("--identity <file>", "the key to an encrypted backup; - reads it from standard input")
    .option(...JSON_OPTION)
    .action((file: string, options: Options) =>
      withServices((services) => runRestore(services, file, options)),
    );
}

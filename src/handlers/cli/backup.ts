import type { Input } from "../../../schema/commands/all.js";
import type { Services } from "../../runtime/services.js";
import { recordBackup } from "../../runtime/backup/status.js";
import { countedMemories } from "../words.js";
import { withProgress } from "./progress.js";
import { report } from "./output.js";

function madeLine(memories: number, folder: string, file: string, encrypted: boolean): string {
  const archive = encrypted ? "encrypted archive" : "archive";
  return `Backed up ${countedMemories(memories)} from ${folder} to ${file}, and checked the ${archive}.`;
}

export async function backup({ store, config }: Services, options: Input<"backup">): Promise<void> {
  const { file } = options;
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
    console.error(`Warning: the store is damaged, and was backed up as it is. ${sentence}`);
  }
}

export async function backupDaily(
  { store, config }: Services,
  options: Input<"backup-daily">,
): Promise<void> {
  const { runDailyBackup } = await import("../../runtime/backup/daily.js");
  const { folder, keep = config.BACKUPS_KEPT } = options;
  const result = await runDailyBackup(store, config, { folder, keep });
  report(options, { ok: true, ...result }, [
    madeLine(result.memories, store.dir, result.file, result.encrypted),
    result.offMachine ? "Copied it to BACKUP_REMOTE." : "It is only on this machine.",
    ...result.removed.map((name) => `Removed ${name}.`),
  ]);
}

/** The text is an identity file as it stands, for the `age` program too. */
export async function backupKey(options: Input<"backup-key">): Promise<void> {
  const { newKeyPair } = await import("../../runtime/backup/encryption.js");
  const pair = await newKeyPair();
  report(options, pair, [
    "# The public half, for the server's settings:",
    `# BACKUP_RECIPIENT=${pair.recipient}`,
    "# The identity. Keep it off the server, in two places: no backup opens without it.",
    pair.identity,
  ]);
}

import type { Input } from "../../../schema/commands/all.js";
import type { Services } from "../../runtime/services.js";
import { backUp } from "../../runtime/backup/backup.js";
import { runDailyBackup } from "../../runtime/backup/daily.js";
import { newKeyPair } from "../../runtime/backup/encryption.js";
import { countedMemories } from "../words.js";
import { withProgress } from "./progress.js";
import { report } from "./output.js";
import { verdictLines } from "./verify.js";

function madeLine(memories: number, folder: string, file: string, encrypted: boolean): string {
  const archive = encrypted ? "encrypted archive" : "archive";
  return `Backed up ${countedMemories(memories)} from ${folder} to ${file}, and checked the ${archive}.`;
}

export async function backup({ store, config }: Services, options: Input<"backup">): Promise<void> {
  const { file } = options;
  const to = options.to ?? config.BACKUP_RECIPIENT;
  const encrypted = to !== undefined;
  const { manifest, verdict } = await withProgress("Backing up", (onProgress) =>
    backUp(store, file, { ...options, to, onProgress }),
  );
  const { memories, files } = manifest;
  const made = { file, folder: store.dir, memories, encrypted, files };
  const damage = verdict.findings.map(({ subject, problem }) => `${subject}: ${problem}`);
  report(options, { ok: true, sound: verdict.ok, ...made, damage }, [
    madeLine(memories, store.dir, file, encrypted),
    ...(options.withSecrets
      ? ["It holds secrets: whoever can read it can reach your server."]
      : []),
  ]);
  if (verdict.ok) return;
  console.error("Warning: the store is damaged, and was backed up as it is.");
  console.error(verdictLines(verdict, store.dir).join("\n"));
}

export async function backupDaily(
  { store, config }: Services,
  options: Input<"backup-daily">,
): Promise<void> {
  const { folder, keep = config.BACKUPS_KEPT } = options;
  const result = await runDailyBackup(store, config, { folder, keep });
  report(options, { ok: true, ...result }, [
    madeLine(result.memories, store.dir, result.file, result.encrypted),
    result.offMachine
      ? "Copied it to BACKUP_REMOTE, and checked it there."
      : "It is only on this machine.",
    ...result.removed.map((name) => `Removed ${name}.`),
  ]);
}

/** The text is an identity file as it stands, for the `age` program too. */
export async function backupKey(options: Input<"backup-key">): Promise<void> {
  const pair = await newKeyPair();
  report(options, pair, [
    "# The public half, for the server's settings:",
    `# BACKUP_RECIPIENT=${pair.recipient}`,
    "# The identity. Keep it off the server, in two places: no backup opens without it.",
    pair.identity,
  ]);
}

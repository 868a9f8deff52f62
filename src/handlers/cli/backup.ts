import { FILES } from "../../../schema/files.js";
import { jsonFiles } from "../../../schema/side-files.js";
import { backUp } from "../../runtime/backup/backup.js";
import { runDailyBackup } from "../../runtime/backup/daily.js";
import { newKeyPair } from "../../runtime/backup/encryption.js";
import { restore } from "../../runtime/backup/restore.js";
import { counted, countedMemories } from "../words.js";
import { verdictLines } from "./damage.js";
import { type Handler, report, withCommand, withProgress } from "./terminal.js";

function madeLine(memories: number, folder: string, file: string, encrypted: boolean): string {
  const archive = encrypted ? "encrypted archive" : "archive";
  return `Backed up ${countedMemories(memories)} from ${folder} to ${file}, and checked the ${archive}.`;
}

export const backup: Handler<"backup"> = async ({ store, config }, options) => {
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
    options.withSecrets && "It holds secrets: whoever can read it can reach your server.",
  ]);
  if (verdict.ok) return;
  console.error("Warning: the store is damaged, and was backed up as it is.");
  console.error(verdictLines(verdict, store.dir).join("\n"));
};

export const backupDaily: Handler<"backup-daily"> = async ({ store, config }, options) => {
  const { folder, keep = config.BACKUPS_KEPT } = options;
  const result = await runDailyBackup(store, config, { folder, keep });
  report(options, { ok: true, ...result }, [
    madeLine(result.memories, store.dir, result.file, result.encrypted),
    result.offMachine
      ? "Copied it to BACKUP_REMOTE, and checked it there."
      : "It is only on this machine.",
    ...result.removed.map((name) => `Removed ${name}.`),
  ]);
};

/** The text is an identity file as it stands, for the `age` program too. */
export const backupKey: Handler<"backup-key"> = async (options) => {
  const pair = await newKeyPair();
  report(options, pair, [
    "# The public half, for the server's settings:",
    `# BACKUP_RECIPIENT=${pair.recipient}`,
    "# The identity. Keep it off the server, in two places: no backup opens without it.",
    pair.identity,
  ]);
};

function listed(heading: string, names: string[] = []): string | false {
  return names.length > 0 && `${heading}: ${names.join(", ")}.`;
}

export const runRestore: Handler<"restore"> = async ({ store }, options) => {
  const { manifest, sealedBefore, ...outcome } = await withProgress("Restoring", (onProgress) =>
    restore(store, options.file, { identity: options.identity, onProgress }),
  );
  const { memories, created, damage, files } = manifest;
  const { file, passedOver, setAside, clients } = outcome;
  const missing = Math.max(0, sealedBefore - memories);
  const archived = { memories, created, files, missing, damage };
  report(options, { ok: true, folder: store.dir, ...archived, ...outcome }, [
    ...passedOver.map((newer) => `Passed over ${newer.file}. ${newer.reason}`),
    `Restored ${countedMemories(memories)} from ${file} to ${store.dir}, as they were at ${created}.`,
    setAside.length > 0 &&
      `Moved ${counted(setAside.length, "older file")} to its ${FILES.saved} folder.`,
    missing > 0 && `The old seals show ${countedMemories(missing)} more than this backup holds.`,
    listed("It connects", clients?.connected),
    listed("Revoked since, and not connected again", clients?.keptRevoked),
    files.some(({ name }) => name === jsonFiles.secrets.name) &&
      "The generated static token and access key are now those of the backup.",
  ]);
  if (damage.length === 0) return;
  const warning = ["Warning: the store was damaged when it was backed up.", ...damage];
  console.error(withCommand([...warning, "Run `apocrypha verify`."].join("\n"), "verify"));
};

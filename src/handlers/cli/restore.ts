import type { Input } from "../../../schema/commands/all.js";
import { FILES } from "../../../schema/files.js";
import type { Services } from "../../runtime/services.js";
import { restore } from "../../runtime/backup/restore.js";
import { counted, countedMemories } from "../words.js";
import { withProgress } from "./progress.js";
import { report, withCommand } from "./output.js";

function listed(heading: string, names: string[] = []): string[] {
  return names.length > 0 ? [`${heading}: ${names.join(", ")}.`] : [];
}

export async function runRestore({ store }: Services, options: Input<"restore">): Promise<void> {
  const { manifest, sealedBefore, ...outcome } = await withProgress("Restoring", (onProgress) =>
    restore(store, options.file, { identity: options.identity, onProgress }),
  );
  const { memories, created, damage, files } = manifest;
  const { file, passedOver, setAside, clients } = outcome;
  const missing = Math.max(0, sealedBefore - memories);
  const data = {
    ok: true,
    folder: store.dir,
    memories,
    created,
    files,
    missing,
    damage,
    ...outcome,
  };
  report(options, data, [
    ...passedOver.map((newer) => `Passed over ${newer.file}. ${newer.reason}`),
    `Restored ${countedMemories(memories)} from ${file} to ${store.dir}, as they were at ${created}.`,
    ...(setAside.length > 0
      ? [`Moved ${counted(setAside.length, "older file")} to its ${FILES.saved} folder.`]
      : []),
    ...(missing > 0
      ? [`The old seals show ${countedMemories(missing)} more than this backup holds.`]
      : []),
    ...listed("It connects", clients?.connected),
    ...listed("Revoked since, and not connected again", clients?.keptRevoked),
    ...(files.some(({ name }) => name === FILES.secrets)
      ? ["The generated static token and access key are now those of the backup."]
      : []),
  ]);
  if (damage.length === 0) return;
  const warning = ["Warning: the store was damaged when it was backed up.", ...damage];
  console.error(withCommand([...warning, "Run `apocrypha verify`."].join("\n"), "verify"));
}

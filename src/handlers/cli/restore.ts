import type { Input } from "../../../schema/commands/all.js";
import { FILES } from "../../../schema/files.js";
import type { Services } from "../../runtime/services.js";
import { restore } from "../../runtime/backup/restore.js";
import { counted, countedMemories } from "../words.js";
import { withProgress } from "./progress.js";
import { report, withCommand } from "./output.js";

export async function runRestore({ store }: Services, options: Input<"restore">): Promise<void> {
  const { manifest, setAside, sealedBefore } = await withProgress("Restoring", (onProgress) =>
    restore(store, options.file, { identity: options.identity, onProgress }),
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
  if (damage.length === 0) return;
  const warning = ["Warning: the store was damaged when it was backed up.", ...damage];
  console.error(withCommand([...warning, "Run `apocrypha verify`."].join("\n"), "verify"));
}

import type { Input } from "../../../schema/commands/all.js";
import type { Config } from "../../runtime/config.js";
import { isFolder } from "../../runtime/disk/is-folder.js";
import { countPending } from "../../runtime/store/tree/pending.js";
import { Store } from "../../runtime/store/store.js";
import { mirrorStatus } from "../../runtime/mirror/status.js";
import { backupStatus } from "../../runtime/backup/status.js";
import { describeBackupWarning, describeLastBackup } from "../health/backup-words.js";
import { describeModel, modelStatus } from "../summariser/status.js";
import { describeMirror } from "./mirror.js";
import { commandConfig, noStoreAt } from "./open.js";
import { EXIT, report, withCommand } from "./output.js";

async function show(config: Config, store: Store, options: Input<"status">): Promise<void> {
  const view = await store.view();
  const { count, damaged, fault } = view;
  const isCountable = !fault || fault.stops === "writes";
  const data = {
    folder: store.dir,
    memories: count,
    pinned: view.standings.currentPins().length,
    pending: isCountable ? countPending(view) : null,
    damaged: damaged.length,
    fault: fault?.message ?? null,
    mirror: mirrorStatus(config, count),
    model: modelStatus(config, view),
    backup: backupStatus(config),
  };
  const worker =
    data.model.configured && !data.model.problem
      ? "your model does them while the server runs"
      : "an assistant does them when it next wakes";
  const warning = count > 0 ? describeBackupWarning(data.backup) : undefined;
  report(options, data, [
    `Folder:   ${data.folder}`,
    `Memories: ${data.memories} (${data.pinned} pinned)`,
    `Pending:  ${data.pending ?? "unknown"}${data.pending ? `; ${worker}` : ""}`,
    ...(data.damaged > 0
      ? [withCommand(`Damaged:  ${data.damaged}; run \`apocrypha verify\``, "verify")]
      : []),
    ...(fault ? [`Fault:    ${fault.message}`] : []),
    ...describeMirror(data.mirror),
    `Model:    ${describeModel(data.model)}`,
    `Backup:   ${describeLastBackup(data.backup)}`,
    ...(warning ? [`Warning:  ${warning.message} ${warning.fix}`] : []),
    ...(isFolder(store.dir) ? [] : [noStoreAt(store.dir)]),
  ]);
  if (fault || data.damaged > 0 || data.mirror.problem || data.model.problem)
    process.exitCode = EXIT.finding;
}

/** It opens only the store: the services would create the folder. */
export async function status(options: Input<"status">): Promise<void> {
  const config = commandConfig();
  const store = new Store(config.MEMORY_DIR);
  await show(config, store, options).finally(() => store.close());
}

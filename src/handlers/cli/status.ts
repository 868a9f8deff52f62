import type { Input } from "../../../schema/commands/all.js";
import { backupStatus } from "../../runtime/backup/status.js";
import { type Config, calendar } from "../../runtime/config.js";
import { isFolder } from "../../runtime/disk/is-folder.js";
import { mirrorStatus } from "../../runtime/mirror/status.js";
import { verify } from "../../runtime/store/damage/verify.js";
import { Store } from "../../runtime/store/store.js";
import { lookAt, type Result, titleOf } from "../health/checks.js";
import { pendingIn } from "../health/store.js";
import { modelStatus } from "../summariser/status.js";
import { commandConfig, noStoreAt } from "./open.js";
import { EXIT, report, withCommand } from "./output.js";

export function row(label: string, text: string): string {
  return `${label}:`.padEnd(11) + text;
}

export function rowsOf(result: Result): string[] {
  const { message, details = [], remedy, command } = result;
  const found = row(titleOf(result), [message, ...details].join(" "));
  return remedy ? [found, withCommand(row("Remedy", remedy), command)] : [found];
}

async function show(config: Config, store: Store, options: Input<"status">): Promise<void> {
  const verdict = await verify(store);
  const checks = await lookAt({ config, store, verdict: async () => verdict });
  const view = await store.viewAsFound();
  const data = {
    ok: checks.every(({ state }) => state !== "problem"),
    sound: verdict.ok,
    folder: store.dir,
    memories: view.count,
    pinned: view.present.pins().length,
    pending: pendingIn(view),
    damaged: view.damaged.length,
    fault: view.fault?.message ?? null,
    mirror: mirrorStatus(config, view.count),
    model: modelStatus(config, view),
    backup: backupStatus(config),
    checks,
  };
  report(options, data, [
    row("Folder", data.folder),
    row("Memories", `${data.memories} (${data.pinned} pinned)`),
    ...checks.flatMap(rowsOf),
    ...(data.mirror.url ? [row("Doc", data.mirror.url)] : []),
    ...(isFolder(store.dir) ? [] : [noStoreAt(store.dir)]),
  ]);
  if (!data.ok) process.exitCode = EXIT.finding;
}

/** It opens only the store: the services would create the folder. */
export async function status(options: Input<"status">): Promise<void> {
  const config = commandConfig();
  const store = new Store(config.MEMORY_DIR, calendar(config.APOCRYPHA_TIME_ZONE));
  await show(config, store, options).finally(() => store.close());
}

// The health checks, as `status` and `doctor` lay them out.
import { backupStatus } from "../../runtime/backup/status.js";
import { isFolder } from "../../runtime/disk/is-folder.js";
import { mirrorStatus } from "../../runtime/mirror/status.js";
import { examine, lookAt, type Result, titleOf, withInstallation } from "../health/checks.js";
import { pendingIn } from "../health/store.js";
import { modelStatus } from "../summariser/status.js";
import { commandConfig, noStoreAt } from "./open.js";
import { type Handler, report, withCommand } from "./terminal.js";

export function row(label: string, text: string): string {
  return `${label}:`.padEnd(11) + text;
}

export function rowsOf(result: Result): string[] {
  const { message, details = [], remedy, command } = result;
  const found = row(titleOf(result), [message, ...details].join(" "));
  return remedy ? [found, withCommand(row("Remedy", remedy), command)] : [found];
}

export const status: Handler<"status"> = (options) =>
  withInstallation(commandConfig(), async (installation) => {
    const { config, store } = installation;
    const verdict = await installation.verdict();
    const checks = await lookAt(installation);
    const view = await store.viewAsFound();
    const data = {
      ok: checks.every(({ state }) => state !== "problem"),
      sound: verdict?.ok,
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
      data.mirror.url && row("Doc", data.mirror.url),
      !isFolder(store.dir) && noStoreAt(store.dir),
    ]);
  });

/** A result as `--json` gives it. Only a problem has a fix. */
interface Reported {
  check: string;
  status: "ok" | "skipped" | "problem";
  message: string;
  fix?: string;
  command?: string;
}

export function asReported(result: Result): Reported {
  const { check, state, details = [], remedy: fix, command } = result;
  const message = [result.message, ...details].join(" ");
  const isWrong = state === "problem" || state === "warning";
  if (isWrong) return { check, status: "problem", message, fix, command };
  const status = state === "off" ? "skipped" : "ok";
  return { check, status, message: fix ? `${message} ${fix}` : message };
}

function columnsOf({ check, status, message, fix, command }: Reported): string[] {
  const columns = (first: string, second: string, text: string): string =>
    `${first.padEnd(9)}${second.padEnd(13)}${text}`;
  if (status !== "problem") return [columns(status, check, message)];
  const remedy = columns("", "", `Fix: ${fix}`);
  return [columns("PROBLEM", check, message), withCommand(remedy, command)];
}

export const doctor: Handler<"doctor"> = async (options) => {
  const results = (await examine(process.env)).map(asReported);
  const problems = results.filter(({ status }) => status === "problem").length;
  report(options, { ok: problems === 0, results }, [
    ...results.flatMap(columnsOf),
    "",
    problems === 0 ? "No problem found." : `${problems} to fix. Start from the top.`,
  ]);
};

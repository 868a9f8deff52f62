import type { Command } from "commander";
import { countPending } from "../../runtime/memory/pending.js";
import { mirrorStatus } from "../../runtime/mirror/status.js";
import type { Services } from "../../runtime/services.js";
import { describeMirror } from "./mirror.js";
import { EXIT, JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

async function status({ config, store }: Services, options: JsonOption): Promise<void> {
  const view = await store.view();
  const { count, damaged, fault } = view;
  const isCountable = !fault || fault.stops === "writes";
  const data = {
    folder: store.dir,
    memories: count,
    pinned: view.marks.pinsAt(count).length,
    pending: isCountable ? countPending(view) : null,
    damaged: damaged.length,
    fault: fault?.message ?? null,
    mirror: mirrorStatus(config, count),
  };
  report(options, data, [
    `Folder:   ${data.folder}`,
    `Memories: ${data.memories} (${data.pinned} pinned)`,
    `Pending:  ${data.pending ?? "unknown"}${data.pending ? "; an assistant does them when it next wakes" : ""}`,
    ...(data.damaged > 0 ? [`Damaged:  ${data.damaged}; run \`apocrypha verify\``] : []),
    ...(fault ? [`Fault:    ${fault.message}`] : []),
    ...describeMirror(data.mirror),
  ]);
  if (fault || data.damaged > 0 || data.mirror.problem) process.exitCode = EXIT.finding;
}

export function addStatusCommand(program: Command): void {
  program
    .command("status")
    .description("Show counts, pending work and the mirror's lag")
    .option(...JSON_OPTION)
    .action((options: JsonOption) => withServices((services) => status(services, options)));
}

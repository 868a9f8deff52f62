import type { Command } from "commander";
import { Refusal } from "../../runtime/errors.js";
import { toStored } from "../../runtime/mirror/state.js";
import {
  type MirrorStatus,
  mirrorSetUp,
  mirrorStatus,
  whyOff,
} from "../../runtime/mirror/status.js";
import type { Services } from "../../runtime/services.js";
import { countedMemories } from "../words.js";
import { addGoogleAuthCommand } from "./google-auth.js";
import { advise, EXIT, JSON_OPTION, type JsonOption, withServices } from "./run.js";

type MirrorOptions = JsonOption & { takeOver?: boolean };

export function describeMirror(status: MirrorStatus): string[] {
  const { configured, missing, lag, lastSuccess, problem, url } = status;
  if (!configured) {
    return [`Mirror:   off${missing.length > 0 ? `; also set ${missing.join(", ")}` : ""}`];
  }
  const behind = `${countedMemories(lag ?? 0)} behind`;
  const standing = lag === 0 && !problem && lastSuccess ? "up to date" : behind;
  return [
    `Mirror:   ${standing}; ${lastSuccess ? `last synced ${lastSuccess}` : "never synced"}`,
    `Doc:      ${url}`,
    ...(problem ? [`Problem:  ${problem.message}`, `Remedy:   ${problem.remedy}`] : []),
  ];
}

async function mirror({ config, store }: Services, options: MirrorOptions): Promise<void> {
  const setUp = mirrorSetUp(config);
  if (!setUp.configured) throw new Refusal(whyOff(setUp));
  const { Mirror } = await import("../../runtime/mirror/mirror.js");
  const { writes, saved, problem } = await new Mirror(config, store).sync(options);
  const status = mirrorStatus(config, (await store.view()).count);
  if (problem && problem.kind !== status.problem?.kind) status.problem = toStored(problem);
  advise(options, { ok: !problem, ...status, writes, saved }, [
    ...describeMirror(status),
    ...saved.map((name) => `Saved:    ${name}, in ${store.dir}`),
  ]);
  if (problem) process.exitCode = EXIT.finding;
}

export function addMirrorCommands(program: Command): void {
  program
    .command("mirror")
    .description("Bring the Google Doc up to date now")
    .option("--take-over", "overwrite a Doc that holds other text, saving that text first")
    .option(...JSON_OPTION)
    .action((options: MirrorOptions) => withServices((services) => mirror(services, options)));
  addGoogleAuthCommand(program);
}

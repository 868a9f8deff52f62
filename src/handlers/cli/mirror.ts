import type { Input } from "../../../schema/commands/all.js";
import { requireSetUp } from "../../runtime/jobs/set-up.js";
import { MIRROR_SETTINGS, mirrorStatus } from "../../runtime/mirror/status.js";
import { Mirror } from "../../runtime/mirror/sync.js";
import type { Services } from "../../runtime/services.js";
import { countedMemories } from "../words.js";
import { EXIT, report, withCommand } from "./output.js";

export async function mirror({ config, store }: Services, options: Input<"mirror">): Promise<void> {
  requireSetUp(config, MIRROR_SETTINGS);
  const { writes, saved, problem } = await new Mirror(config, store).sync(options);
  const status = mirrorStatus(config, (await store.view()).count);
  if (problem && problem.kind !== status.problem?.kind) status.problem = problem;
  const { lag, lastSuccess, url } = status;
  const standing = lag === 0 && !problem ? "up to date" : `${countedMemories(lag ?? 0)} behind`;
  const remedy = problem && withCommand(problem.remedy, problem.command);
  report(options, { ok: !problem, ...status, writes, saved }, [
    `Mirror:   ${standing}; ${lastSuccess ? `last synced ${lastSuccess}` : "never synced"}`,
    `Doc:      ${url}`,
    ...(problem ? [`Problem:  ${problem.message}`, `Remedy:   ${remedy}`] : []),
    ...saved.map((name) => `Saved:    ${name}, in ${store.dir}`),
  ]);
  if (problem) process.exitCode = EXIT.finding;
}

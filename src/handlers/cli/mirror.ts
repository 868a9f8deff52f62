import type { Input } from "../../../schema/commands/all.js";
import { requireSetUp } from "../../runtime/jobs/set-up.js";
import { MIRROR_SETTINGS, type MirrorStatus, mirrorStatus } from "../../runtime/mirror/status.js";
import type { Services } from "../../runtime/services.js";
import { countedMemories } from "../words.js";
import { EXIT, report, withCommand } from "./output.js";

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
    ...(problem
      ? [
          `Problem:  ${problem.message}`,
          `Remedy:   ${withCommand(problem.remedy, problem.command)}`,
        ]
      : []),
  ];
}

export async function mirror({ config, store }: Services, options: Input<"mirror">): Promise<void> {
  requireSetUp(config, MIRROR_SETTINGS);
  // `status` shares this file, and must not load Google's library.
  const { Mirror } = await import("../../runtime/mirror/sync.js");
  const { writes, saved, problem } = await new Mirror(config, store).sync(options);
  const status = mirrorStatus(config, (await store.view()).count);
  if (problem && problem.kind !== status.problem?.kind) status.problem = problem;
  report(options, { ok: !problem, ...status, writes, saved }, [
    ...describeMirror(status),
    ...saved.map((name) => `Saved:    ${name}, in ${store.dir}`),
  ]);
  if (problem) process.exitCode = EXIT.finding;
}

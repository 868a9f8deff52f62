import type { Input } from "../../../schema/commands/all.js";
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
import { EXIT, report } from "./output.js";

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

export async function mirror({ config, store }: Services, options: Input<"mirror">): Promise<void> {
  const setUp = mirrorSetUp(config);
  if (!setUp.configured) throw new Refusal(whyOff(setUp));
  const { Mirror } = await import("../../runtime/mirror/mirror.js");
  const { writes, saved, problem } = await new Mirror(config, store).sync(options);
  const status = mirrorStatus(config, (await store.view()).count);
  if (problem && problem.kind !== status.problem?.kind) status.problem = toStored(problem);
  report(options, { ok: !problem, ...status, writes, saved }, [
    ...describeMirror(status),
    ...saved.map((name) => `Saved:    ${name}, in ${store.dir}`),
  ]);
  if (problem) process.exitCode = EXIT.finding;
}

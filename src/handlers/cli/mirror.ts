import type { Input } from "../../../schema/commands/all.js";
import { requireSetUp } from "../../runtime/jobs/set-up.js";
import { MIRROR_SETTINGS, mirrorStatus } from "../../runtime/mirror/status.js";
import { Mirror } from "../../runtime/mirror/sync.js";
import type { Services } from "../../runtime/services.js";
import { describeMirror } from "../health/jobs.js";
import { EXIT, report } from "./output.js";
import { row, rowsOf } from "./status.js";

export async function mirror({ config, store }: Services, options: Input<"mirror">): Promise<void> {
  requireSetUp(config, MIRROR_SETTINGS);
  const { writes, saved, problem } = await new Mirror(config, store).sync(options);
  const status = mirrorStatus(config, (await store.view()).count);
  if (problem && problem.kind !== status.problem?.kind) status.problem = problem;
  report(options, { ok: !problem, ...status, writes, saved }, [
    ...rowsOf({ check: "mirror", ...describeMirror(status) }),
    row("Doc", status.url ?? ""),
    ...saved.map((name) => row("Saved", `${name}, in ${store.dir}`)),
  ]);
  if (problem) process.exitCode = EXIT.finding;
}

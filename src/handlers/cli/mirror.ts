import { requireSetUp } from "../../runtime/jobs/status.js";
import { MIRROR_SETTINGS, mirrorStatus } from "../../runtime/mirror/status.js";
import { Mirror } from "../../runtime/mirror/sync.js";
import { describeMirror } from "../health/jobs.js";
import { row, rowsOf } from "./health.js";
import { type Handler, report } from "./terminal.js";

export const mirror: Handler<"mirror"> = async ({ config, store }, options) => {
  requireSetUp(config, MIRROR_SETTINGS);
  const { writes, saved, problem } = await new Mirror(config, store).sync(options);
  const status = mirrorStatus(config, (await store.view()).count);
  if (problem && problem.kind !== status.problem?.kind) status.problem = problem;
  report(options, { ok: !problem, ...status, writes, saved }, [
    ...rowsOf({ check: "mirror", ...describeMirror(status) }),
    row("Doc", status.url ?? ""),
    ...saved.map((name) => row("Saved", `${name}, in ${store.dir}`)),
  ]);
};

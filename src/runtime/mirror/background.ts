import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { MIRROR_TIMING } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { BackgroundJob } from "../jobs/background-job.js";
import { JobFailure } from "../jobs/status.js";
import type { Store } from "../store/store.js";
import { needsOwner } from "./problems.js";
import { MIRROR_SETTINGS, mirrorStatus } from "./status.js";
import type { Mirror } from "./sync.js";

/** Keeps the Doc level with the log, and looks for hand edits now and then. */
export function startMirror(config: Config, store: Store, log: Logger): BackgroundJob {
  const timing = MIRROR_TIMING;
  let mirror: Mirror | undefined;
  let synced: { position: string; at: number } | undefined;
  let failedAt = "";
  /** Differs whenever any process has changed the log. */
  const logPosition = (): Promise<string> =>
    store.read(({ generation, count }) => `${generation}:${count}`);

  async function step(signal: AbortSignal): Promise<void> {
    let position = await logPosition();
    if (synced?.position === position && performance.now() < synced.at + timing.pollDoc) return;
    // A burst of notes goes as one write, so wait until the log is quiet.
    const deadline = performance.now() + timing.burst;
    let before = synced?.position ?? position;
    while (before !== position && performance.now() < deadline) {
      await sleep(timing.quiet, undefined, { signal });
      before = position;
      position = await logPosition();
    }
    mirror ??= new (await import("./sync.js")).Mirror(config, store, { signal });
    const { writes, saved, problem } = await mirror.sync();
    if (saved.length > 0) log.warn({ saved }, "Saved text from the Doc that the log lacks");
    synced = problem ? undefined : { position, at: performance.now() };
    if (problem) {
      failedAt = new Date().toISOString();
      const wait = needsOwner(problem) ? timing.lastingRetry : 0;
      throw new JobFailure({ ...problem, notBefore: new Date(Date.now() + wait).toISOString() });
    }
    if (writes > 0) log.info({ writes }, "The Doc is up to date");
  }

  const isMended = (): boolean => (mirrorStatus(config, 0).lastSuccess ?? "") > failedAt;
  return new BackgroundJob({ config, log, store }, { ...MIRROR_SETTINGS, timing, step, isMended });
}

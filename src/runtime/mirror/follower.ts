import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { MIRROR_TIMING } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { describeForLog } from "../errors.js";
import type { Store } from "../store/store.js";
import type { SyncReport } from "./mirror.js";
import type { MirrorProblem } from "./problems.js";
import { mirrorSetUp, mirrorStatus, whyOff } from "./status.js";

/** Keeps the Doc level with the log for as long as the server runs. No request waits for it. */
export class Follower {
  private readonly closing = new AbortController();
  private running?: Promise<void>;
  private nudge?: () => void;
  private failures = 0;
  private lastProblem?: MirrorProblem;

  constructor(
    private readonly config: Config,
    private readonly store: Store,
    private readonly log: Logger,
    private readonly timing = MIRROR_TIMING,
  ) {}

  start(): void {
    const setUp = mirrorSetUp(this.config);
    if (setUp.missing.length > 0) this.log.warn(whyOff(setUp));
    if (!setUp.configured) return;
    this.store.onAppend(() => this.nudge?.());
    this.running = this.follow().catch((error: unknown) => this.logUnexpected(error));
  }

  /** Abandons any call to Google. The next start sends what is left. */
  async close(): Promise<void> {
    this.closing.abort();
    this.nudge?.();
    await this.running;
  }

  private async follow(): Promise<void> {
    const { Mirror } = await import("./mirror.js");
    const mirror = new Mirror(this.config, this.store, this.timing, this.closing.signal);
    while (!this.closing.signal.aborted) {
      try {
        const position = await this.position();
        const report = await mirror.sync();
        this.logReport(report);
        await (report.problem ? this.backOff(report.problem) : this.awaitNotes(position));
      } catch (error) {
        this.logUnexpected(error);
        await this.pause(this.timing.longestRetry);
      }
    }
  }

  /** Differs whenever the log has changed, by any process. A sync reports an unreadable one. */
  private position(): Promise<string> {
    return this.store.read(({ generation, count }) => `${generation}:${count}`).catch(() => "");
  }

  /** Returns when a burst of notes is over, or when it is time to look for hand edits. */
  private async awaitNotes(mirrored: string): Promise<void> {
    const { pollDoc, burst, quiet } = this.timing;
    await this.until(pollDoc, async () => (await this.position()) !== mirrored);
    const deadline = performance.now() + burst;
    for (let before = mirrored; performance.now() < deadline; await this.pause(quiet)) {
      const now = await this.position();
      if (now === before) return;
      before = now;
    }
  }

  private async backOff({ isPassing }: MirrorProblem): Promise<void> {
    const { firstRetry, longestRetry, lastingRetry } = this.timing;
    const delay = Math.min(firstRetry * 2 ** (this.failures - 1), longestRetry);
    if (isPassing) return this.pause(delay + Math.random() * firstRetry);
    // A successful `apocrypha mirror` clears the recorded problem, and so ends the long wait.
    const isRecorded = (): boolean => mirrorStatus(this.config, 0).problem !== null;
    const wasRecorded = isRecorded();
    await this.until(lastingRetry, () => wasRecorded && !isRecorded());
  }

  private async until(atMost: number, isDone: () => boolean | Promise<boolean>): Promise<void> {
    const deadline = performance.now() + atMost;
    while (performance.now() < deadline) {
      const woken = new AbortController();
      this.nudge = () => woken.abort();
      if (await isDone()) return;
      this.closing.signal.throwIfAborted();
      await sleep(this.timing.pollLog, undefined, { signal: woken.signal }).catch(() => undefined);
    }
  }

  private pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.closing.signal });
  }

  /** A problem is logged when it starts and when it ends, not at every retry. */
  private logReport({ problem, saved, writes }: SyncReport): void {
    if (saved.length > 0) this.log.warn({ saved }, "Saved text from the Doc that the log lacks");
    if (problem && problem.kind !== this.lastProblem?.kind) {
      this.log[problem.isPassing ? "warn" : "error"]({ mirror: problem.kind }, problem.message);
    } else if (!problem && (writes > 0 || this.lastProblem)) {
      this.log.info({ writes }, "The Doc is up to date");
    }
    this.failures = problem ? this.failures + 1 : 0;
    this.lastProblem = problem;
  }

  private logUnexpected(error: unknown): void {
    if (this.closing.signal.aborted) return;
    this.log.error({ error: describeForLog(error) }, "The mirror failed unexpectedly");
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Retry } from "../../../schema/jobs.js";
import { asDiskRefusal, describeForLog, Refusal } from "../errors.js";
import { type JobProblem, problemOf } from "./problem.js";
import type { JobStatus } from "./set-up.js";
import { isAhead, type RetryTiming, withRetry } from "./timing.js";

export interface Work {
  /** For the log. */
  name: string;
  setUp: JobStatus;
  timing: RetryTiming & { poll: number };
  /** Does whatever is due, or throws. It runs at every nudge and poll, so it must idle cheaply. */
  step: (signal: AbortSignal) => Promise<void>;
  /** Whether another process has succeeded since the last step, which ends the wait for a retry. */
  isMended?: () => boolean;
}

const UNEXPECTED = { kind: "bug", message: "It failed unexpectedly.", remedy: "Please report it." };

/** Runs work for as long as the server does, if it is set up. No request waits for it. */
export class BackgroundJob {
  private failure?: JobProblem & Retry;
  private readonly closing = new AbortController();
  private woken = new AbortController();
  private readonly running?: Promise<void>;

  constructor(
    private readonly work: Work,
    private readonly log: Logger,
  ) {
    if (work.setUp.problem) this.logProblem(work.setUp.problem);
    if (work.setUp.configured) this.running = this.run();
  }

  get isStalled(): boolean {
    return this.failure !== undefined || this.closing.signal.aborted;
  }

  nudge(): void {
    // Without a reason, every note would pay for an exception and its stack.
    this.woken.abort("nudged");
  }

  /** Abandons the call in hand. The next start does what is left. */
  async close(): Promise<void> {
    this.closing.abort();
    this.nudge();
    await this.running;
  }

  private async run(): Promise<void> {
    const { step, isMended, timing, name } = this.work;
    while (!this.closing.signal.aborted) {
      const { signal } = (this.woken = new AbortController());
      try {
        if (!isAhead(this.failure?.retryAt) || isMended?.()) {
          await step(this.closing.signal);
          if (this.failure) this.log.info({ job: name }, "It works again");
          this.failure = undefined;
        }
      } catch (error) {
        if (!this.closing.signal.aborted) this.backOff(asDiskRefusal(error));
      }
      await sleep(timing.poll, undefined, { signal }).catch(() => undefined);
    }
  }

  /** A problem is logged when it starts, and not at every retry. */
  private backOff(error: unknown): void {
    const isKnown = error instanceof Refusal;
    const problem = isKnown ? problemOf(error) : UNEXPECTED;
    if (problem.kind !== this.failure?.kind) {
      this.logProblem(problem, isKnown ? undefined : describeForLog(error));
    }
    this.failure = withRetry(problem, this.failure, this.work.timing);
  }

  private logProblem({ kind, message, remedy }: JobProblem, error?: object): void {
    this.log.warn({ job: this.work.name, kind, error }, `${message} ${remedy}`);
  }
}

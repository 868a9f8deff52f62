import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Retry } from "../../../schema/jobs.js";
import { asDiskRefusal, describeForLog, Refusal } from "../errors.js";
import type { Services } from "../services.js";
import { type JobProblem, type JobSettings, problemOf, setUpOf } from "./status.js";
import { isAhead, type RetryTiming, withRetry } from "./timing.js";

interface Work extends JobSettings {
  timing: RetryTiming & { poll: number };
  /** Does whatever is due, or throws. It runs at every note and poll, so it must idle cheaply. */
  step: (signal: AbortSignal) => Promise<unknown>;
  /** Whether another process has succeeded since the last step, which ends the wait for a retry. */
  isMended?: () => boolean;
}

type Logged = JobProblem & { error?: object };

function problemOrBug(error: unknown): Logged {
  if (asDiskRefusal(error) instanceof Refusal) return problemOf(error);
  return {
    kind: "bug",
    message: "It failed unexpectedly.",
    remedy: "Please report it.",
    error: describeForLog(error),
  };
}

/** A problem is logged when it starts and when it ends, and not at every retry. */
export function logChange(log: Logger, job: string, lastKind?: string, problem?: Logged): void {
  if (problem?.kind === lastKind) return;
  if (!problem) return log.info({ job }, "It works again");
  const { kind, error, message, remedy } = problem;
  log.warn({ job, kind, error }, `${message} ${remedy}`);
}

/** Runs work for as long as the server does, if it is set up. No request waits for it. */
export class BackgroundJob {
  private failure?: JobProblem & Retry;
  private readonly closing = new AbortController();
  private woken = new AbortController();
  private readonly running?: Promise<void>;

  constructor(
    private readonly services: Pick<Services, "config" | "log" | "store">,
    private readonly work: Work,
  ) {
    services.store.onAppend(() => this.nudge());
    const { configured, problem } = setUpOf(services.config, work);
    if (problem) this.record(problem);
    if (configured) this.running = this.run();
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
    const { step, isMended, timing } = this.work;
    while (!this.closing.signal.aborted) {
      const { signal } = (this.woken = new AbortController());
      try {
        if (!isAhead(this.failure?.retryAt) || isMended?.()) {
          await step(this.closing.signal);
          this.record(undefined);
        }
      } catch (error) {
        this.record(problemOrBug(error));
      }
      await sleep(timing.poll, undefined, { signal }).catch(() => undefined);
    }
  }

  private record(problem: Logged | undefined): void {
    if (this.closing.signal.aborted) return;
    logChange(this.services.log, this.work.name, this.failure?.kind, problem);
    this.failure = problem && withRetry(problem, this.failure, this.work.timing);
  }
}

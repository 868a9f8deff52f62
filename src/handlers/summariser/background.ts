import { setTimeout as sleep } from "node:timers/promises";
import { MODEL_TIMING } from "../../../schema/model.js";
import { asDiskRefusal, describeForLog, Refusal } from "../../runtime/errors.js";
import { hasModel, missingSettings } from "../../runtime/model/set-up.js";
import type { Services } from "../../runtime/services.js";
import { whyNoModel } from "./status.js";
import { Summariser } from "./summariser.js";

/** Keeps the tree level with the log for as long as the server runs. No note waits for it. */
export class BackgroundSummariser {
  private hasFailed = false;
  private isOverdue = false;
  private readonly closing = new AbortController();
  private woken = new AbortController();
  private running?: Promise<void>;

  constructor(private readonly services: Services) {}

  /** For a cause of which the state file cannot tell. */
  get isStalled(): boolean {
    return this.hasFailed || this.isOverdue || this.closing.signal.aborted;
  }

  start(): void {
    const { config, log, store } = this.services;
    if (missingSettings(config).length > 0) log.warn(whyNoModel(config));
    if (!hasModel(config)) return;
    this.services.summariser = this;
    store.onAppend(() => this.nudge());
    this.running = this.run();
  }

  nudge(): void {
    this.woken.abort();
  }

  /** The request in hand may hang for minutes, so nobody else waits for it. */
  waitedInVain(): void {
    this.isOverdue = true;
  }

  /** Abandons the request in hand. The next start asks again. */
  async close(): Promise<void> {
    this.closing.abort();
    this.nudge();
    await this.running;
  }

  private async run(): Promise<void> {
    const summariser = new Summariser(this.services, this.closing.signal);
    while (!this.closing.signal.aborted) {
      this.woken = new AbortController();
      try {
        const step = await summariser.step();
        this.hasFailed = false;
        if (step !== "busy") this.isOverdue = false;
        if (step === "worked") continue;
      } catch (error) {
        this.noteFailure(asDiskRefusal(error));
      }
      const { signal } = this.woken;
      await sleep(MODEL_TIMING.poll, undefined, { signal }).catch(() => undefined);
    }
  }

  private noteFailure(error: unknown): void {
    if (this.hasFailed || this.closing.signal.aborted) return;
    this.hasFailed = true;
    const cause = error instanceof Refusal ? error.message : describeForLog(error);
    this.services.log.error({ error: cause }, "The model's work has stopped");
  }
}

import { createRequire } from "node:module";
import { Tinypool } from "tinypool";
import { LIMITS } from "../../../schema/limits.js";
import { DiskRefusal, Refusal } from "../errors.js";
import type { View } from "../store/view.js";
import type { Pattern } from "./pattern.js";
import type { Outcome, RecallJob } from "./worker.js";

const IDLE_MILLISECONDS = 30_000;

/** Runs patterns over the log on other threads, so that a slow one delays nothing else. */
export class Recaller {
  private pool?: Tinypool;

  constructor(private readonly dir: string) {}

  /** The id of every match, oldest first. */
  async find(view: View, pattern: Pattern): Promise<Uint32Array> {
    const { count, damaged } = view;
    const timeout =
      LIMITS.recallMilliseconds * (1 + Math.floor(count / LIMITS.recallMemoriesPerDeadline));
    this.pool ??= new Tinypool({
      filename: createRequire(import.meta.url).resolve("#recall-worker"),
      minThreads: 1,
      maxThreads: LIMITS.recallThreads,
      idleTimeout: IDLE_MILLISECONDS,
      // A scan makes only short-lived strings, so a small nursery costs no time and saves memory.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    if (this.pool.queueSize >= LIMITS.waitingCalls) {
      throw new Refusal("Too many recalls are waiting. Try again in a moment.");
    }
    const withdrawn = [...view.standings.withdrawn];
    const unreadable = view.standings.unreadable();
    const scan = { count, damaged, unreadable, withdrawn, pattern };
    const job: RecallJob = { dir: this.dir, timeout, scan };
    const outcome = (await this.pool.run(job)) as Outcome;
    if (outcome === "stopped") {
      throw new Refusal(
        `The pattern ran past ${timeout / 1000} s and was stopped. Simplify it: avoid nested repeats such as (a+)+ and chains of .*, or use apocrypha_search.`,
      );
    }
    if ("diskProblem" in outcome) throw new DiskRefusal(outcome.diskProblem);
    return outcome.ids;
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }
}

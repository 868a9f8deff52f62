import { setTimeout as sleep } from "node:timers/promises";
import { WRITERS } from "../../../schema/files.js";
import { Refusal } from "../errors.js";
import type { Store } from "../store/store.js";
import type { OnProgress } from "../progress.js";
import type { Entry } from "./entries.js";
import type { Plan } from "./plan.js";
import type { Findings } from "./reading.js";

/** Longer than the lock's polling interval, so that a waiting writer gets its turn. */
const PAUSE_MILLISECONDS = 10;

/** Ids may have grown since the rehearsal, and a text with them. */
const STOP_AT_A_PROBLEM: Findings = {
  warn() {},
  problem(line, message) {
    throw new Refusal(`Line ${line}: ${message}.`);
  },
};

function writeBatch(store: Store, plan: Plan, batch: Entry[]): Promise<number> {
  return store.write(async (transaction) => {
    if (transaction.view.generation !== plan.view.generation) {
      throw new Refusal("Another program rewrote the log.");
    }
    const drafts = plan.take(batch, transaction.view, STOP_AT_A_PROBLEM);
    if (drafts.length > 0) {
      await transaction.append(drafts, WRITERS.import, { allOrNone: plan.hasWithdrawals });
    }
    // A withdrawal takes the summaries above its memory with it.
    await transaction.tidy();
    return drafts.length;
  });
}

/** Appends what is missing, with one sync for each batch, and gives how many that was. */
export async function writeMissing(
  store: Store,
  plan: Plan,
  onProgress?: OnProgress,
): Promise<number> {
  const total = plan.missing.length;
  let [added, done] = [0, 0];
  try {
    // An import that was killed may have left its last batch readable but not synced.
    if (plan.view.count > 0) await store.write((transaction) => transaction.syncLog());
    for (const batch of plan.batches()) {
      if (done > 0) await sleep(PAUSE_MILLISECONDS);
      added += await writeBatch(store, plan, batch);
      done += batch.length;
      onProgress?.(done, total);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      `${error.message} The import stopped after ${added} of ${total} memories; running it again adds the rest.`,
    );
  }
  return added;
}

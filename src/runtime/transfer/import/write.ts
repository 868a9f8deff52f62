import { setTimeout as sleep } from "node:timers/promises";
import { WRITERS } from "../../../../schema/files.js";
import { CHUNK_RECORDS } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../../memory/store.js";
import type { OnProgress } from "../../progress.js";
import type { Entry } from "./entries.js";
import { Findings } from "./findings.js";
import type { Plan } from "./plan.js";

/** Longer than the lock's polling interval, so that a waiting writer gets its turn. */
const PAUSE_MILLISECONDS = 10;

function writeBatch(store: Store, plan: Plan, batch: Entry[]): Promise<number> {
  return store.write(async (transaction) => {
    if (transaction.view.generation !== plan.view.generation) {
      throw new Refusal("Another program rewrote the log.");
    }
    // Ids may have grown since the rehearsal, and a text with them.
    const findings = new Findings();
    const drafts = plan.take(batch, transaction.view, findings);
    const [problem] = findings.problems;
    if (problem) throw new Refusal(`Line ${problem.line}: ${problem.message}.`);
    if (drafts.length > 0) await transaction.append(drafts, WRITERS.import);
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
  let added = 0;
  try {
    // An import that was killed may have left its last batch readable but not synced.
    if (plan.view.count > 0) await store.write((transaction) => transaction.syncLog());
    for (let from = 0; from < total; from += CHUNK_RECORDS) {
      if (from > 0) await sleep(PAUSE_MILLISECONDS);
      const batch = plan.missing.slice(from, from + CHUNK_RECORDS);
      added += await writeBatch(store, plan, batch);
      onProgress?.(from + batch.length, total);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      `${error.message} The import stopped after ${added} of ${total} memories; running it again adds the rest.`,
    );
  }
  return added;
}

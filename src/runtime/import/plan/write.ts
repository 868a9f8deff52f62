import { setTimeout as sleep } from "node:timers/promises";
import { WRITERS } from "../../../../schema/files.js";
import { LIMITS } from "../../../../schema/limits.js";
import { CHUNK_RECORDS } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import type { OnProgress } from "../../progress.js";
import type { Store } from "../../store/store.js";
import type { Entry } from "../entries.js";
import { isBookkeepingEntry, type Plan } from "./plan.js";

/** Longer than the lock's polling interval, so that a waiting writer gets its turn. */
const PAUSE_MILLISECONDS = 10;

/** No batch parts a text from its withdrawal, so that nobody sees the text meanwhile. */
function* batchesOf(plan: Plan): Generator<Entry[]> {
  const first = plan.missing.findIndex((entry) => plan.isWithdrawn(entry));
  const last = first < 0 ? -1 : plan.missing.findLastIndex(isBookkeepingEntry);
  for (let from = 0, to = 0; from < plan.missing.length; from = to) {
    to = from + CHUNK_RECORDS;
    if (first < to && to <= last) to = last + 1;
    yield plan.missing.slice(from, to);
  }
}

function writeBatch(store: Store, plan: Plan, batch: Entry[]): Promise<number> {
  return store.write(async (transaction) => {
    const drafts = plan.take(batch, transaction.view);
    const long = drafts.find(({ text }) => Buffer.byteLength(text) > LIMITS.textBytes);
    if (long) throw new Refusal(`Line ${long.entry.row.line} is too long with its new ids.`);
    const options = { allOrNone: plan.withdrawn.size > 0 };
    if (drafts.length > 0) await transaction.append(drafts, WRITERS.import, options);
    // A withdrawal takes the summaries above its memory with it.
    await transaction.tidy();
    return drafts.length;
  });
}

/** Appends what is missing, with one sync for each batch, and gives how many that was. */
export async function write(store: Store, plan: Plan, onProgress?: OnProgress): Promise<number> {
  const total = plan.missing.length;
  let [added, done] = [0, 0];
  try {
    // An import that was killed may have left its last batch readable but not synced.
    if (plan.view.count > 0) await store.write((transaction) => transaction.syncLog());
    for (const batch of batchesOf(plan)) {
      if (done > 0) await sleep(PAUSE_MILLISECONDS);
      added += await writeBatch(store, plan, batch);
      done += batch.length;
      onProgress?.(done, total);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const advice = `The import stopped after ${added} of ${total} memories; running it again adds the rest.`;
    throw new Refusal(`${error.message} ${advice}`, error.command);
  }
  return added;
}

import { setTimeout as sleep } from "node:timers/promises";
import { WRITERS } from "../../../../schema/files.js";
import { type MemoryRecord, memoryCodec } from "../../../generated/records.js";
import { CHUNK_RECORDS } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../../memory/store.js";
import { setTailAside, type Tail } from "../../memory/tails.js";
import type { View } from "../../memory/view.js";
import { pad } from "../../wire.js";
import type { OnProgress } from "../../progress.js";
import type { Entry } from "./entries.js";
import type { Plan } from "./plan.js";
import type { Findings } from "./rows.js";

/** Longer than the lock's polling interval, so that a waiting writer gets its turn. */
const PAUSE_MILLISECONDS = 10;

/** The log's bare tail, if it is the start of the record that this import writes next. */
export function ownTail(view: View, plan: Plan, next: MemoryRecord | undefined): Tail | undefined {
  const tail = view.tails.find(({ verdict }) => verdict === "bare");
  if (view.fault?.kind !== "bareTail" || !tail || tail.position !== next?.id) return undefined;
  // An undated line got the date of the day when it was cut off.
  const cut = memoryCodec.decode(pad(tail.bytes, memoryCodec.width));
  const date = plan.missing[0]?.isDated ? next.date : (cut?.date ?? next.date);
  const record = memoryCodec.encode({ ...next, date });
  return record.subarray(0, tail.bytes.length).equals(tail.bytes) ? tail : undefined;
}

export function clearOwnTail(store: Store, plan: Plan, next?: MemoryRecord): Promise<void> {
  return store.exclusive(async ({ view }) => {
    const tail = ownTail(view, plan, next);
    if (tail) await setTailAside(store.dir, tail);
  });
}

function writeBatch(store: Store, plan: Plan, batch: Entry[], findings: Findings): Promise<number> {
  return store.write(async (transaction) => {
    if (transaction.view.generation !== plan.view.generation) {
      throw new Refusal("Another program rewrote the log.");
    }
    const records = plan.take(batch, transaction.view, findings);
    const [problem] = findings.problems;
    if (problem) throw new Refusal(`Line ${problem.line}: ${problem.message}.`);
    if (records.length > 0) await transaction.append(records, WRITERS.import);
    return records.length;
  });
}

/** Appends what is missing, with one sync for each batch, and gives how many that was. */
export async function writeMissing(
  store: Store,
  plan: Plan,
  findings: Findings,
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
      added += await writeBatch(store, plan, batch, findings);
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

import { LIMITS } from "../../../schema/limits.js";
import { FIXED_WORDS } from "../../../schema/markers.js";
import type { Services } from "../../runtime/services.js";
import { putTogetherForIds } from "../../runtime/store/log/memory.js";
import type { Transaction } from "../../runtime/store/transaction.js";
import type { View } from "../../runtime/store/view.js";
import {
  appendRecords,
  type Changed,
  checkIds,
  type IdProblem,
  writeBookkeeping,
} from "./bookkeeping.js";

export interface Withdrawal extends Changed {
  /** Earlier versions that are current again, since all their later ones are now withdrawn. */
  revived: number[];
  /** Other memories that may hold the same detail. */
  repeating: number[];
}

export type Withdrawn = Withdrawal | IdProblem;

export type Restored = Changed | IdProblem | { kind: "erased"; id: number };

/** Look-alikes are sought for this many of the memories, as each takes a search. */
const SEARCHED = 10;

/** Restatements go with the memories that are named. */
function change(
  transaction: Transaction,
  marker: "withdraws" | "restores",
  named: number[],
  writer: string,
): Promise<Changed> {
  const { standings } = transaction.view;
  const [withdraws, { withdrawn }] = [marker === "withdraws", standings];
  const open = [...new Set(named)].filter((id) => withdrawn.has(id) !== withdraws);
  const texts = putTogetherForIds(marker, open, { words: withdraws ? FIXED_WORDS.withdrawal : "" });
  const ids = open.flatMap((id) => standings.restatements(id));
  return appendRecords(transaction, writer, texts, ids);
}

/** Call before the withdrawal is written: afterwards the view no longer gives their words. */
async function findLookalikes({ store, searchIndex }: Services, ids: number[]): Promise<number[]> {
  const [view, texts] = await store.read((now) => {
    const known = ids.filter((id) => id < now.count).slice(0, SEARCHED);
    return [now, known.map((id) => now.memory(id).words).filter(Boolean)] as const;
  });
  // If the search thread fails, withdraw anyway and list no look-alikes.
  const found = texts.map((words) => searchIndex.repeating(view, words).catch(() => []));
  return (await Promise.all(found)).flat();
}

function revivedBy({ standings }: View, withdrawn: number[]): number[] {
  const found = new Set(withdrawn);
  for (const id of found) {
    if (standings.standingOf(id) !== "withdrawn") continue;
    for (const earlier of standings.directlyReplaced(id)) found.add(earlier);
  }
  return [...found].filter((id) => standings.isCurrent(id) && standings.isCorrectionWithdrawn(id));
}

export async function withdrawMemories(
  services: Services,
  writer: string,
  ids: number[],
): Promise<Withdrawn> {
  const lookalikes = await findLookalikes(services, ids);
  return writeBookkeeping(services, async (transaction): Promise<Withdrawn> => {
    const problem = checkIds(transaction.view, ids);
    if (problem) return problem;
    const changed = await change(transaction, "withdraws", ids, writer);
    const { standings } = transaction.view;
    const revived = revivedBy(transaction.view, changed.ids);
    const versions = changed.ids.flatMap((id) => [
      ...standings.directlyReplaced(id),
      ...standings.directReplacers(id),
    ]);
    const repeating = [...new Set([...versions, ...lookalikes])]
      .filter((id) => ["current", "replaced"].includes(standings.standingOf(id)))
      .filter((id) => !revived.includes(id));
    return { ...changed, revived, repeating: repeating.slice(0, LIMITS.repeatingMemories) };
  });
}

/** For the owner alone: no tool reaches this. */
export function restoreMemories(
  services: Services,
  writer: string,
  ids: number[],
): Promise<Restored> {
  return writeBookkeeping(services, async (transaction): Promise<Restored> => {
    const { view } = transaction;
    const problem = checkIds(view, ids);
    if (problem) return problem;
    const id = ids.find((one) => view.originals(one, 1)[0]?.words === FIXED_WORDS.erased);
    if (id !== undefined) return { kind: "erased", id };
    return change(transaction, "restores", ids, writer);
  });
}

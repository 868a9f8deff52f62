// Labelling, withdrawing and restoring: each names stored memories in records of its own.
import { LIMITS } from "../../../schema/limits.js";
import { FIXED_WORDS } from "../../../schema/markers.js";
import type { ToolInput } from "../../../schema/tools.js";
import { NONE } from "../../../schema/topics.js";
import { isFindable } from "../../runtime/search/hits.js";
import type { Services } from "../../runtime/services.js";
import { putTogetherForIds } from "../../runtime/store/log/memory.js";
import type { Transaction } from "../../runtime/store/transaction.js";
import type { View } from "../../runtime/store/view.js";

export type NoSuchMemory = { kind: "noSuchMemory"; id: number; count: number };
export type IdProblem = NoSuchMemory | { kind: "bookkeeping"; id: number };

interface Changed {
  kind: "done";
  /** The id of the first record that was appended. Absent if all was as asked already. */
  record?: number;
  /** The memories that it changed, oldest first. */
  ids: number[];
}

interface Withdrawal extends Changed {
  /** Earlier versions that are current again, since all their later ones are now withdrawn. */
  revived: number[];
  /** Other memories that may hold the same detail. */
  repeating: number[];
}

/** Look-alikes are sought for this many of the memories, as each takes a search. */
const SEARCHED = 10;

/** To a limited client, a memory of another topic is one that does not exist. */
export function findMissing({ count, standings }: View, ids: number[]): NoSuchMemory | undefined {
  const id = ids.find((one) => one >= count || standings.isHidden(one));
  return id === undefined ? undefined : { kind: "noSuchMemory", id, count };
}

/** Runs `change` under the lock, if each of the ids names a fact. */
async function changeMemories<Result>(
  { store }: Services,
  ids: number[],
  change: (transaction: Transaction, view: View) => Promise<Result>,
): Promise<Result | IdProblem> {
  const result = await store.write(async (transaction): Promise<Result | IdProblem> => {
    const { view } = transaction;
    const missing = findMissing(view, ids);
    if (missing) return missing;
    const id = ids.find((one) => view.standings.standingOf(one) === "bookkeeping");
    return id === undefined ? change(transaction, view) : { kind: "bookkeeping", id };
  });
  // The record is the change, so the call has succeeded. What follows from it is a chore, which a
  // full disk only puts off.
  await store.view();
  return result;
}

async function append(
  transaction: Transaction,
  writer: string,
  texts: string[],
  ids: number[],
): Promise<Changed> {
  if (texts.length === 0) {
    // The call that did it before may have died before its sync.
    await transaction.syncLog();
    return { kind: "done", ids: [] };
  }
  const drafts = texts.map((text) => ({ date: transaction.view.today, text }));
  const record = await transaction.append(drafts, writer, { allOrNone: true });
  return { kind: "done", record, ids: [...new Set(ids)].sort((one, other) => one - other) };
}

/** Sets a topic, `past` or both on stored memories. Those that have them already cost no record. */
export function labelMemories(
  services: Services,
  writer: string,
  ids: number[],
  { topic, past }: Omit<ToolInput<"label">, "ids">,
): Promise<Changed | IdProblem> {
  return changeMemories(services, ids, (transaction, { standings }) => {
    const differs = (id: number): boolean =>
      (topic !== undefined && topic !== (standings.topicOf(id) ?? NONE)) ||
      (past !== undefined && past !== standings.isPast(id));
    const open = [...new Set(ids)].filter(differs);
    const markers = { topic, past, notpast: past === false };
    const texts = putTogetherForIds("labels", open, { markers, words: "" });
    return append(transaction, writer, texts, open);
  });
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

/** Restatements go with the memories that are named. */
export async function withdrawMemories(
  services: Services,
  writer: string,
  ids: number[],
): Promise<Withdrawal | IdProblem> {
  const lookalikes = await findLookalikes(services, ids);
  return changeMemories(services, ids, async (transaction, { standings: before }) => {
    const open = [...new Set(ids)].filter((id) => before.standingOf(id) !== "withdrawn");
    const texts = putTogetherForIds("withdraws", open, { words: FIXED_WORDS.withdrawal });
    const restated = open.flatMap((id) => before.restatements(id));
    const changed = await append(transaction, writer, texts, restated);
    const { view } = transaction;
    const revived = revivedBy(view, changed.ids);
    const versions = changed.ids.flatMap((id) => [
      ...view.standings.directlyReplaced(id),
      ...view.standings.directReplacers(id),
    ]);
    const alike = [...new Set([...versions, ...lookalikes])];
    const repeating = alike.filter((id) => isFindable(view, id) && !revived.includes(id));
    return { ...changed, revived, repeating: repeating.slice(0, LIMITS.repeatingMemories) };
  });
}

/** Their restatements come back too. For the owner alone: no tool reaches this. */
export function restoreMemories(
  services: Services,
  writer: string,
  ids: number[],
): Promise<Changed | IdProblem | { kind: "erased"; id: number }> {
  return changeMemories(services, ids, async (transaction, view) => {
    const erased = ids.find((id) => view.originals(id, 1)[0]?.words === FIXED_WORDS.erased);
    if (erased !== undefined) return { kind: "erased" as const, id: erased };
    const open = [...new Set(ids)].filter((id) => view.standings.standingOf(id) === "withdrawn");
    const texts = putTogetherForIds("restores", open, { words: "" });
    const restated = open.flatMap((id) => view.standings.restatements(id));
    return append(transaction, writer, texts, restated);
  });
}

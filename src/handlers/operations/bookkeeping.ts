// What withdrawing, restoring and labelling share: each names stored memories in records of its own.
import type { Services } from "../../runtime/services.js";
import type { Transaction } from "../../runtime/store/transaction.js";
import type { View } from "../../runtime/store/view.js";

export type IdProblem =
  { kind: "noSuchMemory"; id: number; count: number } | { kind: "bookkeeping"; id: number };

export interface Changed {
  kind: "done";
  /** The id of the first record that was appended. Absent if all was as asked already. */
  record?: number;
  /** The memories that it changed, oldest first. */
  ids: number[];
}

/** To a limited client, a memory of another topic is one that does not exist. */
export function findMissing(view: View, ids: number[]): number | undefined {
  return ids.find((id) => id >= view.count || view.standings.isHidden(id));
}

export function checkIds(view: View, ids: number[]): IdProblem | undefined {
  const missing = findMissing(view, ids);
  if (missing !== undefined) return { kind: "noSuchMemory", id: missing, count: view.count };
  const id = ids.find((one) => view.standings.standingOf(one) === "bookkeeping");
  return id === undefined ? undefined : { kind: "bookkeeping", id };
}

export async function appendRecords(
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

/**
 * The record is the change, so once it is in the log the call has succeeded. What follows from it
 * is a chore, which a full disk only puts off.
 */
export async function writeBookkeeping<Result>(
  { store }: Services,
  change: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  const result = await store.write(change);
  await store.view();
  return result;
}

import { LIMITS } from "../../../schema/limits.js";
import { FIXED_WORDS } from "../../../schema/markers.js";
import { putTogether } from "../../runtime/store/log/memory.js";
import type { Transaction } from "../../runtime/store/transaction.js";
import type { View } from "../../runtime/store/view.js";
import type { Services } from "../../runtime/services.js";

export type IdProblem =
  { kind: "noSuchMemory"; id: number; count: number } | { kind: "bookkeeping"; id: number };

export interface Changed {
  kind: "done";
  /** The id of the record that was appended. Absent if all was as asked already. */
  record?: number;
  /** The memories whose standing changed, restatements included. */
  ids: number[];
}

export type Withdrawn =
  /** `repeating` are other memories that may hold the same detail. */
  (Changed & { repeating: number[] }) | IdProblem;

export type Restored = Changed | IdProblem | { kind: "erased"; id: number };

function checkIds(view: View, ids: number[]): IdProblem | undefined {
  for (const id of ids) {
    if (id >= view.count) return { kind: "noSuchMemory", id, count: view.count };
    if (view.standings.standingOf(id) === "bookkeeping") return { kind: "bookkeeping", id };
  }
  return undefined;
}

/** Appends the record, if any of the ids needs it, and drops the summaries over them. */
async function change(
  transaction: Transaction,
  marker: "withdraws" | "restores",
  named: number[],
  { date, writer }: { date: string; writer: string },
): Promise<Changed> {
  const { standings } = transaction.view;
  const withdraws = marker === "withdraws";
  const open = [...new Set(named)].filter((id) => standings.withdrawn.has(id) !== withdraws);
  if (open.length === 0) {
    await transaction.syncLog();
    return { kind: "done", ids: [] };
  }
  const ids = [...new Set(open.flatMap((id) => standings.restatements(id)))];
  const words = withdraws ? FIXED_WORDS.withdrawal : "";
  const text = putTogether({ markers: { [marker]: open }, words });
  const record = await transaction.append([{ date, text }], writer);
  await transaction.tidy();
  return { kind: "done", record, ids: ids.sort((one, other) => one - other) };
}

/** Other versions of the memories, and others in like words. It must run before they are hidden. */
async function findRepeating({ store, searchIndex }: Services, ids: number[]): Promise<number[]> {
  const [view, memories] = await store.read((now) => {
    const known = ids.filter((id) => id < now.count).map((id) => now.memory(id));
    return [now, known.filter(({ standing }) => standing !== "withdrawn")] as const;
  });
  const alike = await Promise.all(
    // The withdrawal matters more than this list.
    memories.map(({ words }) => searchIndex.repeating(view, words).catch(() => [])),
  );
  const versions = memories.flatMap(({ id }) => [
    ...view.standings.directlyReplaced(id),
    ...view.standings.directReplacers(id),
  ]);
  return [...new Set([...versions, ...alike.flat()])];
}

export async function withdrawMemories(
  services: Services,
  writer: string,
  ids: number[],
): Promise<Withdrawn> {
  const others = await findRepeating(services, ids);
  return services.store.write(async (transaction) => {
    const problem = checkIds(transaction.view, ids);
    if (problem) return problem;
    const changed = await change(transaction, "withdraws", ids, { date: services.today(), writer });
    const { standings } = transaction.view;
    const repeating = others.filter((id) =>
      ["current", "replaced"].includes(standings.standingOf(id)),
    );
    return { ...changed, repeating: repeating.slice(0, LIMITS.repeatingMemories) };
  });
}

/** For the owner alone: no tool reaches this. */
export function restoreMemories(
  services: Services,
  writer: string,
  ids: number[],
): Promise<Restored> {
  return services.store.write(async (transaction): Promise<Restored> => {
    const { view } = transaction;
    const problem = checkIds(view, ids);
    if (problem) return problem;
    const id = ids.find((one) => view.originals(one, 1)[0]?.words === FIXED_WORDS.erased);
    if (id !== undefined) return { kind: "erased", id };
    return change(transaction, "restores", ids, { date: services.today(), writer });
  });
}

// Which memories a query lists, in what order, and where its page starts. Nothing is worded here.
import { setImmediate as nextTurn } from "node:timers/promises";
import { WRITERS } from "../../../../schema/files.js";
import type { MemoriesQuery } from "../../../../schema/screens/routes.js";
import { NONE } from "../../../../schema/topics.js";
import { NO_DATE } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";

/** Neighbouring memories of one day and one writer. */
export interface Run {
  start: number;
  end: number;
  day: string;
  writer: string;
}

const SEALS_PER_TURN = 4_096;

/** Who wrote when, for filtering and ordering a log of any size without reading it each time. */
export class Catalogue {
  /** Memories from `sealed` on had no seal yet, so their writer is asked again. */
  private known = { generation: -1, sealed: 0, runs: [] as Run[] };

  /** In id order. Only what was appended since the last call is read. */
  async runsOf(view: View): Promise<Run[]> {
    const { generation, sealed } = view;
    const upTo = this.known.generation === generation ? this.known.sealed : 0;
    // Copies, since another request may be using them.
    const runs = this.known.runs.filter(({ end }) => end <= upTo).map((run) => ({ ...run }));
    for (let first = runs.at(-1)?.end ?? 0; first < view.count; first += SEALS_PER_TURN) {
      const count = Math.min(SEALS_PER_TURN, view.count - first);
      const seals = view.seals(first, count);
      for (let id = first; id < first + count; id++) {
        const last = runs.at(-1);
        const stored = view.standings.dayOf(id);
        // A damaged record keeps its place beside the one before it.
        const day = stored === NO_DATE ? (last?.day ?? "") : stored;
        const writer = seals[id - first]?.writer ?? WRITERS.unknown;
        if (last?.day === day && last.writer === writer) last.end++;
        else runs.push({ start: id, end: id + 1, day, writer });
      }
      await nextTurn();
    }
    this.known = { generation, sealed, runs };
    return runs;
  }
}

export type Order = NonNullable<MemoriesQuery["order"]>;

/** A date can only be jumped to in a list that is in order of date. */
export function orderOf({ q, order, date }: MemoriesQuery): Order {
  if (order === "newest" || order === "oldest") return order;
  return q && !date ? "match" : "newest";
}

/** Imported memories may be older than those before them, so ids alone do not give the order. */
function byDate(runs: Run[]): Run[] {
  return runs.toSorted((one, other) => (one.day < other.day ? -1 : Number(one.day > other.day)));
}

/** `matches` are search's ids, best first. Without them every memory is a candidate. */
export function select(
  view: View,
  runs: Run[],
  query: MemoriesQuery,
  matches?: number[],
): number[] {
  const { month = "", writer, topic, current, withdrawn } = query;
  const { standings } = view;
  const order = orderOf(query);
  const chosen = byDate(
    runs.filter((run) => run.day.startsWith(month) && run.writer === (writer ?? run.writer)),
  );
  const matching = matches && new Set(matches);
  const passes = (id: number): boolean =>
    (!matching || matching.has(id)) &&
    (!topic || topic === (standings.topicOf(id) ?? NONE)) &&
    (!current || standings.isCurrent(id)) &&
    (!withdrawn || standings.withdrawn.has(id));
  const ids: number[] = [];
  for (const { start, end } of chosen) {
    for (let id = start; id < end; id++) if (passes(id)) ids.push(id);
  }
  if (order !== "match") return order === "newest" ? ids.reverse() : ids;
  const kept = new Set(ids);
  const ranked = (matches ?? []).filter((id) => kept.has(id));
  // The owner opens the first match to correct it, so that must not be last year's figure.
  const isCurrent = (id: number): boolean => standings.isCurrent(id);
  return [...ranked.filter(isCurrent), ...ranked.filter((id) => !isCurrent(id))];
}

/** A page is named by its first memory, so a new note shifts no page. */
export function startOf(view: View, ids: number[], query: MemoriesQuery): number {
  const { from } = query;
  const order = orderOf(query);
  const exact = from === undefined ? -1 : ids.indexOf(from);
  if (exact >= 0 || order === "match") return Math.max(0, exact);
  const date = from !== undefined && from < view.count ? view.standings.dayOf(from) : query.date;
  if (date === undefined) return 0;
  const dayOf = (id: number): string => view.standings.dayOf(id).slice(0, date.length);
  const reached =
    order === "newest"
      ? ids.findIndex((id) => dayOf(id) <= date)
      : ids.findLastIndex((id) => dayOf(id) < date) + 1;
  // Past the end, the page holds the last memory.
  return reached >= 0 && reached < ids.length ? reached : Math.max(0, ids.length - 1);
}

// Which memories a query lists, in what order, and where its page starts. Nothing is worded here.
import type { MemoriesQuery } from "../../../../schema/screens/memories.js";
import { NONE } from "../../../../schema/topics.js";
import type { View } from "../../../runtime/store/view.js";
import type { Run } from "./catalogue.js";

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

/** Ids in order. An array is one. */
export type Listing = Pick<number[], "length" | "at"> & { indexOf: (id: number) => number };

/** Every id of the runs, without spelling a million of them out for a page of 50. */
function listingOf(runs: Run[], isReversed: boolean): Listing {
  let length = 0;
  const placed = runs.map(({ start, end }) => {
    const offset = length;
    length += end - start;
    return { start, end, offset };
  });
  const turned = (position: number): number => (isReversed ? length - 1 - position : position);
  return {
    length,
    at(position) {
      const wanted = turned(position);
      const run = placed[firstWhere(placed.length, (at) => (placed[at]?.offset ?? 0) > wanted) - 1];
      return run && run.start + wanted - run.offset;
    },
    indexOf(id) {
      const run = placed.find(({ start, end }) => start <= id && id < end);
      return run ? turned(run.offset + id - run.start) : -1;
    },
  };
}

/** `matches` are search's ids, best first. Without them every memory is a candidate. */
export function select(view: View, runs: Run[], query: MemoriesQuery, matches?: number[]): Listing {
  const { month = "", writer, topic, current, withdrawn } = query;
  const { standings } = view;
  const order = orderOf(query);
  const chosen = byDate(
    runs.filter((run) => run.day.startsWith(month) && run.writer === (writer ?? run.writer)),
  );
  if (!matches && !topic && !current && !withdrawn) return listingOf(chosen, order === "newest");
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

/** The first position that `isReached` holds for, given that it holds for all after it. */
function firstWhere(length: number, isReached: (position: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (isReached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A page is named by its first memory, so a new note shifts no page. */
export function startOf(view: View, ids: Listing, query: MemoriesQuery): number {
  const { from } = query;
  const order = orderOf(query);
  const exact = from === undefined ? -1 : ids.indexOf(from);
  if (exact >= 0 || order === "match") return Math.max(0, exact);
  const date = from !== undefined && from < view.count ? view.standings.dayOf(from) : query.date;
  if (date === undefined) return 0;
  const reached = firstWhere(ids.length, (position) => {
    const noted = view.standings.dayOf(ids.at(position) as number).slice(0, date.length);
    return order === "newest" ? noted <= date : noted >= date;
  });
  return Math.max(0, Math.min(reached, ids.length - 1));
}

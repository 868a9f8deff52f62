// Turns the index's ranking into hits, by what the view knows of each memory's standing.
import { SEARCH_LIMITS } from "../../../schema/search.js";
import type { View } from "../store/view.js";
import type { Answer } from "./answerer.js";
import { isInPeriod, type Query } from "./query.js";

const NAMED_ID = /(?<!\w)#(\d{1,15})\b/g;

export interface Found {
  /** Best first. */
  ids: number[];
  /** The oldest memory that was searched. */
  first: number;
  /** No memory holds all that the query asks for. */
  isLoose: boolean;
}

/** The index may have read further than the view, and the view may know of a newer withdrawal. */
export function isFindable(view: View, id: number): boolean {
  const standing = id < view.count ? view.standings.standingOf(id) : undefined;
  return standing === "current" || standing === "replaced";
}

/** The memories that the query names as "#12", and whether it says nothing else. */
function namedIn(view: View, query: Query): { named: number[]; isAll: boolean } {
  const ids = Array.from(query.text.matchAll(NAMED_ID), ([, id]) => Number(id));
  const named = [...new Set(ids)].filter(
    (id) => isFindable(view, id) && isInPeriod(view.standings.dayOf(id), query),
  );
  return { named, isAll: !/[\p{L}\d]/u.test(query.text.replace(NAMED_ID, "")) };
}

/** Up to `limit` ids in the order of `ranked`, each replaced one behind all of its current versions. */
function currentFirst(view: View, ranked: number[], limit: number): number[] {
  const { standings } = view;
  const allowance = Math.floor(limit * SEARCH_LIMITS.replacedShare);
  const found = new Set<number>();
  const replaced: number[] = [];
  const latestSeen = new Set<number | undefined>();
  for (const id of ranked) {
    if (found.size - Math.max(0, replaced.length - allowance) >= limit) break;
    if (!isFindable(view, id)) continue;
    const latest = standings.replacedBy(id);
    // Walking a long chain again for each of its versions would take quadratic time.
    if (latest !== undefined && replaced.length >= limit && latestSeen.has(latest)) continue;
    latestSeen.add(latest);
    for (const version of [...standings.currentVersions(id), id]) found.add(version);
    if (latest !== undefined) replaced.push(id);
  }
  const crowdedOut = replaced.slice(Math.max(0, limit - (found.size - replaced.length)));
  return [...found].filter((id) => !crowdedOut.includes(id));
}

/** For a reply: the best few, with current facts ahead of what they replaced. */
export function bestHits(view: View, query: Query, answer: Answer, limit: number): Found {
  const { named, isAll } = namedIn(view, query);
  const best = currentFirst(view, answer.ids, limit);
  // Beside other words, as in "invoice #12", the number may not be an id at all.
  const lead = isAll ? [] : best.slice(0, 1);
  const ids = new Set([...lead, ...named, ...currentFirst(view, named, limit), ...best]);
  const isLoose = answer.complete.length === 0 && named.length === 0;
  return { ids: [...ids].slice(0, limit), first: answer.first, isLoose };
}

/** For the owner's page: every memory that holds all of the query or, if none does, any of it. */
export function allHits(view: View, query: Query, answer: Answer): Found {
  const { named, isAll } = namedIn(view, query);
  const exact = [...(isAll ? named : []), ...answer.complete];
  const isLoose = exact.length === 0;
  const ids = [...new Set(isLoose ? answer.ids : exact)].filter((id) => isFindable(view, id));
  return { ids, first: answer.first, isLoose };
}

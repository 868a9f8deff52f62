// Turns the index's ranking into hits, by what the view knows of each memory's standing.
import { SEARCH_LIMITS } from "../../../schema/search.js";
import type { View } from "../store/view.js";
import type { Answer } from "./answerer.js";
import { isInPeriod, type Query } from "./wording.js";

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
    (id) => isFindable(view, id) && isInPeriod(view.memory(id).date, query),
  );
  return { named, isAll: !/[\p{L}\d]/u.test(query.text.replace(NAMED_ID, "")) };
}

/** Up to `limit` ids in the order of `ranked`, each replaced one just behind its current one. */
function currentFirst(view: View, ranked: number[], limit: number): number[] {
  const heads = new Set<number>();
  const replaced: { id: number; head: number }[] = [];
  const allowance = Math.floor(limit * SEARCH_LIMITS.replacedShare);
  for (const id of ranked) {
    if (heads.size + Math.min(replaced.length, allowance) >= limit) break;
    if (!isFindable(view, id)) continue;
    const latest = view.standings.replacedBy(id) ?? id;
    const head = isFindable(view, latest) ? latest : id;
    if (isFindable(view, latest)) heads.add(head);
    if (id !== latest) replaced.push({ id, head });
  }
  const shown = replaced.slice(0, limit - heads.size);
  // One whose successor is withdrawn has none to stand behind, and comes last.
  const order = new Set([...heads, ...shown.map(({ head }) => head)]);
  const behind = (head: number): number[] =>
    shown.filter((one) => one.head === head).map(({ id }) => id);
  return [...new Set([...order].flatMap((head) => [head, ...behind(head)]))];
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

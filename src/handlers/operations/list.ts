// The current memories in the order of the list: by topic, and oldest first within each.
import { NONE, TOPICS, type Topic } from "../../../schema/topics.js";
import type { View } from "../../runtime/store/view.js";

export interface ListQuery {
  topic?: Topic | typeof NONE;
  /** Add the past ones. */
  past?: boolean;
  /** A day, month or year. */
  since?: string;
}

/** Where a memory stands in the list. */
export interface Place {
  topic: Topic | typeof NONE;
  id: number;
}

const ORDER = [...TOPICS, NONE] as const;

/** Lazily, from `start` on. */
export function* listed(view: View, query: ListQuery, start?: Place): Generator<Place> {
  const topics = start ? ORDER.slice(ORDER.indexOf(start.topic)) : ORDER;
  for (const topic of topics.filter((one) => one === (query.topic ?? one))) {
    const filter = { topic, past: query.past ? undefined : false };
    for (const id of view.present.ids(filter, "oldest", topic === start?.topic ? start.id : 0)) {
      if (view.standings.dayOf(id) >= (query.since ?? "")) yield { topic, id };
    }
  }
}

export function countListed(view: View, query: ListQuery): number {
  const { topic, past, since } = query;
  if (!since) return view.present.count({ topic, past: past ? undefined : false });
  let count = 0;
  for (const _place of listed(view, query)) count++;
  return count;
}

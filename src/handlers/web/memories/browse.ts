// The whole log: searched, filtered, ordered and paged.
import { LIMITS } from "../../../../schema/limits.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import { BLANK_DRAFT, type MemoriesQuery } from "../../../../schema/screens/routes.js";
import { TOPIC_NAMES } from "../../../../schema/topics.js";
import type { Found } from "../../../runtime/search/hits.js";
import type { View } from "../../../runtime/store/view.js";
import { buttonLink, fold, folds, hint, moreLink, notice, row, section } from "../parts/boxes.js";
import { button, checkbox, dateField, menu } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { memoryPath, pathTo } from "../parts/paths.js";
import { amount, memoriesAmount, monthName } from "../parts/words.js";
import type { Handler } from "../requests/context.js";
import { noteEditor } from "./editor.js";
import { type Order, orderOf, type Run, select, startOf } from "./listing.js";

const ORDERS: Record<Order, { name: string; steps: [string, string, string, string] }> = {
  match: { name: "Best match first", steps: ["First", "Previous", "Next", "Last"] },
  newest: { name: "Newest first", steps: ["Newest", "Newer", "Older", "Oldest"] },
  oldest: { name: "Oldest first", steps: ["Oldest", "Older", "Newer", "Newest"] },
};
const LOOSE = "No memory holds every word. These hold some of them.";
const NO_MATCH =
  "Try other words: a name, a thing, an amount or a month. Very common words are ignored.";

export function searchBox(q: string): Markup {
  return html`<div class="row search"><input type="search" name="q" value="${q}" dir="auto" maxlength="${LIMITS.queryCharacters}" aria-label="Search the memories" placeholder="Words, a month, or #12">
<button>Search</button></div>`;
}

/** The memory that a query such as `#12` names. */
export function idIn(q: string): number | undefined {
  return /^#\d+$/.test(q) ? Number(q.slice(1)) : undefined;
}

function filters(runs: Run[], query: MemoriesQuery): Markup {
  const { q, month, writer, order } = query;
  const sorted = (values: string[]): string[] => [...new Set(values)].filter(Boolean).sort();
  const months = sorted([month ?? "", ...runs.map((run) => run.day.slice(0, 7))]).reverse();
  const writers = sorted([writer ?? "", ...runs.map((run) => run.writer)]);
  const orders = (["newest", "oldest"] as const).map((one) => [one, ORDERS[one].name] as const);
  const fields = html`<div class="fields">
${menu("month", "Month", [["", "Any"], ...months.map((one) => [one, monthName(one)] as const)], month)}
${menu("topic", "Topic", [["", "Any"], ...Object.entries(TOPIC_NAMES)], query.topic)}
${menu("writer", "Writer", [["", "Anyone"], ...writers.map((one) => [one, one] as const)], writer)}
${menu("order", "Order", [["", q ? "Best match" : "As usual"], ...orders], order)}
${dateField("date", "Jump to")}</div>
${checkbox("current", "Current only", query.current)}${checkbox("withdrawn", "Withdrawn only", query.withdrawn)}
${row(button("Show", "primary"))}`;
  return html`<form role="search" action="${pathTo("memories")}">${searchBox(q)}${fold("Filter, order or jump to a date", fields)}</form>`;
}

function pager(query: MemoriesQuery, ids: number[], start: number): Markup | false {
  const step = PAGE_LIMITS.memoriesPerPage;
  const kept = { ...query, date: undefined, order: query.date ? orderOf(query) : query.order };
  const link = (words: string, position: number): Markup =>
    buttonLink(pathTo("memories", { ...kept, from: position > 0 && ids[position] }), words);
  const [first, back, on, last] = ORDERS[orderOf(query)].steps;
  const links = [
    ...(start > 0 ? [link(first, 0), link(back, start - step)] : []),
    ...(start + step < ids.length ? [link(on, start + step), link(last, ids.length - step)] : []),
  ];
  return links.length > 0 && html`<nav class="row" aria-label="Pages">${links}</nav>`;
}

function results(view: View, runs: Run[], query: MemoriesQuery, matches?: Found): Markup {
  const { q, month, writer, topic } = query;
  const ids = select(view, runs, query, matches?.ids);
  const start = startOf(view, ids, query);
  const shown = ids.slice(start, start + PAGE_LIMITS.memoriesPerPage);
  const total = q ? amount(ids.length, "match", "matches") : memoriesAmount(ids.length);
  const narrowed = [
    month && monthName(month),
    topic && TOPIC_NAMES[topic],
    writer && `by ${writer}`,
    query.current && "current only",
    query.withdrawn && "withdrawn only",
  ].filter(Boolean);
  const range = shown.length < ids.length ? `${start + 1}–${start + shown.length} of ` : "";
  const showAll = (q || narrowed.length > 0) && html`<a href="${pathTo("memories")}">Show all</a>`;
  const first = matches?.first ?? 0;
  const partly = `Only memories from #${first} on were searched. An assistant can reach the older ones with recall.`;
  return section(range + total, [
    hint(html`<bdi>${[ORDERS[orderOf(query)].name, ...narrowed].join(", ")}</bdi>. ${showAll}`),
    matches?.isLoose && ids.length > 0 && notice(LOOSE),
    matches && ids.length === 0 && hint(NO_MATCH),
    memoryList(view, shown),
    pager(query, ids, start),
    first > 0 && notice(partly),
  ]);
}

export const memories: Handler<"memories"> = async ({ services, catalogue }, query) => {
  const { store, searchIndex } = services;
  const named = idIn(query.q);
  if (named !== undefined && (await store.read((view) => named < view.count))) {
    return { location: memoryPath(named) };
  }
  const adding = [noteEditor(BLANK_DRAFT), moreLink(pathTo("startImport"), "Import many at once")];
  const gather = (view: View): Promise<[Run[], Found | undefined]> =>
    Promise.all([
      catalogue.runsOf(view),
      query.q ? searchIndex.all(view, { text: query.q }) : undefined,
    ]);
  return store.readAround(gather, (view, [runs, matches]) => ({
    title: "Memories",
    lead: "None is ever edited or deleted: a correction is a new one.",
    body: html`${folds(fold("Add a note", adding, view.count === 0))}
${view.count > 0 && [filters(runs, query), results(view, runs, query, matches)]}`,
  }));
};

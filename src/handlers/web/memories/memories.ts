// The whole history: searched, filtered, ordered and paged.
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { MemoriesQuery } from "../../../../schema/screens/memories.js";
import type { View } from "../../../runtime/store/view.js";
import { notice } from "../parts/boxes.js";
import { menu } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { memoryList } from "../parts/lists.js";
import { memoryPath, pathTo } from "../parts/paths.js";
import { amount, memoriesAmount, monthName } from "../parts/words.js";
import type { PageContext, Reply, Screen } from "../requests/context.js";
import type { Run } from "./catalogue.js";
import { BLANK_DRAFT, noteEditor } from "./editor.js";
import { type Listing, type Order, orderOf, select, startOf } from "./listing.js";
import { idIn, searchBox } from "./search-box.js";

interface Matches {
  ids: number[];
  first: number;
  isLoose?: boolean;
}

const ORDERS: Record<Order, { name: string; steps: [string, string, string, string] }> = {
  match: { name: "Best match first", steps: ["First", "Previous", "Next", "Last"] },
  newest: { name: "Newest first", steps: ["Newest", "Newer", "Older", "Oldest"] },
  oldest: { name: "Oldest first", steps: ["Oldest", "Older", "Newer", "Newest"] },
};

function filters(runs: Run[], query: MemoriesQuery): Markup {
  const { q, month, writer, current, order } = query;
  const choices = (values: (string | undefined)[]): string[] =>
    [...new Set(values)].filter((value): value is string => Boolean(value)).sort();
  const months = choices([month, ...runs.map((run) => run.date.slice(0, 7))]).reverse();
  const writers = choices([writer, ...runs.map((run) => run.writer)]);
  const orders: [string, string][] = [
    ["", q ? "Best match" : "As usual"],
    ["newest", ORDERS.newest.name],
    ["oldest", ORDERS.oldest.name],
  ];
  return html`<form role="search" action="${pathTo("memories")}">${searchBox(q)}
<details><summary>Filter, order or jump to a date</summary><div class="filters">
${menu("month", "Month", [["", "Any"], ...months.map((one): [string, string] => [one, monthName(one)])], month)}
${menu("writer", "Writer", [["", "Anyone"], ...writers.map((one): [string, string] => [one, one])], writer)}
${menu("order", "Order", orders, order)}
<label class="field">Jump to <input type="date" name="date" max="9999-12-31"></label>
<label class="check"><input type="checkbox" name="current"${current && html` checked`}> Current only</label>
<button class="primary">Show</button></div></details></form>`;
}

function pager(query: MemoriesQuery, ids: Listing, start: number): Markup | false {
  const step = PAGE_LIMITS.memoriesPerPage;
  const { q, month, writer, current, date } = query;
  const order = date ? orderOf(query) : query.order;
  const link = (words: string, position: number): Markup => {
    const from = position > 0 && String(ids.at(position));
    const given = Object.entries({ q, month, writer, current: current && "on", order, from });
    const kept = new URLSearchParams(
      given.filter((entry): entry is [string, string] => Boolean(entry[1])),
    );
    return html`<a class="button" href="${pathTo("memories")}${kept.size > 0 && `?${kept.toString()}`}">${words}</a>`;
  };
  const [first, back, on, last] = ORDERS[orderOf(query)].steps;
  const hasMore = start + step < ids.length;
  return (
    (start > 0 || hasMore) &&
    html`<nav class="pager" aria-label="Pages">
<span>${start > 0 && [link(first, 0), link(back, start - step)]}</span>
<span>${hasMore && [link(on, start + step), link(last, ids.length - step)]}</span>
</nav>`
  );
}

function results(
  context: PageContext,
  view: View,
  runs: Run[],
  query: MemoriesQuery,
  matches?: Matches,
): Markup {
  const { q, month, writer, current } = query;
  const ids = select(view, runs, query, matches?.ids);
  const start = startOf(view, ids, query);
  const length = Math.min(PAGE_LIMITS.memoriesPerPage, ids.length - start);
  const shown = Array.from({ length }, (_, offset) => ids.at(start + offset) as number);
  const total = q ? amount(ids.length, "match", "matches") : memoriesAmount(ids.length);
  const narrowed = [
    month && monthName(month),
    writer && `by ${writer}`,
    current && "current only",
  ].filter(Boolean);
  const range = shown.length < ids.length && `${start + 1}–${start + shown.length} of `;
  return html`<h2>${range}${total}</h2>
<p class="hint order"><bdi>${[ORDERS[orderOf(query)].name, ...narrowed].join(", ")}</bdi>. ${(q || narrowed.length > 0) && html`<a href="${pathTo("memories")}">Show all</a>`}</p>
${matches?.isLoose && ids.length > 0 && notice("No memory holds every word. These hold some of them.")}
${ids.length > 0 ? memoryList(view, shown, context) : q && html`<p class="hint">Try other words: a name, a thing, an amount or a month. Very common words are ignored.</p>`}
${pager(query, ids, start)}
${matches && matches.first > 0 && notice(`Only memories from #${matches.first} on were searched. An assistant can reach the older ones with recall.`)}`;
}

export async function memories(context: PageContext, query: MemoriesQuery): Promise<Reply> {
  const { store, searchIndex, today } = context.services;
  const named = idIn(query.q);
  if (named !== undefined && (await store.read((view) => named < view.count))) {
    return seeOther(memoryPath(named));
  }
  const show = (view: View, runs: Run[], matches?: Matches): Screen => ({
    tab: "memories",
    title: "Memories",
    lead: html`None is ever edited or deleted: a correction is a new one.`,
    body: html`<details class="card"${view.count === 0 && html` open`}><summary>Add a note</summary>${noteEditor(BLANK_DRAFT)}
<p class="more"><a href="${pathTo("startImport")}">Import many at once</a></p></details>
${view.count > 0 && html`<div class="finder">${filters(runs, query)}</div><section class="results">${results(context, view, runs, query, matches)}</section>`}`,
  });
  const catalogued = (view: View): Promise<Run[]> => context.catalogue.runsOf(view);
  if (!query.q) return store.readAround(catalogued, show);
  const runs = await catalogued(await store.view());
  const search = { text: query.q, today: today() };
  return searchIndex.matching(search, (view, found) => show(view, runs, found));
}

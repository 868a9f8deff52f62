import { LIMITS } from "../../../../schema/limits.js";
import { memoriesQuery, PAGE_LIMITS, PAGE_PATHS } from "../../../../schema/page.js";
import { StaleView, type View } from "../../../runtime/memory/view.js";
import type { Services } from "../../../runtime/services.js";
import { html, type Markup } from "../kit/html.js";
import { seeOther } from "../kit/layout.js";
import { frame } from "./frame.js";
import { idsDownFrom, memoryList } from "./lists.js";
import { noteEditor } from "./note.js";
import { parse, type Visit } from "./visit.js";
import { amount, memoriesAmount, memoryPath, notice } from "./words.js";

function logPage(view: View, from = Infinity): Markup {
  if (view.count === 0) return html`<p class="hint">There are no memories yet.</p>`;
  const step = PAGE_LIMITS.memoriesPerPage;
  const newest = Math.min(from, view.count - 1);
  const ids = idsDownFrom(newest, step);
  const link = (words: string, id?: number): Markup =>
    html`<a class="button" href="${PAGE_PATHS.memories}${id !== undefined && `?from=${id}`}">${words}</a>`;
  return html`<h2>#${newest}${newest > 0 && ` back to #${ids.at(-1)}`}</h2>
${memoryList(view, ids)}
<nav class="pager" aria-label="Pages">
<span>${newest < view.count - 1 && [link("Newest"), link("Newer", newest + step)]}</span>
<span>${newest >= step && [link("Older", newest - step), link("Oldest", step - 1)]}</span>
</nav>`;
}

async function matches(
  { store, searchIndex }: Services,
  before: View,
  text: string,
): Promise<Markup> {
  const { ids, first } = await searchIndex.search(before, { text }, LIMITS.searchHits);
  return store.read((view) => {
    if (view.generation !== before.generation) throw new StaleView();
    const found = amount(ids.length, "match", "matches");
    return html`<h2>${ids.length < LIMITS.searchHits ? found : `The best ${found}`}</h2>
${ids.length > 0 ? memoryList(view, ids) : html`<p class="hint">Try other words: a name, a thing, an amount or a month. Very common words are ignored.</p>`}
${first > 0 && notice(`Only memories from #${first} on were searched. \`apocrypha recall\` reaches the older ones.`)}
<p class="more"><a href="${PAGE_PATHS.memories}">All memories</a></p>`;
  });
}

export async function memories({ services, session, fields }: Visit): Promise<Response> {
  const { q, from } = parse(memoriesQuery, fields);
  const view = await services.store.read((current) => current);
  const id = Number(/^#(\d+)$/.exec(q)?.[1]);
  if (id < view.count) return seeOther(memoryPath(id));
  return frame(session, {
    tab: "memories",
    title: "Memories",
    lead: `${memoriesAmount(view.count)}. None is ever edited or deleted: a correction is a new one.`,
    body: html`${view.fault && notice(view.fault.message)}
<form class="search" role="search" action="${PAGE_PATHS.memories}">
<input type="search" name="q" value="${q}" dir="auto" maxlength="${LIMITS.queryCharacters}" aria-label="Search the memories" placeholder="Words, a month, or #12">
<button>Search</button></form>
<details class="card"${view.count === 0 && html` open`}><summary>Add a note</summary>${noteEditor({ text: "", pin: false })}</details>
<section>${q ? await matches(services, view, q) : logPage(view, from)}</section>`,
  });
}

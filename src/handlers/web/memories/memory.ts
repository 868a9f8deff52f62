// One memory: what it says, what can be done with it, and its history.
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { InputOf, RouteName } from "../../../../schema/screens/routes.js";
import { hasPassed, type Memory } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { html, type Markup } from "../parts/html.js";
import { isRestated, memoryAt, memoryList, quotation, tagsOf, wordsOf } from "../parts/lists.js";
import { memoryLink, pathTo } from "../parts/paths.js";
import { day } from "../parts/words.js";
import type { PageContext, Reply } from "../requests/context.js";
import { answerButton, answerRow } from "./answers.js";
import { noteEditor } from "./editor.js";
import { withdrawnActions } from "./withdraw.js";

/** The nearest memories that `step` leads to. A figure corrected daily has thousands. */
function reach(
  id: number,
  step: (from: number) => readonly number[],
): { ids: number[]; isCut: boolean } {
  const found = new Set([id]);
  for (const from of found) {
    for (const next of step(from)) {
      if (found.has(next)) continue;
      if (found.size > PAGE_LIMITS.chainMemories) return { ids: [...found], isCut: true };
      found.add(next);
    }
  }
  return { ids: [...found], isCut: false };
}

function chain(context: PageContext, view: View, id: number): Markup | false {
  const earlier = reach(id, (from) => view.standings.directlyReplaced(from));
  const later = reach(id, (from) => view.standings.directReplacers(from));
  const ids = [...new Set([...earlier.ids, ...later.ids, view.standings.replacedBy(id) ?? id])];
  ids.sort((one, other) => other - one);
  return (
    ids.length > 1 &&
    html`<section class="chain"><h2>Its history, newest first</h2>${memoryList(view, ids, context, { chosen: id })}
${(earlier.isCut || later.isCut) && html`<p class="hint">The history is longer than this. Open one of these to follow it from there.</p>`}</section>`
  );
}

function choice(id: number, route: RouteName, name: string, meaning: string): Markup {
  return html`<a class="choice" href="${pathTo(route, { id })}">${name} <span class="hint">${meaning}</span></a>`;
}

function withdrawChoice(id: number): Markup {
  return choice(id, "confirmWithdraw", "Withdraw it…", "No assistant sees it again.");
}

function dating({ id, markers: { until } }: Memory): Markup {
  const field = html`<label class="field">Its last day, or its deadline <input type="date" name="until" value="${until}" max="9999-12-31" required></label>
${answerButton("date", "Set date")}`;
  return html`<details><summary>${until ? "Change its date" : "Give it a date"}</summary>${answerRow(id, field)}
${until && answerRow(id, answerButton("undate", "Remove date"))}</details>`;
}

function currentActions(view: View, memory: Memory, today: string, reviewing: boolean): Markup {
  const { id, words, markers } = memory;
  const { pin } = markers;
  // A correction of what has passed would otherwise have passed too.
  const until = hasPassed(memory, today) ? undefined : markers.until;
  const draft = { text: words, replaces: [id], pin, until, dated: true, reviewing };
  const buttons = html`${pin ? answerButton("unpin", "Unpin") : answerButton("pin", "Pin")}
<span class="hint">${pin ? "Every assistant gets it word for word." : "A pinned memory reaches every assistant word for word."}</span>`;
  const ending = html`${answerButton("ended", "It has ended")}
<span class="hint">Saves it again, marked as ended, with no pin or date.</span>`;
  return html`<div class="card">${quotation(wordsOf(view, memory))}<p class="meta">${tagsOf(view, memory, today)}</p>${answerRow(id, buttons)}</div>
<div class="card choices"><details${reviewing && html` open`}><summary>Correct it</summary>${noteEditor(draft)}</details>
${dating(memory)}
<details><summary>End it</summary>${answerRow(id, ending)}</details>
${choice(id, "retire", "Retire it…", "Another memory says it better.")}
${withdrawChoice(id)}</div>`;
}

function cards(view: View, memory: Memory, today: string, reviewing: boolean): Markup {
  const { id, standing, replacedBy = id } = memory;
  const card = (more?: Markup): Markup =>
    html`<div class="card">${quotation(wordsOf(view, memory))}${more}</div>`;
  if (standing === "current") return currentActions(view, memory, today, reviewing);
  if (standing === "withdrawn") return card(withdrawnActions(view, id));
  if (standing !== "replaced") return card();
  const fate = isRestated(view, memory)
    ? html`<p class="hint">The same words were saved again as ${memoryLink(replacedBy)}. Make any change there.</p>`
    : html`<p class="notice">This is out of date. It was replaced by ${memoryLink(replacedBy)}.</p>`;
  return html`${card(fate)}<div class="card choices">${withdrawChoice(id)}</div>`;
}

export function memoryPage(
  context: PageContext,
  { id, reviewing }: InputOf<"memory">,
): Promise<Reply> {
  const { today } = context.services;
  return context.services.store.read<Reply>((view) => {
    const memory = memoryAt(view, id);
    const { date, standing, firstNoted } = memory;
    const [seal] = view.seals(id, 1);
    const origin = html`${day(date)}${seal && html`, by <bdi>${seal.writer}</bdi>`}. ${firstNoted && `First noted ${day(firstNoted)}. `}`;
    return {
      tab: "memories",
      title: `Memory #${id}`,
      lead: html`${standing !== "damaged" && origin}<a href="${pathTo("memories")}?from=${id}">See it in the log</a>`,
      body: html`${cards(view, memory, today(), reviewing)}${chain(context, view, id)}`,
    };
  });
}

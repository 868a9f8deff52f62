// A correction that was never linked: the owner picks the memory that takes this one's place.
import { memoryAddress, PAGE_LIMITS, PAGE_PATHS } from "../../../../schema/page.js";
import type { View } from "../../../runtime/store/view.js";
import { html } from "../parts/html.js";
import { answerButton, answerRow } from "./answers.js";
import { notDone } from "../parts/forms.js";
import { frame, pageFrom, type Shown } from "../parts/frame.js";
import { memoryAt, memoryList, quotation, wordsOf } from "../parts/lists.js";
import { idIn, searchBox } from "./search-box.js";
import { parse, type Visit } from "../requests/visit.js";
import { memoryPath } from "../parts/words.js";

export async function retirePage(visit: Visit): Promise<Response> {
  const { store, searchIndex, today } = visit.services;
  const { id, q } = parse(memoryAddress, visit.fields);
  const show = (view: View, found: number[]): Shown => {
    const memory = memoryAt(view, id);
    if (memory.standing !== "current") {
      return notDone(
        visit,
        memoryPath(id),
        "Only a current memory can be retired, and this is not one.",
      );
    }
    const ids = found
      .filter((other) => other !== id && view.standings.isCurrent(other, view.count))
      .slice(0, PAGE_LIMITS.retireCandidates);
    const list = memoryList(view, ids, visit, {
      below: (other) =>
        answerRow(other.id, answerButton("keep", "Keep this one"), { others: [id] }),
    });
    return {
      tab: "memories",
      title: `Retire #${id}`,
      lead: "Choose the memory that takes its place. That one is saved again, and this one counts as replaced.",
      body: html`<div class="card">${quotation(wordsOf(view, memory))}</div>
<section><form role="search" action="${memoryPath(id, PAGE_PATHS.retire)}">${searchBox(q)}</form></section>
<section><h2>${q ? "Current matches" : "Current memories like it"}</h2>
${ids.length > 0 ? list : html`<p class="hint">None found. Search in other words, or type its number, such as #12.</p>`}</section>`,
    };
  };
  const named = idIn(q);
  if (named !== undefined) return pageFrom(visit, (view) => show(view, [named]));
  const found = q
    ? searchIndex.matching({ text: q, today: today() }, (view, { ids }) => show(view, ids))
    : store.readAround((view) => searchIndex.repeating(view, memoryAt(view, id).words), show);
  return frame(visit, await found);
}

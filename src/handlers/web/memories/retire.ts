// A correction that was never linked: the owner picks the memory that takes this one's place.
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import type { View } from "../../../runtime/store/view.js";
import { notDone } from "../parts/forms.js";
import { html } from "../parts/html.js";
import { memoryAt, memoryList, quotation, wordsOf } from "../parts/lists.js";
import { memoryPath, pathTo } from "../parts/paths.js";
import type { PageContext, Reply } from "../requests/context.js";
import { answerButton, answerRow } from "./answers.js";
import { idIn, searchBox } from "./search-box.js";

export async function retirePage(
  context: PageContext,
  { id, q }: InputOf<"retire">,
): Promise<Reply> {
  const { store, searchIndex, today } = context.services;
  const show = (view: View, found: number[]): Reply => {
    const memory = memoryAt(view, id);
    if (memory.standing !== "current") {
      return notDone(memoryPath(id), "Only a current memory can be retired, and this is not one.");
    }
    const ids = found
      .filter((other) => other !== id && view.standings.isCurrent(other))
      .slice(0, PAGE_LIMITS.retireCandidates);
    const list = memoryList(view, ids, context, {
      below: (other) =>
        answerRow(other.id, answerButton("keep", "Keep this one"), { others: [id] }),
    });
    return {
      tab: "memories",
      title: `Retire #${id}`,
      lead: "Choose the memory that takes its place. That one is saved again, and this one counts as replaced.",
      body: html`<div class="card">${quotation(wordsOf(view, memory))}</div>
<section><form role="search" action="${pathTo("retire", { id })}">${searchBox(q)}</form></section>
<section><h2>${q ? "Current matches" : "Current memories like it"}</h2>
${ids.length > 0 ? list : html`<p class="hint">None found. Search in other words, or type its number, such as #12.</p>`}</section>`,
    };
  };
  const named = idIn(q);
  if (named !== undefined) return context.services.store.read<Reply>((view) => show(view, [named]));
  const found = q
    ? searchIndex.matching({ text: q, today: today() }, (view, { ids }) => show(view, ids))
    : store.readAround((view) => searchIndex.repeating(view, memoryAt(view, id).words), show);
  return found;
}

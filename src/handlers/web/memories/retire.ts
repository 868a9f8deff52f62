// A correction that was never linked: the owner picks the memory that takes this one's place.
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { Memory, View } from "../../../runtime/store/view.js";
import { card, hint, section } from "../parts/boxes.js";
import { button, form, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryAt, memoryList, quotation, wordsOf } from "../parts/memory-list.js";
import { memoryPath, pathTo } from "../parts/paths.js";
import type { Handler } from "../requests/context.js";
import { idIn, searchBox } from "./browse.js";

export const retire: Handler<"retire"> = ({ services: { store, searchIndex } }, { id, q }) => {
  const keepButton = (other: Memory): Markup => {
    const values = { ids: [other.id, id], action: "keep" };
    return form("change", values, button("Keep this one"), { style: "row" });
  };
  const candidates = async (view: View): Promise<number[]> => {
    const named = idIn(q);
    if (named !== undefined) return [named];
    if (q) return (await searchIndex.all(view, { text: q })).ids;
    return searchIndex.repeating(view, memoryAt(view, id).words);
  };
  return store.readAround(candidates, (view, found) => {
    const memory = memoryAt(view, id);
    if (memory.standing !== "current") {
      return notDone(memoryPath(id), "Only a current memory can be retired, and this is not one.");
    }
    const ids = found
      .filter((other) => other !== id && view.standings.isCurrent(other))
      .slice(0, PAGE_LIMITS.retireCandidates);
    const list =
      ids.length > 0
        ? memoryList(view, ids, { below: keepButton })
        : hint("None found. Search in other words, or type its number, such as #12.");
    return {
      title: `Retire #${id}`,
      lead: "Choose the memory that takes its place. That one is saved again, and this one counts as replaced.",
      body: html`${card(quotation(wordsOf(memory)))}
<form role="search" action="${pathTo("retire", { id })}">${searchBox(q)}</form>
${section(q ? "Current matches" : "Current memories like it", list)}`,
    };
  });
};

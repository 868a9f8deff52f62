// A correction that was never linked: the owner picks the memory that takes this one's place.
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import type { Memory } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { card, hint, section } from "../parts/boxes.js";
import { form, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryAt, memoryList, quotation, wordsOf } from "../parts/memory-list.js";
import { memoryPath, pathTo } from "../parts/paths.js";
import type { PageContext, Reply } from "../requests/context.js";
import { idIn, searchBox } from "./browse.js";

export function retirePage(
  { services }: PageContext,
  { id, q }: InputOf<"retire">,
): Promise<Reply> {
  const { store, searchIndex } = services;
  const keepButton = (other: Memory): Markup =>
    form("change", { ids: [other.id, id], action: "keep" }, html`<button>Keep this one</button>`, {
      style: "row",
    });
  const show = (view: View, found: number[]): Reply => {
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
      tab: "memories",
      title: `Retire #${id}`,
      lead: "Choose the memory that takes its place. That one is saved again, and this one counts as replaced.",
      body: html`${card(quotation(wordsOf(memory)))}
<form role="search" action="${pathTo("retire", { id })}">${searchBox(q)}</form>
${section(q ? "Current matches" : "Current memories like it", list)}`,
    };
  };
  const named = idIn(q);
  if (named !== undefined) return store.read((view) => show(view, [named]));
  if (q)
    return store.readAround(async (view) => (await searchIndex.all(view, { text: q })).ids, show);
  return store.readAround((view) => searchIndex.repeating(view, memoryAt(view, id).words), show);
}

// One memory: what it says, what can be done with it, and its history.
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import type { Memory, View } from "../../../runtime/store/view.js";
import { fold, folds, hint, moreLink, notice } from "../parts/boxes.js";
import { form } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { isRestated, memoryAt, memoryCard, memoryList } from "../parts/memory-list.js";
import { memoryLink, pathTo } from "../parts/paths.js";
import { withView } from "../requests/context.js";
import { hasEnded } from "./answers.js";
import { draftOf, noteEditor, topicMenu } from "./editor.js";
import { withdrawnActions } from "./withdraw.js";

/** The nearest versions and the newest. A figure that is corrected daily has thousands. */
function history(view: View, id: number): Markup | false {
  const all = view.standings.history(id);
  if (all.length < 2) return false;
  const place = all.indexOf(id);
  const isShown = (_: number, at: number): boolean =>
    Math.abs(at - place) <= PAGE_LIMITS.nearVersions || at === all.length - 1;
  const ids = all.filter(isShown);
  const more = `Of ${all.length} versions, these are the nearest and the newest. Open one to go on from there.`;
  return html`<section class="history"><h2>Its history, oldest first</h2>${memoryList(view, ids, { historyOf: id })}
${ids.length < all.length && hint(more)}</section>`;
}

function choice(path: string, name: string, meaning: string): Markup {
  return html`<a class="choice" href="${path}">${name} <span class="hint">${meaning}</span></a>`;
}

function withdrawChoice(id: number): Markup {
  const path = pathTo("confirmWithdraw", { ids: [id] });
  return choice(path, "Withdraw it…", "No assistant sees it again.");
}

function oneTapActions(memory: Memory): Markup {
  const { id, isPinned, isPast } = memory;
  const button = (action: InputOf<"change">["action"], words: string): Markup =>
    html`<button name="action" value="${action}">${words}</button>`;
  const buttons = isPast
    ? button(hasEnded(memory) ? "resume" : "notpast", "It is not over")
    : [
        isPinned ? button("unpin", "Unpin") : button("pin", "Pin"),
        button("end", "It has ended"),
        button("past", "Mark as past"),
      ];
  return form("change", { ids: [id] }, buttons, { style: "row" });
}

function otherActions(memory: Memory, back?: string): Markup {
  const { id, topic } = memory;
  const draft = { ...draftOf(memory), back };
  // A correction of what has passed would otherwise have passed too.
  if (memory.hasPassed) draft.until = undefined;
  const filing = html`${topicMenu("action", topic)}<button>Set topic</button>`;
  return html`${fold("Correct it, or change its dates", noteEditor(draft), back !== undefined)}
${fold(topic ? "Change its topic" : "Give it a topic", form("change", { ids: [id] }, filing, { style: "row" }))}
${choice(pathTo("retire", { id }), "Retire it…", "Another memory says it better.")}
${withdrawChoice(id)}`;
}

function cards(view: View, memory: Memory, back?: string): Markup {
  const { id, standing, replacedBy = id } = memory;
  const shown = (more?: Markup): Markup => memoryCard(view, memory, more);
  if (standing === "current") {
    return html`${shown(oneTapActions(memory))}${folds(otherActions(memory, back))}`;
  }
  if (standing === "withdrawn") return shown(withdrawnActions(view, id));
  if (standing !== "replaced") return shown();
  const later = memoryLink(replacedBy);
  const fate = isRestated(view, memory, replacedBy)
    ? hint(html`The same words were saved again as ${later}. Make any change there.`)
    : notice(html`This is out of date. It was replaced by ${later}.`);
  return html`${shown(fate)}${folds(withdrawChoice(id))}`;
}

export const memoryPage = withView<"memory">((view, { id, back }) => ({
  title: `Memory #${id}`,
  body: html`${cards(view, memoryAt(view, id), back)}${history(view, id)}
${moreLink(pathTo("memories", { from: id }), "See it in the log")}`,
}));

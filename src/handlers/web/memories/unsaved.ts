// A note that was not saved comes back, with the reason and with what has changed meanwhile.
import { LIMITS } from "../../../../schema/limits.js";
import type { Draft } from "../../../../schema/screens/memories.js";
import type { View } from "../../../runtime/store/view.js";
import type { NoteProblem } from "../../operations/resolve-note.js";
import { card, hint, section } from "../parts/boxes.js";
import { html, type Part } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { memoryLinks } from "../parts/paths.js";
import { day, memoriesAmount } from "../parts/words.js";
import type { Screen } from "../requests/reply.js";
import { explainFlaw, explainSecret, noteEditor } from "./editor.js";

export const WITHDRAWN_MEANWHILE =
  "A memory that this rests on has been withdrawn, so nothing was saved. The draft is not shown, as it may repeat that text.";

export function explainProblem(problem: NoteProblem): string {
  switch (problem.kind) {
    case "badText":
      return explainFlaw(problem.flaw, problem.markerBytes);
    case "secret":
      return explainSecret(problem.what);
    case "onlyMarkers":
      return "The text is only markers. Write the fact after them.";
    case "typedBookkeeping":
      return "A note cannot withdraw, restore or label. Open the memory and do it there.";
    case "nearMiss":
      return `The text starts with what is almost the marker ${problem.form}. Use the fields below it instead.`;
    case "everyWithoutUntil":
      return "A repeat is counted from the last day or deadline. Give one.";
    case "fromAfterUntil":
      return `It would start on ${day(problem.from)}, after its last day, ${day(problem.until)}.`;
    case "noSuchMemory":
      return `There is no #${problem.id}: the log holds ${memoriesAmount(problem.count)}.`;
    case "notCurrent":
      return "It was replaced or withdrawn after you opened the page.";
    case "tooManyPins":
      return `${LIMITS.currentPins} memories are already pinned. Unpin another first.`;
  }
}

/** It needs nothing from the store, so the text comes back whatever has gone wrong. */
export function unsavedPage(draft: Draft, problem: Part): Screen {
  const { replaces } = draft;
  return {
    tab: "memories",
    title: "Not saved yet",
    status: 422,
    lead: replaces.length > 0 && html`This would replace ${memoryLinks(replaces)}.`,
    body: card(noteEditor(draft, problem)),
  };
}

/** The page that the draft came from was out of date. Saving again replaces what is shown here. */
export function stalePage(view: View, draft: Draft): Screen {
  const { standings } = view;
  const named = draft.replaces.filter((id) => id < view.count);
  const current = [...new Set(named.flatMap((id) => standings.currentVersions(id)))];
  const page = { tab: "memories", title: "Not saved: it has changed", status: 409 } as const;
  const isWithdrawn = named.some((id) => standings.withdrawn.has(id));
  if (isWithdrawn || current.length === 0) {
    const lead = isWithdrawn ? WITHDRAWN_MEANWHILE : "That record cannot be corrected.";
    return { ...page, lead, body: memoryList(view, named) };
  }
  const earlier = named.filter((id) => !current.includes(id));
  const again = html`${card(noteEditor({ ...draft, replaces: current }))}
${hint(html`Saving it now replaces ${memoryLinks(current)}.`)}`;
  return {
    ...page,
    lead: "It was replaced after you opened the page, so nothing was saved.",
    body: html`${section("What is current", memoryList(view, current))}
${section("Your draft", again)}
${section("What you had open", memoryList(view, earlier))}`,
  };
}

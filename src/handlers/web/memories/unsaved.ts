// A note that was not saved comes back, with the reason and with what has changed meanwhile.
import { LIMITS } from "../../../../schema/limits.js";
import type { Draft } from "../../../../schema/screens/memories.js";
import { normalise } from "../../../../schema/text.js";
import type { View } from "../../../runtime/store/view.js";
import type { NoteProblem } from "../../operations/resolve-note.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/lists.js";
import { memoryLinks, memoryPath, pathTo } from "../parts/paths.js";
import { memoriesAmount } from "../parts/words.js";
import type { PageContext, Screen } from "../requests/context.js";
import { explainFlaw, explainUnsayable, noteEditor } from "./editor.js";

export const WITHDRAWN_MEANWHILE =
  "A memory that this rests on has been withdrawn, so nothing was saved. The draft is not shown, as it may repeat that text.";

/** Whether the draft only says again what a memory that it replaces says. */
export function isRestating(view: View, { text, replaces }: Draft): boolean {
  const words = normalise(text);
  return replaces.some((id) => id < view.count && view.memory(id).words === words);
}

export function explainProblem(
  problem: Exclude<NoteProblem, { kind: "notCurrent" }>,
): Markup | string {
  switch (problem.kind) {
    case "badText":
      return explainFlaw(problem.flaw, problem.markerBytes);
    case "secret":
      return explainUnsayable(problem.what);
    case "onlyMarkers":
      return "The text is only markers. Write the fact after them.";
    case "typedBookkeeping":
      return "A note cannot withdraw or restore. Open the memory and do it there.";
    case "nearMiss":
      return `The text opens with something like a marker. Write it like ${problem.form}, or leave the brackets out.`;
    case "everyWithoutUntil":
      return "Something that repeats needs the date on which it is next due.";
    case "fromAfterUntil":
      return "It starts after it ends. Change one of the two dates.";
    case "noSuchMemory":
      return `There is no #${problem.id}: the log holds ${memoriesAmount(problem.count)}.`;
    case "tooManyPins":
      return html`${LIMITS.currentPins} memories are already pinned. Unpin another first, from <a href="${pathTo("now")}">Now</a>.`;
  }
}

/** It needs nothing from the store, so the text comes back whatever has gone wrong. */
export function unsavedPage(draft: Draft, problem?: Markup | string): Screen {
  const { replaces } = draft;
  return {
    tab: "memories",
    title: "Not saved yet",
    status: problem ? 422 : 200,
    lead: replaces.length > 0 && html`This would replace ${memoryLinks(replaces)}.`,
    body: html`<div class="card">${noteEditor(draft, problem)}</div>`,
  };
}

/** The page that the draft came from was out of date. Saving again replaces what is shown here. */
export function stalePage(context: PageContext, view: View, draft: Draft): Screen {
  const named = draft.replaces.filter((id) => id < view.count);
  const versionsOf = named.map((id) => view.standings.currentVersions(id));
  const current = [...new Set(versionsOf.flat())];
  const page = { tab: "memories", title: "Not saved: it has changed", status: 409 } as const;
  if (named.some((id, at) => view.standings.withdrawn.has(id) || versionsOf[at]?.length === 0)) {
    const lead = named.some((id) => view.standings.standingOf(id) === "bookkeeping")
      ? "A record of withdrawing or restoring cannot be corrected."
      : WITHDRAWN_MEANWHILE;
    return { ...page, lead, body: memoryList(view, named, context) };
  }
  const earlier = named.filter((id) => !current.includes(id));
  const next = isRestating(view, draft)
    ? html`<p class="row"><a class="button primary" href="${memoryPath(current.at(-1) as number)}">Open the current version</a></p>`
    : html`<section><h2>Your draft</h2><div class="card">${noteEditor({ ...draft, replaces: current })}</div>
<p class="hint">Saving it now replaces ${memoryLinks(current)}.</p></section>`;
  return {
    ...page,
    lead: "It was replaced after you opened the page, so nothing was saved.",
    body: html`<section><h2>What is current</h2>${memoryList(view, current, context)}</section>
${next}
<section><h2>What you had open</h2>${memoryList(view, earlier, context)}</section>`,
  };
}

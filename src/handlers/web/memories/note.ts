// A note or correction that the owner has typed. One that is not saved comes back, with the reason.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { WRITERS } from "../../../../schema/files.js";
import { LIMITS } from "../../../../schema/limits.js";
import type { Draft } from "../../../../schema/screens/routes.js";
import { normalise } from "../../../../schema/text.js";
import type { NoteDraft } from "../../../../schema/tools/notes.js";
import { NONE } from "../../../../schema/topics.js";
import { firstDay, interval, lastDay } from "../../../../schema/values.js";
import type { Services } from "../../../runtime/services.js";
import type { Memory, View } from "../../../runtime/store/view.js";
import { type NotesResult, type SavedNote, saveNotes } from "../../operations/note.js";
import type { NoteProblem } from "../../operations/resolve-note.js";
import { card, hint, section } from "../parts/boxes.js";
import { notDone, undoButton } from "../parts/forms.js";
import { html, type Part } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { memoryLink, memoryLinks, memoryPath } from "../parts/paths.js";
import { day, memoriesAmount } from "../parts/words.js";
import { type Handler, refusalBox, type Reply } from "../requests/context.js";
import { draftOf, explainText, noteEditor } from "./editor.js";

const dates = z.object({ from: firstDay.optional(), until: lastDay.optional() });
const BAD_DATE = "That date does not exist. Choose another.";
const RESEMBLES =
  "It resembles these, which still count as current. If one is out of date, open it and correct or retire it.";
export const WITHDRAWN_MEANWHILE =
  "A memory that this rests on has been withdrawn, so nothing was saved. The draft is not shown, as it may repeat that text.";

export function explainProblem(problem: NoteProblem): string {
  switch (problem.kind) {
    case "badText":
    case "secret":
      return explainText(problem);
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
export function unsavedPage(draft: Draft, problem: Part): Reply {
  const { replaces } = draft;
  const lead = replaces.length > 0 && html`This would replace ${memoryLinks(replaces)}.`;
  return { title: "Not saved yet", status: 422, lead, body: card(noteEditor(draft, problem)) };
}

/** The page that the draft came from was out of date. Saving again replaces what is shown here. */
function stalePage(view: View, draft: Draft): Reply {
  const { standings } = view;
  const named = draft.replaces.filter((id) => id < view.count);
  const current = [...new Set(named.flatMap((id) => standings.currentVersions(id)))];
  const page = { title: "Not saved: it has changed", status: 409 };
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

function noteOf({ text, replaces, pin, past, complete, ...given }: Draft): NoteDraft {
  const blank = complete ? NONE : undefined;
  const { from = blank, until = blank, every = blank, topic = blank } = given;
  return { text, replaces, pin, past, from, until, every, topic };
}

/** The page tells a second tap by its form, and must not follow corrections that it has not shown. */
export function saveDrafts(services: Services, drafts: Draft[]): Promise<NotesResult> {
  return saveNotes(services, WRITERS.page, drafts.map(noteOf), { isLiteral: true });
}

/** Whether the memory has the draft's words, and each marker that the draft gives. */
function saysTheSame(memory: Memory, draft: Draft): boolean {
  const stored = noteOf(draftOf(memory));
  const typed = noteOf({ ...draft, text: normalise(draft.text), replaces: [memory.id] });
  // A blank field takes a marker off in a correction, but says nothing in a new note.
  const blanks: unknown[] = draft.replaces.length > 0 ? [undefined] : [undefined, false, NONE];
  return Object.entries(typed).every(
    ([name, value]) =>
      blanks.includes(value) || isDeepStrictEqual(value, stored[name as keyof NoteDraft]),
  );
}

/** The current memory that this draft has become already, as after Back and Save again. */
function savedBefore(view: View, draft: Draft): number | undefined {
  return view.standings.recentWithWords(normalise(draft.text)).find((id) => {
    const memory = view.memory(id);
    const replacesTheSame = draft.replaces.every((old) => memory.markers.replaces.includes(old));
    return replacesTheSame && memory.standing === "current" && saysTheSame(memory, draft);
  });
}

function changesNothing(view: View, draft: Draft): boolean {
  const [id = view.count, another] = draft.replaces;
  if (another !== undefined || !view.standings.isCurrent(id)) return false;
  return saysTheSame(view.memory(id), draft);
}

/** The reply to a draft that should not reach the log, if it is one. */
function turnAway(view: View, draft: Draft): Reply | undefined {
  const before = savedBefore(view, draft);
  if (before !== undefined) {
    const said = html`That is saved already, as ${memoryLink(before)}, so it was not saved again.`;
    return notDone(memoryPath(before), said);
  }
  if (draft.replaces.some((id) => id < view.count && !view.standings.isCurrent(id))) {
    return stalePage(view, draft);
  }
  if (!changesNothing(view, draft)) return undefined;
  return unsavedPage(draft, "That is what the memory already says, so there is nothing to save.");
}

function saved({ back, replaces }: Draft, { id, markers, resembling }: SavedNote): Reply {
  const { pin, past, from, until, every } = markers;
  const state = [
    pin && "pinned",
    past && "past",
    from && `from ${day(from)}`,
    until && `until ${day(until)}`,
    every && `every ${every}`,
  ];
  const alike = replaces.length === 0 ? resembling : [];
  const marks = state.map((one) => one && `, ${one}`);
  const said = html`Saved as ${memoryLink(id)}${marks}. ${alike.length > 0 && RESEMBLES}`;
  const undo =
    replaces.length === 0
      ? undoButton("withdraw", { ids: [id], back })
      : undoButton("change", { ids: [id], action: "undo", back });
  return { location: back ?? memoryPath(id), said, ids: alike, undo };
}

export const saveNote: Handler<"saveNote"> = async (context, draft) => {
  const { services } = context;
  const days = dates.safeParse(draft);
  const every = interval.optional().safeParse(draft.every);
  const parsed = { ...draft, ...days.data, every: every.data ?? draft.every };
  try {
    const reply = await services.store.read((view) => turnAway(view, parsed));
    if (reply) return reply;
    if (!days.success) return unsavedPage(draft, BAD_DATE);
    if (!every.success) return unsavedPage(draft, "Choose how often it repeats from the list.");
    const result = await saveDrafts(services, [parsed]);
    if (result.kind !== "refused") return saved(draft, result.notes[0] as SavedNote);
    const problem = result.problems.get(0) as NoteProblem;
    if (problem.kind !== "notCurrent") return unsavedPage(draft, explainProblem(problem));
    return await services.store.read((view) => stalePage(view, draft));
  } catch (error) {
    return unsavedPage(draft, refusalBox(context, error));
  }
};

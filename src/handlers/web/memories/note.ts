// Adding, correcting, pinning, dating and retiring are all one note.
import { WRITERS } from "../../../../schema/files.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { Draft } from "../../../../schema/screens/memories.js";
import { normalise } from "../../../../schema/text.js";
import { NONE } from "../../../../schema/topics.js";
import { lastDay } from "../../../../schema/values.js";
import { type Entry, takeApart } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { type SavedNote, saveNotes } from "../../operations/note.js";
import { refusalBox } from "../parts/boxes.js";
import { done } from "../parts/forms.js";
import { html } from "../parts/html.js";
import { memoryLink, memoryPath, pathTo } from "../parts/paths.js";
import { day, DAY } from "../parts/words.js";
import type { Outcome, PageContext, Reply } from "../requests/context.js";
import { explainProblem, isRestating, stalePage, unsavedPage } from "./unsaved.js";

function hasSameMarkers({ markers }: Entry, { pin, until, dated }: Draft): boolean {
  return markers.pin === pin && (markers.until === until || (!dated && until === undefined));
}

/**
 * The memory that the page made of this draft within the last day, whatever has become of it.
 * Back loads a form with a new ticket and fills the old text in, so only the words can tell.
 */
function savedBefore(view: View, draft: Draft): number | undefined {
  const { words } = takeApart(normalise(draft.text));
  const count = Math.min(view.count, PAGE_LIMITS.repeatMemories);
  const isSame = (entry: Entry | undefined): boolean => {
    if (!words || entry?.words !== words) return false;
    const [seal] = view.seals(entry.id, 1);
    if (seal?.writer !== WRITERS.page || Date.now() - Date.parse(seal.time) > DAY) return false;
    if (draft.replaces.length === 0) return true;
    return entry.markers.replaces.join() === draft.replaces.join() && hasSameMarkers(entry, draft);
  };
  return view.originals(view.count - count, count).findLast(isSame)?.id;
}

function changesNothing(view: View, draft: Draft): boolean {
  const [id = 0, ...others] = draft.replaces;
  return others.length === 0 && isRestating(view, draft) && hasSameMarkers(view.memory(id), draft);
}

function destination({ reviewing }: Draft, id: number): string {
  return reviewing ? pathTo("review") : memoryPath(id);
}

function saved(draft: Draft, { id, markers, resembling }: SavedNote): Outcome {
  const state = `${markers.pin ? ", pinned" : ""}${markers.until ? `, until ${day(markers.until)}` : ""}`;
  const alike = draft.replaces.length === 0 ? resembling : [];
  const said = html`<strong>Saved as ${memoryLink(id)}${state}.</strong>${alike.length > 0 && " It resembles these, which still count as current. If one is out of date, open it and correct or retire it."}`;
  return done(destination(draft, id), said, { ids: alike });
}

interface Manner {
  /** Saying the same again is the point: it gives the memory today's date. */
  isConfirming?: boolean;
}

/** The answer to a draft that should not reach the log, if it is one. */
function turnAway(
  context: PageContext,
  view: View,
  draft: Draft,
  manner: Manner,
): Reply | undefined {
  const before = savedBefore(view, draft);
  if (before !== undefined) {
    const said = html`That was saved already, as ${memoryLink(before)}, so it was not saved again.`;
    return done(destination(draft, before), said);
  }
  if (draft.replaces.some((id) => id < view.count && !view.standings.isCurrent(id))) {
    return stalePage(context, view, draft);
  }
  if (manner.isConfirming || !changesNothing(view, draft)) return undefined;
  return unsavedPage(draft, "That is what the memory already says, so there is nothing to save.");
}

export async function saveDraft(
  context: PageContext,
  draft: Draft,
  manner: Manner = {},
): Promise<Reply> {
  const { services } = context;
  const { text, replaces, pin, dated } = draft;
  try {
    const answer = await services.store.read((view) => turnAway(context, view, draft, manner));
    if (answer) return answer;
    const date = lastDay.optional().safeParse(draft.until ?? (dated ? NONE : undefined));
    if (!date.success) return unsavedPage(draft, "That date does not exist. Choose another.");
    const note = { text, replaces, pin, until: date.data };
    const options = { onlyIfCurrent: true };
    const result = await saveNotes(services, WRITERS.page, [note], options);
    if (result.kind !== "refused") return saved(draft, result.notes[0] as SavedNote);
    const problem = result.problems[0]?.problem;
    if (problem?.kind !== "notCurrent") {
      return unsavedPage(draft, problem && explainProblem(problem));
    }
    return await services.store.read((view) => stalePage(context, view, draft));
  } catch (error) {
    return unsavedPage(draft, refusalBox(context, error));
  }
}

export function saveNote(context: PageContext, draft: Draft): Promise<Reply> {
  return saveDraft(context, draft);
}

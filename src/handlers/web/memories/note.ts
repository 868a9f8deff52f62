// Adding, correcting, pinning, dating and retiring are all one note.
import { WRITERS } from "../../../../schema/files.js";
import { type Draft, noteForm, PAGE_LIMITS, PAGE_PATHS } from "../../../../schema/page.js";
import { normalise } from "../../../../schema/text.js";
import { lastDay, NO_DATE } from "../../../../schema/values.js";
import { type Entry, takeApart } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { type SavedNote, saveNotes } from "../../operations/note.js";
import { html } from "../parts/html.js";
import { done } from "../parts/forms.js";
import { frame, type Shown } from "../parts/frame.js";
import { explainProblem, isRestating, stalePage, unsavedPage } from "./unsaved.js";
import { parse, type Visit } from "../requests/visit.js";
import { DAY, day, explain, memoryLink, memoryPath, prose } from "../parts/words.js";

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
  return reviewing ? PAGE_PATHS.review : memoryPath(id);
}

function saved(visit: Visit, draft: Draft, { id, markers, resembling }: SavedNote): Response {
  const state = `${markers.pin ? ", pinned" : ""}${markers.until ? `, until ${day(markers.until)}` : ""}`;
  const alike = draft.replaces.length === 0 ? resembling : [];
  const said = html`<strong>Saved as ${memoryLink(id)}${state}.</strong>${alike.length > 0 && " It resembles these, which still count as current. If one is out of date, open it and correct or retire it."}`;
  return done(visit, destination(draft, id), said, alike);
}

interface Manner {
  /** Only hand the draft back, with whatever is wrong with it. */
  dryRun?: boolean;
  /** Saying the same again is the point: it gives the memory today's date. */
  isConfirming?: boolean;
}

/** The answer to a draft that should not reach the log, if it is one. */
function turnAway(visit: Visit, view: View, draft: Draft, manner: Manner): Shown | undefined {
  const before = savedBefore(view, draft);
  if (before !== undefined) {
    const said = html`That was saved already, as ${memoryLink(before)}, so it was not saved again.`;
    return done(visit, destination(draft, before), said);
  }
  if (draft.replaces.some((id) => id < view.count && !view.standings.isCurrent(id))) {
    return stalePage(visit, view, draft);
  }
  if (manner.isConfirming || !changesNothing(view, draft)) return undefined;
  return unsavedPage(draft, "That is what the memory already says, so there is nothing to save.");
}

async function trySaving(visit: Visit, draft: Draft, manner: Manner): Promise<Shown> {
  const { services } = visit;
  const { text, replaces, pin, dated } = draft;
  try {
    const answer = await services.store.read((view) => turnAway(visit, view, draft, manner));
    if (answer) return answer;
    const date = lastDay.optional().safeParse(draft.until ?? (dated ? NO_DATE : undefined));
    if (!date.success) return unsavedPage(draft, "That date does not exist. Choose another.");
    const note = { text, replaces, pin, until: date.data };
    const options = { onlyIfCurrent: true, dryRun: manner.dryRun };
    const result = await saveNotes(services, WRITERS.page, [note], options);
    if (result.kind !== "refused") return saved(visit, draft, result.notes[0] as SavedNote);
    const problem = result.problems[0]?.problem;
    if (problem?.kind !== "notCurrent") {
      return unsavedPage(draft, problem && explainProblem(problem));
    }
    return await services.store.read((view) => stalePage(visit, view, draft));
  } catch (error) {
    return unsavedPage(draft, prose(visit, explain(error)));
  }
}

export async function saveDraft(
  visit: Visit,
  draft: Draft,
  manner: Manner = {},
): Promise<Response> {
  return frame(visit, await trySaving(visit, draft, manner));
}

export function saveNote(visit: Visit): Promise<Response> {
  return saveDraft(visit, parse(noteForm, visit.fields));
}

export function noteAgain(visit: Visit): Promise<Response> {
  return saveDraft(visit, parse(noteForm, visit.fields), { dryRun: true });
}

// A client that got no reply sends its call again. The log and the seals are enough to tell.
import { WRITERS } from "../../../schema/files.js";
import { LIMITS } from "../../../schema/limits.js";
import type { NoteDraft } from "../../../schema/tools/notes.js";
import { type Entry, putTogether } from "../../runtime/store/log/memory.js";
import type { View } from "../../runtime/store/view.js";
import { type Occasion, type ResolvedNote, readTyped, resolveNote } from "./resolve-note.js";

export interface Stored {
  /** The id of the first note. */
  first: number;
  notes: ResolvedNote[];
}

/** How the draft would have been resolved then, if that gives the entry. */
function resolvedAs(entry: Entry, draft: NoteDraft, then: Occasion): ResolvedNote | undefined {
  const note = resolveNote(then, draft, []);
  if (!("text" in note)) return undefined;
  // A label may since have changed the topic that a replacement inherits.
  const isInherited =
    note.markers.replaces.length > 0 && !(draft.topic ?? readTyped(draft.text).markers.topic);
  const markers = isInherited ? { ...note.markers, topic: entry.markers.topic } : note.markers;
  const text = putTogether({ markers, words: note.words });
  return text === entry.text ? { ...note, markers, text } : undefined;
}

/** Another program's memory is sealed when it is first seen, so that seal's time says nothing. */
function isFromLastMinutes(view: View, id: number): boolean {
  const [seal] = view.seals(id, 1);
  if (!seal || seal.writer === WRITERS.unknown) return false;
  return Math.abs(Date.now() - Date.parse(seal.time)) <= LIMITS.retryMilliseconds;
}

/** The log's newest memories repeat for the rest of their day, whoever sends them again. */
function isRepeatable({ view, writer }: Occasion, { id, date }: Entry, isNewest: boolean): boolean {
  if (isNewest && date === view.today) return true;
  return isFromLastMinutes(view, id) && (isNewest || view.wasWrittenBy(id, writer));
}

function storedFrom(now: Occasion, drafts: NoteDraft[], first: number): ResolvedNote[] | undefined {
  const { view } = now;
  const entries = view.originals(first, Math.min(drafts.length, view.count - first));
  const notes: ResolvedNote[] = [];
  for (const [at, entry] of entries.entries()) {
    if (!entry || !isRepeatable(now, entry, first + entries.length === view.count))
      return undefined;
    // A kill between the sync and the seal leaves the writer unknown.
    const sealed = view.seals(entry.id, 1)[0]?.writer ?? WRITERS.unknown;
    const writer = sealed === WRITERS.unknown ? now.writer : sealed;
    const resolvedAfter = (count: number): ResolvedNote | undefined =>
      resolvedAs(entry, drafts[at] as NoteDraft, { writer, view: view.upTo(count, entry.date) });
    // The notes before it may have been stored by the same call, or by an earlier one.
    const note = resolvedAfter(first) ?? resolvedAfter(entry.id);
    if (!note) return undefined;
    notes.push(note);
  }
  return notes;
}

/** The drafts that are stored already: all of them, or the first few if the power failed. */
export function findStored(now: Occasion, drafts: NoteDraft[]): Stored | undefined {
  const { words } = readTyped(drafts[0]?.text ?? "");
  let partial: Stored | undefined;
  for (const first of now.view.standings.recentWithWords(words).slice(0, LIMITS.notesAtOnce)) {
    const notes = storedFrom(now, drafts, first);
    if (notes?.length === drafts.length) return { first, notes };
    if (notes) partial = { first, notes };
  }
  return partial;
}

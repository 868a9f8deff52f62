import { LIMITS } from "../../../schema/limits.js";
import type { NoteDraft } from "../../../schema/tools/notes.js";
import type { Services } from "../../runtime/services.js";
import type { View } from "../../runtime/store/view.js";
import { type NoteProblem, type ResolvedNote, resolveNote } from "./resolve-note.js";
import { findStored } from "./retries.js";

export interface SavedNote extends ResolvedNote {
  id: number;
  /** Earlier current memories that it may have been meant to replace. */
  resembling: number[];
  /** The owner withdrew another memory with just these words. */
  repeatsWithdrawn: boolean;
}

/** By each bad note's place in the list, from 0. */
export type NoteProblems = Map<number, NoteProblem>;

export interface SavedNotes {
  kind: "saved" | "savedBefore";
  notes: SavedNote[];
}

export type NotesResult = SavedNotes | { kind: "refused"; problems: NoteProblems };

export interface NoteOptions {
  /** Take the notes as they are: as no retry, and without following what they replace to its correction. */
  isLiteral?: boolean;
  /** Only say what is wrong with the notes. */
  dryRun?: boolean;
}

/** Says of each note in turn whether there is room for its pin. */
function pinCheck(view: View): (note: ResolvedNote) => NoteProblem | undefined {
  const freed = new Set<number>();
  let added = 0;
  return ({ markers: { pin, replaces } }) => {
    const unpinned = replaces.filter(
      (id) => !freed.has(id) && view.standings.isCurrent(id) && view.memory(id).isPinned,
    );
    for (const id of unpinned) freed.add(id);
    if (!pin) return undefined;
    if (unpinned.length === 0 && view.present.pinCount - freed.size + added >= LIMITS.currentPins) {
      const pins = view.present
        .pins()
        .filter((id) => !freed.has(id))
        .slice(-LIMITS.currentPins);
      return { kind: "tooManyPins", pins: pins.map((id) => view.memory(id)) };
    }
    added++;
    return undefined;
  };
}

function checkCurrent(view: View, { replaces = [] }: NoteDraft): NoteProblem | undefined {
  const id = replaces.find((one) => one < view.count && !view.standings.isCurrent(one));
  return id === undefined ? undefined : { kind: "notCurrent", id };
}

/** `view` holds the note. */
function describeSaved(view: View, note: ResolvedNote, id: number, alike: number[]): SavedNote {
  const { standings } = view;
  const isEarlierCurrent = (other: number): boolean => other < id && standings.isCurrent(other);
  // Two notes of one list that replace the same memory split it.
  const splitting = note.markers.replaces.flatMap((old) => standings.directReplacers(old));
  const related = [...new Set([...note.siblings, ...splitting])];
  const ownChanges = standings.currentVersions(id);
  const siblings = related.filter(isEarlierCurrent).filter((other) => !ownChanges.includes(other));
  const resembling = alike
    .filter(isEarlierCurrent)
    .filter((other) => !related.includes(other) && !note.markers.replaces.includes(other))
    .slice(0, LIMITS.resemblingMemories);
  const repeatsWithdrawn = standings
    .withdrawnWithWords(note.words)
    .some((other) => other !== id && view.originals(other, 1)[0]?.words === note.words);
  return { ...note, id, siblings, resembling, repeatsWithdrawn };
}

/** Saves all of the notes under one sync, or none. */
export async function saveNotes(
  { store, searchIndex, ownSecrets }: Services,
  writer: string,
  drafts: NoteDraft[],
  { isLiteral, dryRun }: NoteOptions = {},
): Promise<NotesResult> {
  const finish = await store.write(async (transaction): Promise<() => Promise<NotesResult>> => {
    const { view } = transaction;
    const stored = isLiteral ? undefined : findStored({ view, writer }, drafts);
    const { first, notes } = stored ?? { first: view.count, notes: [] };
    const storedCount = notes.length;
    const problems: NoteProblems = new Map();
    const checkPin = pinCheck(view);
    drafts.slice(storedCount).forEach((draft, offset) => {
      const stale = isLiteral ? checkCurrent(view, draft) : undefined;
      const note = stale ?? resolveNote({ view, writer }, draft, ownSecrets());
      const problem = "kind" in note ? note : checkPin(note);
      if (problem) problems.set(storedCount + offset, problem);
      else notes.push(note as ResolvedNote);
    });
    if (problems.size > 0 || dryRun) return async () => ({ kind: "refused", problems });

    // These run beside the sync, and are awaited only after the lock is given up.
    const lookUps = notes.map(({ words }) => searchIndex.resembling(view, words));
    const records = notes.slice(storedCount).map(({ text }) => ({ date: view.today, text }));
    if (records.length > 0) await transaction.append(records, writer, { allOrNone: true });
    else await transaction.syncLog();
    const after = transaction.view;
    const describe = async (note: ResolvedNote, at: number): Promise<SavedNote> => {
      const alike = ((await lookUps[at]) ?? []).filter((id) => id < first);
      return describeSaved(after, note, first + at, alike);
    };
    const kind = records.length > 0 ? "saved" : "savedBefore";
    return async () => ({ kind, notes: await Promise.all(notes.map(describe)) });
  });
  return finish();
}

import { WRITERS } from "../../../schema/files.js";
import { LIMITS } from "../../../schema/limits.js";
import type { View } from "../../runtime/store/view.js";
import type { Services } from "../../runtime/services.js";
import {
  type NoteDraft,
  type NoteProblem,
  type Occasion,
  type ResolvedNote,
  resolveNote,
} from "./resolve-note.js";

export interface SavedNote extends ResolvedNote {
  id: number;
  /** Earlier current memories that it may have been meant to replace. */
  resembling: number[];
}

export interface BadNote {
  /** Its place in the list, from 0. */
  position: number;
  problem: NoteProblem;
}

export type NotesResult =
  { kind: "saved" | "savedBefore"; notes: SavedNote[] } | { kind: "refused"; problems: BadNote[] };

export interface NoteOptions {
  /** Refuse to replace a memory that is no longer current, instead of following its corrections. */
  onlyIfCurrent?: boolean;
  /** Only say what is wrong with the notes. */
  dryRun?: boolean;
}

function isRecent(view: View, id: number, today: string): boolean {
  if (view.memory(id).date === today) return true;
  const [seal] = view.seals(id, 1);
  // Another program's memory is sealed when it is first seen, however old it is.
  if (!seal || seal.writer === WRITERS.unknown) return false;
  return Math.abs(Date.now() - Date.parse(seal.time)) <= LIMITS.retryMilliseconds;
}

/**
 * The leading drafts that are the log's newest memories already: all of them for a retry, or the
 * first few if the power failed. Each is resolved as it would have been then.
 */
function alreadyStored(view: View, drafts: NoteDraft[], now: Occasion): ResolvedNote[] {
  const newest = Math.min(drafts.length, view.count);
  const stored = view.memories(view.count - newest, newest);
  for (let length = newest; length > 0; length--) {
    const memories = stored.slice(-length);
    const count = view.count - length;
    const notes: ResolvedNote[] = [];
    for (const [at, { id, date, text }] of memories.entries()) {
      // A kill between the sync and the seal leaves the writer unknown.
      const sealed = view.seals(id, 1)[0]?.writer ?? WRITERS.unknown;
      const writer = sealed === WRITERS.unknown ? now.writer : sealed;
      // The notes before it may have been stored by this call, or by an earlier one.
      const note = [count, id]
        .map((before) =>
          resolveNote(view, drafts[at] as NoteDraft, { writer, date, count: before }, []),
        )
        .find((one): one is ResolvedNote => "text" in one && one.text === text);
      if (!note || !isRecent(view, id, now.date)) break;
      notes.push(note);
    }
    if (notes.length === length) return notes;
  }
  return [];
}

/** Says of each note in turn whether there is room for its pin. */
function pinCheck(view: View): (note: ResolvedNote) => NoteProblem | undefined {
  let pins: Set<number> | undefined;
  let added = 0;
  return ({ markers: { pin, replaces } }) => {
    if (!pin && replaces.length === 0) return undefined;
    const current = (pins ??= new Set(view.standings.currentPins()));
    const freed = replaces.filter((id) => current.delete(id)).length;
    if (!pin) return undefined;
    if (freed === 0 && current.size + added >= LIMITS.currentPins) {
      const listed = [...current].slice(-LIMITS.currentPins);
      return { kind: "tooManyPins", pins: listed.map((id) => view.memory(id)) };
    }
    added++;
    return undefined;
  };
}

function staleness(view: View, { replaces = [] }: NoteDraft): NoteProblem | undefined {
  const id = replaces.find((one) => one < view.count && !view.standings.isCurrent(one));
  return id === undefined ? undefined : { kind: "notCurrent", id };
}

/** Two notes of one list that replace the same memory split it. */
function withSiblings(view: View, note: ResolvedNote, id: number): number[] {
  const others = note.markers.replaces.flatMap((old) => view.standings.directReplacers(old));
  const siblings = new Set([...note.siblings, ...others]);
  return [...siblings].filter((one) => one < id && view.standings.isCurrent(one));
}

/** Saves all of the notes under one sync, or none. */
export async function saveNotes(
  { store, searchIndex, today, ownSecrets }: Services,
  writer: string,
  drafts: NoteDraft[],
  { onlyIfCurrent, dryRun }: NoteOptions = {},
): Promise<NotesResult> {
  const finish = await store.write(async (transaction): Promise<() => Promise<NotesResult>> => {
    const { view } = transaction;
    const date = today();
    const notes = alreadyStored(view, drafts, { writer, date, count: view.count });
    const stored = notes.length;
    const problems: BadNote[] = [];
    const checkPin = pinCheck(view);
    drafts.slice(stored).forEach((draft, offset) => {
      const note =
        (onlyIfCurrent ? staleness(view, draft) : undefined) ??
        resolveNote(view, draft, { writer, date, count: view.count }, ownSecrets());
      const problem = "kind" in note ? note : checkPin(note);
      if (problem) problems.push({ position: stored + offset, problem });
      else notes.push(note as ResolvedNote);
    });
    if (problems.length > 0 || dryRun) return async () => ({ kind: "refused", problems });

    // These run beside the sync, and are awaited only after the lock is given up.
    const lookUps = notes.map(({ words }) => searchIndex.resembling(view, words));
    const records = notes.slice(stored).map(({ text }) => ({ date, text }));
    if (records.length > 0) await transaction.append(records, writer, { allOrNone: true });
    else await transaction.syncLog();
    const after = transaction.view;
    const first = view.count - stored;
    const describe = async (note: ResolvedNote, at: number): Promise<SavedNote> => {
      const siblings = withSiblings(after, note, first + at);
      const resembling = ((await lookUps[at]) ?? [])
        .filter((id) => id < first && after.standings.isCurrent(id) && !siblings.includes(id))
        .slice(0, LIMITS.resemblingMemories);
      return { ...note, id: first + at, siblings, resembling };
    };
    const kind = records.length > 0 ? "saved" : "savedBefore";
    return async () => ({ kind, notes: await Promise.all(notes.map(describe)) });
  });
  return finish();
}

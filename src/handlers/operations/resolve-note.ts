// What a note will be stored as. Nothing here writes, and nothing is worded.
import { LIMITS } from "../../../schema/limits.js";
import { nearMissOfMarker } from "../../../schema/markers.js";
import { normalise, type TextFlaw, textFlaw } from "../../../schema/text.js";
import type { NoteDraft } from "../../../schema/tools/notes.js";
import { NONE, type Topic } from "../../../schema/topics.js";
import { findSecret, type SecretKind } from "../../runtime/screening/secrets.js";
import {
  isBookkeeping,
  type Marked,
  type Markers,
  type Memory,
  putTogether,
  takeApart,
} from "../../runtime/store/log/memory.js";
import type { View } from "../../runtime/store/view.js";
import { findMissing, type NoSuchMemory } from "./bookkeeping.js";

export type NoteProblem =
  /** For a length, `bytes` counts the markers that would be stored, and `markerBytes` only those. */
  | { kind: "badText"; flaw: TextFlaw; markerBytes: number }
  | { kind: "onlyMarkers" }
  | { kind: "typedBookkeeping" }
  /** `form` is the marker as it should have been written. */
  | { kind: "nearMiss"; form: string }
  | { kind: "everyWithoutUntil" }
  | { kind: "fromAfterUntil"; from: string; until: string }
  | { kind: "secret"; what: SecretKind }
  | NoSuchMemory
  | { kind: "notCurrent"; id: number }
  | { kind: "tooManyPins"; pins: Memory[] };

export interface ResolvedNote extends Marked {
  /** As it is stored. */
  text: string;
  /** Current versions that it replaces in place of the older memories that were named. */
  superseded: number[];
  /** Other versions of a named memory that stay: parts of a split, or changes that are to come. */
  siblings: number[];
}

/** Who writes the note, and the store and day that they find. */
export interface Occasion {
  view: View;
  writer: string;
}

/** A longer text is refused anyway, and is not worth taking apart. */
const LONGEST_READ = 4 * LIMITS.textBytes;

export function readTyped(text: string): Marked {
  const given = normalise(text);
  return given.length > LONGEST_READ ? { ...takeApart(""), words: given } : takeApart(given);
}

/** A memory has one current version, so naming an old one means the versions that followed it. */
function follow(
  { view, writer }: Occasion,
  named: number[],
): Pick<ResolvedNote, "superseded" | "siblings"> & { replaces: number[] } {
  const { standings } = view;
  const maySplit = (id: number): boolean =>
    view.memory(id).date === view.today && view.wasWrittenBy(id, writer);
  const replaces = new Set<number>();
  const others = new Set<number>();
  for (const id of named) {
    const versions = standings.currentVersions(id);
    const later = versions.includes(id) ? [] : versions;
    const begun = later.filter((one) => standings.hasBegun(one));
    const successors = begun.length > 0 ? begun : later;
    const taken = successors.filter((one) => named.includes(one) || !maySplit(one));
    for (const one of taken.length > 0 ? taken : [id]) replaces.add(one);
    for (const one of versions) if (!named.includes(one)) others.add(one);
  }
  return {
    replaces: [...replaces],
    superseded: [...others].filter((id) => replaces.has(id)),
    siblings: [...others].filter((id) => !replaces.has(id)),
  };
}

function checkWords({ markers, words }: Marked, ownSecrets: string[]): NoteProblem | undefined {
  if (isBookkeeping(markers) || markers.notpast) return { kind: "typedBookkeeping" };
  // A longer text is refused anyway, and would be slow to search.
  if (words.length > LIMITS.textBytes) return undefined;
  const form = nearMissOfMarker(words);
  if (form) return { kind: "nearMiss", form };
  const what = findSecret(words, ownSecrets);
  return what ? { kind: "secret", what } : undefined;
}

/** A limited client cannot replace a current version that it does not see. */
function checkReplacers({ standings }: View, named: number[]): NoteProblem | undefined {
  const id = named.find((one) => standings.isHidden(standings.replacedBy(one) ?? one));
  return id === undefined ? undefined : { kind: "notCurrent", id };
}

function unlessNone(value: string | undefined): string | undefined {
  return value === NONE ? undefined : value;
}

/** A limited client's note always takes one of its topics, or it could not read it again. */
function topicFor(
  { topics }: View,
  given: string | undefined,
  replaced: Memory[],
): string | undefined {
  const [agreed, another] = new Set(replaced.flatMap(({ topic }) => topic ?? []));
  const topic = unlessNone(given ?? (another ? undefined : agreed));
  return !topics || topics.includes(topic as Topic) ? topic : topics[0];
}

/** An argument outranks a typed marker, and that outranks what the replaced memories pass on. */
function markersFor(view: View, draft: NoteDraft, typed: Marked, replaces: number[]): Markers {
  const replaced = replaces.map((id) => view.memory(id));
  const restated = replaced.filter(({ words }) => words === typed.words).reverse();
  const given = (name: "from" | "until" | "every" | "topic"): string | undefined =>
    draft[name] ?? typed.markers[name];
  const kept = (name: "from" | "until" | "every"): string | undefined =>
    restated.find(({ markers }) => markers[name])?.markers[name];
  const until = unlessNone(given("until") ?? kept("until"));
  const asksForPin = typed.markers.pin || draft.pin === true;
  const past = typed.markers.past || (draft.past ?? (!asksForPin && restated[0]?.isPast === true));
  const keepsPin = draft.pin === undefined && replaced.some(({ isPinned }) => isPinned);
  return {
    ...typed.markers,
    pin: !past && (asksForPin || keepsPin),
    replaces,
    until,
    from: unlessNone(given("from") ?? kept("from")),
    every: unlessNone(given("every") ?? (until && kept("every"))),
    topic: topicFor(view, given("topic"), replaced),
    past,
  };
}

function checkDates({ from, until, every }: Markers): NoteProblem | undefined {
  if (every && !until) return { kind: "everyWithoutUntil" };
  return from && until && from > until ? { kind: "fromAfterUntil", from, until } : undefined;
}

export function resolveNote(
  occasion: Occasion,
  draft: NoteDraft,
  ownSecrets: string[],
): ResolvedNote | NoteProblem {
  const { view } = occasion;
  const typed = readTyped(draft.text);
  const { words } = typed;
  const named = [...new Set([...typed.markers.replaces, ...(draft.replaces ?? [])])];
  const problem =
    checkWords(typed, ownSecrets) ?? findMissing(view, named) ?? checkReplacers(view, named);
  if (problem) return problem;
  if (!words && normalise(draft.text)) return { kind: "onlyMarkers" };

  const { replaces, superseded, siblings } = follow(occasion, named);
  const markers = markersFor(view, draft, typed, replaces);
  const text = putTogether({ markers, words });
  const wordFlaw = textFlaw(words);
  const flaw = wordFlaw && wordFlaw.kind !== "tooLong" ? wordFlaw : textFlaw(text);
  if (flaw) return { kind: "badText", flaw, markerBytes: text.length - words.length };
  return checkDates(markers) ?? { markers, words, text, superseded, siblings };
}

// What a note will be stored as. Nothing here writes, and nothing is worded.
import { LIMITS } from "../../../schema/limits.js";
import { normalise, type TextFlaw, textFlaw } from "../../../schema/text.js";
import { NO_DATE } from "../../../schema/values.js";
import {
  isBookkeeping,
  type Marked,
  type Memory,
  putTogether,
  takeApart,
} from "../../runtime/store/log/memory.js";
import { findSecret, type SecretKind } from "../../runtime/screening/secrets.js";
import type { View } from "../../runtime/store/view.js";

export interface NoteDraft {
  /** As it was typed, perhaps with markers. */
  text: string;
  replaces?: number[];
  /** Left out, a pin of a replaced memory is kept. */
  pin?: boolean;
  /** YYYY-MM-DD, or `NO_DATE`. Left out, a restatement keeps its date. */
  until?: string;
}

export type NoteProblem =
  /** For a length, `bytes` counts the markers that would be stored, and `markerBytes` only those. */
  | { kind: "badText"; flaw: TextFlaw; markerBytes: number }
  | { kind: "onlyMarkers" }
  | { kind: "typedBookkeeping" }
  | { kind: "secret"; what: SecretKind }
  | { kind: "noSuchMemory"; id: number; count: number }
  | { kind: "notCurrent"; id: number }
  | { kind: "tooManyPins"; pins: Memory[] };

export interface ResolvedNote extends Marked {
  /** As it is stored. */
  text: string;
  /** Current versions that it replaces in place of the older memories that were named. */
  superseded: number[];
  /** Current versions of a named memory that stay, since their writer may be splitting it. */
  siblings: number[];
}

/** When a note is written: by whom, on which day, and after how many memories. */
export interface Occasion {
  writer: string;
  date: string;
  count: number;
}

/** A longer text is refused anyway, and is not worth taking apart. */
const LONGEST_READ = 4 * LIMITS.textBytes;

function isSameHand(view: View, id: number, { writer, date }: Occasion): boolean {
  return view.memory(id).date === date && view.wasWrittenBy(id, writer);
}

/** A memory has one current version, so naming an old one means the versions that followed it. */
function follow(
  view: View,
  named: number[],
  occasion: Occasion,
): Pick<ResolvedNote, "superseded" | "siblings"> & { replaces: number[] } {
  const [replaces, superseded, siblings] = [
    new Set<number>(),
    new Set<number>(),
    new Set<number>(),
  ];
  for (const id of named) {
    const later = view.standings.currentVersions(id, occasion.count).filter((one) => one !== id);
    const taken = later.filter((one) => named.includes(one) || !isSameHand(view, one, occasion));
    for (const one of taken.length > 0 ? taken : [id]) replaces.add(one);
    for (const one of later.filter((version) => !named.includes(version))) {
      (taken.includes(one) ? superseded : siblings).add(one);
    }
  }
  return { replaces: [...replaces], superseded: [...superseded], siblings: [...siblings] };
}

function checkWords({ markers, words }: Marked, ownSecrets: string[]): NoteProblem | undefined {
  if (isBookkeeping(markers)) return { kind: "typedBookkeeping" };
  // A longer text is refused anyway, and would be slow to search.
  const what = words.length <= LIMITS.textBytes && findSecret(words, ownSecrets);
  return what ? { kind: "secret", what } : undefined;
}

/** Markers typed into the text and markers given beside it mean the same. */
export function resolveNote(
  view: View,
  draft: NoteDraft,
  occasion: Occasion,
  ownSecrets: string[],
): ResolvedNote | NoteProblem {
  const given = normalise(draft.text);
  const typed = given.length > LONGEST_READ ? { ...takeApart(""), words: given } : takeApart(given);
  const { words } = typed;
  const problem = checkWords(typed, ownSecrets);
  if (problem) return problem;
  if (given && !words) return { kind: "onlyMarkers" };
  const named = [...new Set([...typed.markers.replaces, ...(draft.replaces ?? [])])];
  const unknown = named.find((id) => id >= occasion.count);
  if (unknown !== undefined) return { kind: "noSuchMemory", id: unknown, count: occasion.count };

  const { replaces, superseded, siblings } = follow(view, named, occasion);
  const replaced = replaces.map((id) => view.memory(id));
  const pin = typed.markers.pin || (draft.pin ?? replaced.some(({ markers }) => markers.pin));
  const restated = replaced.findLast((old) => old.words === words && old.markers.until);
  const date = draft.until ?? typed.markers.until ?? restated?.markers.until;
  const markers = { ...typed.markers, pin, replaces, until: date === NO_DATE ? undefined : date };
  const text = putTogether({ markers, words });
  const wordFlaw = textFlaw(words);
  const flaw = wordFlaw && wordFlaw.kind !== "tooLong" ? wordFlaw : textFlaw(text);
  if (flaw) return { kind: "badText", flaw, markerBytes: text.length - words.length };
  return { markers, words, text, superseded, siblings };
}

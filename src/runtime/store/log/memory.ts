// A memory, taken apart. Every reader gets this, so none has to ask what may be shown.
import { LIMITS } from "../../../../schema/limits.js";
import { FIXED_WORDS } from "../../../../schema/markers.js";
import { codeOf, replaceHidden } from "../../../../schema/text.js";
import { type Markers, markerCodec } from "../../../generated/markers.js";
import { memoryCodec } from "../../../generated/records.js";

export type { Markers };

export interface Marked {
  markers: Markers;
  /** The text without its markers. */
  words: string;
}

/** A record as it is stored, whatever has become of it since. */
export interface Entry extends Marked {
  id: number;
  date: string;
  /** Markers and words. */
  text: string;
}

/** The records that withdraw and restore are bookkeeping. */
export type Standing = "current" | "replaced" | "withdrawn" | "bookkeeping" | "damaged";

/** Its words, text and markers are safe to show. Of a withdrawn one, only `replaces` is left. */
export interface Memory extends Entry {
  standing: Standing;
  /** The highest id that replaces it, directly or through others. */
  replacedBy?: number;
  /** For a restatement, the date of the first memory with these words. */
  firstNoted?: string;
}

export function takeApart(text: string): Marked {
  return markerCodec.parse(text);
}

export function putTogether(marked: { markers: Partial<Markers>; words: string }): string {
  return markerCodec.format(marked.markers, marked.words);
}

export function isBookkeeping({ withdraws, restores }: Markers): boolean {
  return withdraws.length > 0 || restores.length > 0;
}

/** Gives undefined for a damaged or wrongly numbered record. */
export function readEntry(record: Buffer, id: number): Entry | undefined {
  const stored = memoryCodec.decode(record);
  if (stored?.id !== id) return undefined;
  const { markers, words } = takeApart(stored.text);
  return { id, date: stored.date, text: stored.text, markers, words };
}

export function hasPassed({ standing, markers: { until } }: Memory, today: string): boolean {
  return standing === "current" && until !== undefined && until < today;
}

/** The stored text that stands in for a withdrawn memory in an erased copy. */
export function erased({ markers: { replaces } }: Marked): string {
  const spelled = (words: string): string => putTogether({ markers: { replaces }, words });
  const text = spelled(FIXED_WORDS.erased);
  return Buffer.byteLength(text) > LIMITS.textBytes ? spelled("-") : text;
}

/** Another program may have stored what a terminal obeys, or what only a model can see. */
export function visible(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  const showing = (show: (hidden: string) => string): string =>
    replaceHidden(text.replace(/[\t\v\f\u0085\u2028\u2029]/g, " "), show).replace(
      /\p{Cc}+/gu,
      show,
    );
  const spelled = showing((hidden) => Array.from(hidden, (one) => `<${codeOf(one)}>`).join(""));
  // Replies are laid out for lines of a known length.
  return Buffer.byteLength(spelled) <= LIMITS.textBytes ? spelled : showing(() => "?");
}

/** What readers get of an entry. */
export function shown(entry: Entry, standing: Standing): Memory {
  const { id, date, text, words, markers } = entry;
  if (standing === "withdrawn") {
    const left = { ...takeApart("").markers, replaces: markers.replaces };
    return { id, date, text: "", words: "", markers: left, standing };
  }
  const safe = visible(words);
  const whole = safe === words ? text : text.slice(0, -words.length) + safe;
  return { id, date, text: whole, words: safe, markers, standing };
}

export function damagedMemory(id: number): Memory {
  const text = "(damaged record: the owner should run `apocrypha verify`)";
  return { id, date: "????-??-??", text, ...takeApart(text), standing: "damaged" };
}

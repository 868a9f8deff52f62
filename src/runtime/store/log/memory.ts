// A record of the log, taken apart into its markers and its words.
import { LIMITS } from "../../../../schema/limits.js";
import { FIXED_WORDS } from "../../../../schema/markers.js";
import { codeOf, replaceHidden } from "../../../../schema/text.js";
import type { Topic } from "../../../../schema/topics.js";
import { type Markers, markerCodec } from "../../../generated/markers.js";
import { type MemoryRecord, memoryCodec } from "../../../generated/records.js";
import { nextDate } from "../repeats.js";

export type { Markers };

export interface Marked {
  markers: Markers;
  /** The text without its markers. */
  words: string;
}

/** A record as it is stored, whatever has become of it since. `text` is markers and words. */
export type Entry = MemoryRecord & Marked;

/**
 * The records that withdraw, restore and label are bookkeeping. A memory is hidden from a client
 * that is limited to other topics.
 */
export type Standing = "current" | "replaced" | "withdrawn" | "bookkeeping" | "damaged" | "hidden";

/** Its words, text and markers are safe to show. Of a withdrawn one, only `replaces` is left. */
export interface Memory extends Entry {
  standing: Standing;
  /** Its `from`, or else its date. */
  day: string;
  // These three differ from the markers once a label has changed them.
  topic?: Topic;
  isPast: boolean;
  isPinned: boolean;
  /** The highest id that replaces it, directly or through others. */
  replacedBy?: number;
  /** A replacement that has not begun. */
  changes?: { day: string; id: number };
  /** It is current again, because all of its later versions are withdrawn. */
  isCorrectionWithdrawn?: boolean;
  /** For a restatement, the date of the first memory with these words. */
  firstNoted?: string;
  /** It is current, and its `from` is still to come. */
  isNotYet?: boolean;
  /** Its `until` or next repeat. Only a current memory that is not past is ever due. */
  due?: string;
  hasPassed?: boolean;
  /** As replies show it, with its marks. */
  line: string;
}

export type Dates = Partial<Pick<Markers, "from" | "until" | "every">>;

/** Stands for the date of a memory that cannot be read or shown. */
export const NO_DATE = "????-??-??";

export function takeApart(text: string): Marked {
  return markerCodec.parse(text);
}

export function putTogether(marked: { markers: Partial<Markers>; words: string }): string {
  return markerCodec.format(marked.markers, marked.words);
}

/** As many texts as it takes to name all of the ids under one marker. */
export function putTogetherForIds(
  marker: "withdraws" | "restores" | "labels",
  ids: number[],
  { markers, words }: { markers?: Partial<Markers>; words: string },
): string[] {
  const textOf = (some: number[]): string =>
    putTogether({ markers: { ...markers, [marker]: some }, words });
  const groups: number[][] = [];
  for (const id of ids) {
    const last = groups.at(-1);
    if (last && textOf([...last, id]).length <= LIMITS.textBytes) last.push(id);
    else groups.push([id]);
  }
  return groups.map(textOf);
}

export function isBookkeeping({ withdraws, restores, labels }: Markers): boolean {
  return withdraws.length + restores.length + labels.length > 0;
}

/** Gives undefined for a damaged or wrongly numbered record. */
export function readEntry(record: Buffer, id: number): Entry | undefined {
  const stored = memoryCodec.decode(record);
  if (stored?.id !== id) return undefined;
  const { markers, words } = takeApart(stored.text);
  return { id, date: stored.date, text: stored.text, markers, words };
}

/** `until`, or its next repeat once that has gone by. */
export function dueDate({ until, every }: Dates, today: string): string | undefined {
  return until && every ? nextDate(until, every, today) : until;
}

/** The day on which it begins, if that is still to come, or else its due date. */
export function comingDate(dates: Dates, today: string): string | undefined {
  return dates.from && dates.from > today ? dates.from : dueDate(dates, today);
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

/** The entry with its words made visible. */
export function safeToShow(entry: Entry): Entry {
  const { text, words } = entry;
  const safe = visible(words);
  return safe === words
    ? entry
    : { ...entry, text: text.slice(0, -words.length) + safe, words: safe };
}

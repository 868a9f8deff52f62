// The date that a line may open with, and the punctuation around it.
import { leadingDate, leadingTime, UNKNOWN_DATE } from "./date-spellings.js";

export interface Opening {
  /** As in LOG.txt. */
  id: string;
  date: string;
  time: string;
  /** After the date, its time and their punctuation. */
  rest: string;
  /** Brackets, a colon, a dash or a machine's way of writing part it from the sentence. */
  isSetOff: boolean;
}

export const NEARLY_A_DATE = /^(?:19|20)\d\d[/.-]\d+[/.-]\d\S*/;
const OPENER = /^(?:#(\d+)\s+)?([*_`]{0,2}(?:\\?\[\[?|[(【（])?)/;
const CLOSER = /^(?:\\?\]\]?|[)】）])?:?[*_`]{0,2}/;
/** A full stop or a dash that touches a figure is part of it. */
const SEPARATOR = /^(?:[:：,;|]|\.(?!\d)|\s*(?:[\p{Pd}:|→]|--|->)(?=\s|$)|[–—](?=\p{L})|\t)/u;
const NO_DATE = new RegExp(String.raw`^[[(](?:${UNKNOWN_DATE})[\])]`, "i");

/** `[unknown]` opens a line with an empty date. A range of days opens none. */
export function openingOf(text: string): Opening | undefined {
  const unknown = NO_DATE.exec(text)?.[0];
  if (unknown) {
    const rest = text.slice(unknown.length).replace(SEPARATOR, "").trim();
    return { id: "", date: "", time: "", rest, isSetOff: true };
  }
  const [before = "", id = "", opener = ""] = OPENER.exec(text) ?? [];
  const date = leadingDate(text.slice(before.length));
  if (!date) return undefined;
  const afterDate = text.slice(before.length + date.length);
  const time = leadingTime(afterDate);
  const after = afterDate.slice(time.length);
  const closer = opener && (CLOSER.exec(after)?.[0] ?? "");
  if (opener ? !/[^:]/.test(closer) : !/^($|[\s.:：,;|–—])/.test(after)) return undefined;
  const separator = SEPARATOR.exec(after.slice(closer.length))?.[0] ?? "";
  const rest = after.slice(closer.length + separator.length).trim();
  if (/\p{Pd}/u.test(separator) && !closer) {
    if (leadingDate(rest)) return undefined;
    if (time && leadingTime(` ${rest}`))
      return { id, date, time: "", rest: afterDate.trim(), isSetOff: true };
  }
  const isSetOff = /[\])】）:]/.test(closer) || /[^,]/.test(separator) || /^T|:\d\d:/.test(time);
  return { id, date, time, rest, isSetOff };
}

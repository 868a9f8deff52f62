// Which of the words that open a line are its date, and which belong to its sentence.
import { leadingDate, leadingTime, RANGE, UNKNOWN_DATE } from "./dates.js";
import type { Row } from "./reading.js";

export interface Opening {
  /** With its time. Empty for `[unknown]`. */
  date: string;
  until?: string;
  /** After the date and its punctuation. */
  rest: string;
  /** Brackets, a colon, a dash or a machine's way of writing part it from the sentence. */
  isSetOff: boolean;
}

/** A line as export writes it, or as LOG.txt holds it. */
export const PLAIN_LINE = /^(?:#(\d+)\s+)?(\d{4}-\d\d-\d\d)\s+(?=\S)/;
export const BOX = /^(?:\[.?\]|[☐☑☒])\s+/;
const MISTYPED_DATE = /^(?:19|20)\d\d[/.-]\d+[/.-]\d\S*/;
const NO_DATE = new RegExp(String.raw`^\**[[(](?:${UNKNOWN_DATE})[\])]\**`, "i");
const OPENER = /^[*_`]{0,2}(?:\\?\[\[?|[(【（])?/;
const CLOSER = /^(?:\\?\]\]?|[)】）])?:?[*_`]{0,2}/;
/** A full stop or a dash that touches a figure is part of it. */
const SEPARATOR = /^(?:[:：,;|]|\.(?!\d)|\s*(?:[\p{Pd}:|→]|--|->)(?=\s|$)|[–—](?=\p{L})|\t)/u;
/** What carries a sentence on from the date or time that opens it. */
export const GOES_ON =
  /^\s*(?:is|was|are|were|will|would|has|had|marks|marked|to|until|till|through|and|or|onwards?)\b/;

function timeOf(text: string): string {
  const time = leadingTime(text);
  const after = text.slice(time.length);
  return GOES_ON.test(after) || /^\s*\p{Pd}\s*\d\d?[:ap]/u.test(after) ? "" : time;
}

function rangeEndOf(text: string): string {
  const { 0: sign = "", index } = RANGE.exec(text.slice(0, 10)) ?? {};
  const end = index === 0 && leadingDate(text.slice(sign.length));
  return end ? sign + end : "";
}

export function openingOf(text: string): Opening | undefined {
  let rest = text;
  const take = (find: RegExp | ((text: string) => string)): string => {
    const found = find instanceof RegExp ? (find.exec(rest)?.[0] ?? "") : find(rest);
    rest = rest.slice(found.length);
    return found;
  };
  if (take(NO_DATE)) return { date: "", rest: rest.replace(SEPARATOR, "").trim(), isSetOff: true };
  const [opener, day] = [take(OPENER), take(leadingDate)];
  if (!day) return undefined;
  const [time, end, closer] = [take(timeOf), take(rangeEndOf), opener && take(CLOSER)];
  if (opener ? !/[^:]/.test(closer) : !/^($|[\s.:：,;|–—])/.test(rest)) return undefined;
  const isSetOff = /[^,]/.test(take(SEPARATOR) + closer) || /^T|:\d\d:/.test(time);
  return { date: day + time, until: end.replace(RANGE, ""), rest: rest.trim(), isSetOff };
}

const isInWords = ({ date }: Opening): boolean => /\p{L}/u.test(leadingDate(date));

/**
 * Moves each row's date out of its text, unless it may be part of the sentence. A `YYYY-MM-DD text`
 * line loses a separator or time only if all such lines have one. A date in words that nothing sets
 * off is taken only if every line opens with one.
 */
export function takeDates(all: Row[]): void {
  const rows = all.filter(({ doubt }) => !doubt);
  const openings = rows.map(({ text }) => openingOf(text));
  const dated = rows.filter((_, index) => openings[index]);
  const inLowerCase = openings.filter((one) => /^\p{Ll}/u.test(one?.rest ?? "")).length;
  const standAlone = inLowerCase === 0 || (inLowerCase > 1 && inLowerCase === rows.length);
  const isEveryLineDated = standAlone && openings.every((one) => one && !GOES_ON.test(one.rest));
  const allHaveSeparator =
    dated.length > 1 &&
    rows.every(({ text }, index) => openings[index]?.rest !== text.replace(PLAIN_LINE, ""));
  for (const [index, row] of rows.entries()) {
    const { text, isExported } = row;
    const opening = openings[index];
    const [start = "", id, date] = (isExported && PLAIN_LINE.exec(text)) || [];
    row.forms = [text];
    if (start && (id || !opening || !(allHaveSeparator || opening.until))) {
      const literal = text.slice(start.length);
      Object.assign(row, { id, date, text: literal, forms: [literal, opening?.rest ?? literal] });
    } else if (!opening) {
      // A mistyped date must be reported, and not become a text with today's date.
      if (!leadingDate(text) || /^\S+\d[a-z]/.test(text)) row.date = MISTYPED_DATE.exec(text)?.[0];
    } else if (
      start ||
      opening.isSetOff ||
      (isInWords(opening) ? isEveryLineDated : !GOES_ON.test(opening.rest))
    ) {
      Object.assign(row, { date: opening.date, until: opening.until, text: opening.rest });
    }
  }
}

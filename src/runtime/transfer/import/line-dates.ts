// Which of the words that open a line are its date, and which belong to its sentence.
import { leadingDate, leadingTime } from "./date-spellings.js";
import type { Reading, Row } from "./reading.js";

/** A line as export writes it, or as LOG.txt holds it. */
export const PLAIN_LINE = /^(?:#(\d+)\s+)?(\d{4}-\d\d-\d\d)\s+(?=\S)/;
const OPENING = /^(?:#(\d+)\s+)?([*_`]{0,2}[[(]?)/;
const CLOSING = /^[\])]?:?[*_`]{0,2}/;
/** A full stop or a dash that touches a figure is part of it. */
const SEPARATOR = /^(?:[:,;|]|\.(?!\d)|\s*[\p{Pd}:|](?=\s|$)|[–—](?=\p{L}))/u;
const NO_DATE = /^[[(](?:unknown(?: date)?|date unknown|no date|undated|n\/a|\?+|yyyy-mm-dd)[\])]/i;
const NEARLY_A_DATE = /^(?:19|20)\d\d[/.-]\d+[/.-]\d\S*/;
/** What carries a sentence on from the date or time that opens it. */
const LINK =
  /^(?:is|was|are|were|will|would|has|had|marks|marked|to|until|till|through|and|or|onwards?)\b/;

interface Opening {
  id: string;
  date: string;
  time: string;
  /** After the date, its time and their punctuation. */
  rest: string;
  /** Punctuation, or a machine's way of writing, says that it is no part of the sentence. */
  isSetOff: boolean;
}

function openingOf(text: string): Opening | undefined {
  const [before = "", id = "", opener = ""] = OPENING.exec(text) ?? [];
  const date = leadingDate(text.slice(before.length));
  if (!date) return undefined;
  const time = leadingTime(text.slice(before.length + date.length));
  const after = text.slice(before.length + date.length + time.length);
  const closer = opener ? (CLOSING.exec(after)?.[0] ?? "") : "";
  if (opener ? !/[^:]/.test(closer) : !/^($|[\s.:,;|–—])/.test(after)) return undefined;
  const separator = SEPARATOR.exec(after.slice(closer.length))?.[0] ?? "";
  const rest = after.slice(closer.length + separator.length).trim();
  const isRange =
    /\p{Pd}/u.test(separator) && (leadingDate(rest) || (time && leadingTime(` ${rest}`)));
  if (isRange)
    return time
      ? { id, date, time: "", rest: `${time} ${after}`.replace(/^[,T]/, "").trim(), isSetOff: true }
      : undefined;
  const isSetOff =
    /[[(]/.test(opener) ||
    /[^,]/.test(separator) ||
    closer.includes(":") ||
    /^T|:\d\d:/.test(time) ||
    after.startsWith("\t");
  return { id, date, time, rest, isSetOff };
}

const isLowerCase = ({ rest }: Opening): boolean => /^\p{Ll}/u.test(rest);
const isInWords = ({ date }: Opening): boolean => /\p{L}/u.test(date);
const endsAtTime = (opening: Opening): boolean => opening.isSetOff || !isLowerCase(opening);

/** Whether something after the date could be left out. */
function hasLead(text: string): boolean {
  const opening = openingOf(text);
  if (!opening) return false;
  return opening.time
    ? endsAtTime(opening)
    : opening.isSetOff && !text.endsWith(`\t${opening.rest}`);
}

/** What holds for a file's lines as a whole. */
interface Habits {
  /** Several lines have a date, and all have a time or a separator after it. */
  sharesLead: boolean;
  /** Every line opens with a date, and a sentence of its own follows. */
  isEveryLineDated: boolean;
}

function habitsOf(rows: Row[], titleRows: number): Habits {
  let [dated, led, inWords, lowerCase, linked] = [0, 0, 0, 0, 0];
  for (const { text } of rows) {
    const opening = openingOf(text);
    if (!opening) continue;
    dated++;
    if (hasLead(text)) led++;
    if (opening.isSetOff || !isInWords(opening)) continue;
    inWords++;
    if (isLowerCase(opening) && !opening.time) lowerCase++;
    if (LINK.test(opening.rest) && !opening.time) linked++;
  }
  // Some people write no capitals at all.
  const standAlone = linked === 0 && (lowerCase === 0 || (inWords > 1 && lowerCase === inWords));
  return {
    sharesLead: dated > 1 && led === dated,
    isEveryLineDated: dated === rows.length - titleRows && standAlone,
  };
}

function takePlain(
  row: Row,
  [start, id = "", date = ""]: RegExpExecArray,
  habits: Habits,
  reading: Reading,
): void {
  const literal = row.text.slice(start.length);
  const opening = hasLead(row.text) ? openingOf(row.text) : undefined;
  Object.assign(row, { id, date, text: literal });
  if (!opening || id) return;
  row.otherText = opening.rest;
  if (!habits.sharesLead) return;
  Object.assign(row, { date: date + opening.time, text: opening.rest, otherText: literal });
  reading.takeOff(row.line, "the time or dash after the date is");
}

function takeOther(row: Row, habits: Habits, reading: Reading): void {
  const { text } = row;
  const unknown = NO_DATE.exec(text)?.[0];
  const opening = openingOf(text);
  if (unknown) {
    Object.assign(row, { date: "", text: text.slice(unknown.length).replace(SEPARATOR, "") });
    reading.takeOff(row.line, `"${unknown}" in place of a date is`);
  } else if (!opening) {
    // A mistyped date must be reported, and not become a text with today's date.
    if (!leadingDate(text) || !/^\S+\s+\p{Pd}\s/u.test(text))
      row.date = NEARLY_A_DATE.exec(text)?.[0] ?? row.date;
  } else if (
    opening.isSetOff ||
    (isInWords(opening) ? habits.isEveryLineDated : opening.time || !LINK.test(opening.rest))
  ) {
    const { id, date, time, rest } = opening;
    const keepsTime = time !== "" && !endsAtTime(opening);
    const words = keepsTime
      ? text.slice(text.indexOf(date) + date.length).replace(/^[,.]/, "")
      : rest;
    Object.assign(row, { id, date: keepsTime ? date : date + time, text: words });
    if (time && !keepsTime) reading.takeOff(row.line, "the time after the date is");
  }
}

export function opensWithDate(text: string): boolean {
  return openingOf(text) !== undefined || NO_DATE.test(text);
}

/** Moves each row's date out of its text. Only a row that came with no list mark `isExported`. */
export function takeDates(rows: Row[], titleRows: number, reading: Reading): void {
  const habits = habitsOf(rows, titleRows);
  for (const row of rows) {
    const plain = row.isExported && PLAIN_LINE.exec(row.text);
    if (plain) takePlain(row, plain, habits, reading);
    else takeOther(row, habits, reading);
  }
}

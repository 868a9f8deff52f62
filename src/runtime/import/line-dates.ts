// Which of the words that open a line are its date, and which belong to its sentence.
import { leadingDate } from "./date-spellings.js";
import { NEARLY_A_DATE, type Opening, openingOf } from "./opening.js";
import type { Reading, Row } from "./reading.js";

/** A line as export writes it, or as LOG.txt holds it. */
export const PLAIN_LINE = /^(?:#(\d+)\s+)?(\d{4}-\d\d-\d\d)\s+(?=\S)/;
/** What carries a sentence on from the date or time that opens it. */
const LINK =
  /^(?:is|was|are|were|will|would|has|had|marks|marked|to|until|till|through|and|or|onwards?)\b/;

export const isLinked = ({ rest, isSetOff }: Opening): boolean => !isSetOff && LINK.test(rest);
const isLowerCase = ({ rest, isSetOff }: Opening): boolean => !isSetOff && /^\p{Ll}/u.test(rest);
const isInWords = ({ date }: Opening): boolean => /\p{L}/u.test(date);

/** Whether a time or a separator follows the date. A tab is only a space. */
function hasLead(text: string, opening: Opening): boolean {
  if (opening.time) return !isLinked(opening);
  return text.replace(PLAIN_LINE, "") !== opening.rest;
}

/** What holds for a file's lines as a whole. */
interface Habits {
  /** Several lines have a date, and all of those a time or a separator after it. */
  sharesLead: boolean;
  /** Every line opens with a date, and a sentence of its own follows. */
  isEveryLineDated: boolean;
}

function habitsOf(rows: Row[]): Habits {
  const count = { dated: 0, led: 0, inWords: 0, lowerCase: 0, linked: 0 };
  for (const { text } of rows) {
    const opening = openingOf(text);
    if (!opening?.date) continue;
    count.dated++;
    if (hasLead(text, opening)) count.led++;
    if (!isInWords(opening) || opening.time) continue;
    count.inWords++;
    if (isLowerCase(opening)) count.lowerCase++;
    if (isLinked(opening)) count.linked++;
  }
  const usesNoCapitals = count.inWords > 1 && count.lowerCase === count.inWords;
  const standAlone = count.linked === 0 && (count.lowerCase === 0 || usesNoCapitals);
  return {
    sharesLead: count.dated > 1 && count.led === count.dated,
    isEveryLineDated: count.dated === rows.length && standAlone,
  };
}

function takePlain(row: Row, habits: Habits, reading: Reading): void {
  const [start = "", id = "", date = ""] = PLAIN_LINE.exec(row.text) ?? [];
  const literal = row.text.slice(start.length);
  const opening = openingOf(row.text);
  if (id || !opening || !hasLead(row.text, opening)) {
    Object.assign(row, { id, date, text: literal });
  } else if (habits.sharesLead) {
    Object.assign(row, { date: date + opening.time, text: opening.rest, otherText: literal });
    reading.takeOff(row.line, "the time or dash after the date is");
  } else Object.assign(row, { date, text: literal, otherText: opening.rest });
}

function isLinesDate(opening: Opening, habits: Habits): boolean {
  if (opening.isSetOff) return true;
  return isInWords(opening) ? habits.isEveryLineDated : opening.time !== "" || !isLinked(opening);
}

function takeOther(row: Row, habits: Habits, reading: Reading): void {
  const { text, line } = row;
  const opening = openingOf(text);
  if (!opening) {
    // A mistyped date must be reported, and not become a text with today's date.
    const [mistyped] = NEARLY_A_DATE.exec(text) ?? [];
    if (mistyped && mistyped !== leadingDate(text)) row.date = mistyped;
    return;
  }
  if (!isLinesDate(opening, habits)) return;
  const { id, date, time, rest, isSetOff } = opening;
  if (isSetOff) reading.isReshaped = true;
  if (time && (isLinked(opening) || (isLowerCase(opening) && !habits.sharesLead))) {
    Object.assign(row, { id, date, text: text.slice(text.indexOf(time)).replace(/^[,.]/, "") });
  } else {
    Object.assign(row, { id, date: date + time, text: rest });
    if (time) reading.takeOff(line, "the time after the date is");
    if (!date) reading.takeOff(line, "the word for an unknown date is");
  }
}

/** Moves each row's date out of its text. */
export function takeDates(rows: Row[], reading: Reading): void {
  const habits = habitsOf(rows);
  for (const row of rows) (row.isExported ? takePlain : takeOther)(row, habits, reading);
}

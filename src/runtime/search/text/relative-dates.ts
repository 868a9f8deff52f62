// Reads the times that a query names by their distance from today.
import { SPELT, speltValue } from "./spelt-numbers.js";
import { COUNT, type Phrase, readPhrases, type Unit, UNITS } from "./time-phrases.js";

/** The first and the last day. */
export type Days = [string, string];

interface Found {
  match: RegExpExecArray;
  days: Days;
}

const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
const A_COUNT = String.raw`((?<![\d.,])\d{1,3}|${SPELT})`;
const A_UNIT = `(${UNITS.join("|")})`;
/** Up to today, as in "the past two weeks" and "in the last month". */
const STRETCH = new RegExp(
  String.raw`\b(?:(?:past|last) (?:${A_COUNT}|(few|couple(?: of)?))|past|(?:in|over|within) the last) ${A_UNIT}s?\b`,
  "g",
);
const A_WHILE_AGO = new RegExp(String.raw`\b(?:few|couple(?: of)?|several) ${A_UNIT}s ago\b`, "g");
const A_FEW = 5;
const LAST_WEEKDAY = new RegExp(String.raw`\blast (${WEEKDAYS.join("|")})\b`, "g");
/** "The last week of May" and "last week before 10 May" do not count from today. */
const OTHER_ANCHOR = /^ (?:of |before (?:\S+ )?\d)/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** Hebrew and Arabic join "and", "in" and "from" to a phrase, in Hebrew in place of its "the". */
const PREFIX = "(?:ו?[בלמ]?|و?(?:بال|ال|ب)?)";
const LEADING_ARTICLE = /^(ה)(?=\S+ )/;

let knownPhrases: Map<string, Phrase> | undefined;

function day(year: number, month: number, date: number): string {
  return new Date(Date.UTC(year, month - 1, date)).toISOString().slice(0, 10);
}

function daysSinceMonday(today: string): number {
  return (new Date(today).getUTCDay() + 6) % 7;
}

function partsOf(today: string): [number, number, number] {
  const [year = 0, month = 0, date = 0] = today.split("-").map(Number);
  return [year, month, date];
}

/** The calendar's day, week or longer unit that lies so many from today's. */
function calendarDays(today: string, unit: Unit, offset: number): Days {
  const [year, month, date] = partsOf(today);
  const monday = date - daysSinceMonday(today) + 7 * offset;
  switch (unit) {
    case "day":
      return [day(year, month, date + offset), day(year, month, date + offset)];
    case "week":
      return [day(year, month, monday), day(year, month, monday + 6)];
    case "month":
      return [day(year, month + offset, 1), day(year, month + offset + 1, 0)];
    case "quarter": {
      const first = month - ((month - 1) % 3) + 3 * offset;
      return [day(year, first, 1), day(year, first + 3, 0)];
    }
    case "year":
      return [day(year + offset, 1, 1), day(year + offset, 12, 31)];
  }
}

function pastDays(today: string, unit: Unit, count: number): Days {
  const [year, month, date] = partsOf(today);
  const length = { day: 1, week: 7, month: 31, quarter: 92, year: 366 }[unit];
  return [day(year, month, date - count * length), today];
}

/** Scripts without spaces, and Korean with its particles, do not mark where a phrase ends. */
function patternOf(phrase: string): RegExp {
  const source = UNSPACED.test(phrase)
    ? phrase.replaceAll(" ", "").split("").join(" ?")
    : String.raw`(?<!\p{L})${PREFIX}${phrase.replace(LEADING_ARTICLE, "$1?")}(?!\p{L})`;
  return new RegExp(source.replace(COUNT, A_COUNT), "gu");
}

function countOf(written: string): number {
  return /^\d/.test(written) ? Number(written) : Math.ceil(speltValue(written));
}

function inAnyLanguage(text: string, today: string): Found[] {
  knownPhrases ??= readPhrases();
  const squeezed = text.replaceAll(" ", "");
  const mayHold = (phrase: string): boolean =>
    phrase
      .replace(LEADING_ARTICLE, "")
      .split(/[ #]/)
      .every((piece) => squeezed.includes(piece));
  return [...knownPhrases]
    .filter(([phrase]) => mayHold(phrase))
    .flatMap(([phrase, { unit, offset }]) =>
      Array.from(text.matchAll(patternOf(phrase)), (match) => ({
        match,
        days: calendarDays(today, unit, offset ?? -countOf(match[1] ?? "")),
      })),
    );
}

function inEnglish(text: string, today: string): Found[] {
  const each = (pattern: RegExp, read: (groups: (string | undefined)[]) => Days): Found[] =>
    Array.from(text.matchAll(pattern), (match) => ({ match, days: read(match.slice(1)) }));
  return [
    ...each(STRETCH, ([count = "1", few, unit]) =>
      pastDays(today, unit as Unit, few ? A_FEW : countOf(count)),
    ),
    ...each(A_WHILE_AGO, ([unit]) => [
      calendarDays(today, unit as Unit, -A_FEW)[0],
      calendarDays(today, unit as Unit, -1)[1],
    ]),
    ...each(LAST_WEEKDAY, ([name = ""]) => {
      const back = (daysSinceMonday(today) - WEEKDAYS.indexOf(name) + 7) % 7 || 7;
      return calendarDays(today, "day", -back);
    }),
  ];
}

/** "The day before yesterday" does not name yesterday too. */
function isInside({ match: part }: Found, { match: whole }: Found): boolean {
  const end = ({ 0: written, index }: RegExpExecArray): number => index + written.length;
  return part[0].length < whole[0].length && part.index >= whole.index && end(part) <= end(whole);
}

export function relativeDays(text: string, today: string): Found[] {
  const found = [...inAnyLanguage(text, today), ...inEnglish(text, today)];
  return found
    .filter(({ match }) => !OTHER_ANCHOR.test(text.slice(match.index + match[0].length)))
    .filter((one) => !found.some((other) => isInside(one, other)))
    .map(({ match, days }) => ({
      match,
      days: text.endsWith("since ", match.index) ? [days[0], today] : days,
    }));
}

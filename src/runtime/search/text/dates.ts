// Reads the times that a text names: in figures, or in English, Korean, Chinese or Japanese.
import { addDays, addMonths, dayBefore, intervalOf } from "../../store/repeats.js";
import { SPELT, speltValue } from "./number-words.js";

const NUMERIC_DATE = /(?<!\d)\d{4}[-./](\d\d?)(?:[-./](\d\d?))?(?!\d)/g;
const NUMBERED_MONTH = /(?<!\d)(\d\d?) ?[월月](?: ?(\d\d?) ?[일日号])?/g;
const HAN_MONTH = /(十[一二]?|[一二三四五六七八九])月/g;
const HAN_NUMBERS = "一 二 三 四 五 六 七 八 九 十 十一 十二".split(" ");
const YEAR = /(?<![\d.,#])((?:19|20)\d\d)(?![.,]?\d)[년年]?/g;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH_NAME =
  /(?<![\p{L}\d])(?:january|february|march|april|june|july|august|sept(?:ember)?|october|november|december|[a-z]{3})(?!\p{L})/gu;
/** "May I", "we may" and the names Jan, Jun and Del Mar. Beside a number, or after "in", they are months. */
const NOT_A_MONTH =
  /\bmay(?= (?:i|we|be|have|not)\b)|(?<=\b(?:i|we|you|he|she|it|they) )may\b|(?<!(?:\d|\d[a-z]{2}|\bin|\bsince) )\b(?:jan|mar|jun)\b(?!\.? \d)/g;
const DAY_BEFORE = /\b(\d\d?)(?:st|nd|rd|th|\.)? (?:of )?$/;
const DAY_AFTER = /^\.? (\d\d?)(?![\d,.]?\d)(?:st|nd|rd|th)?/;
/** People often note a thing up to this many days after it happened. */
const DAYS_TO_NOTE = 7;

/** Each phrase names the unit that lies so many from today's. */
const PHRASES: [RegExp, Unit, number][] = [
  [/\bday before yesterday\b|그저?께|그제|前天|一昨日/g, "day", -2],
  [/(?<!day before )\b(?:yesterday|last night)\b|어제|(?<!一)昨[天日]/g, "day", -1],
  [/\btoday\b|오늘|今[天日]/g, "day", 0],
  [/\btomorrow\b|내일|明[天日]/g, "day", 1],
  [/\b(?:last|previous) week\b|지난 ?주|上[周週]|先週/g, "week", -1],
  [/\bthis week\b|이번 ?주|[本这這今][周週]/g, "week", 0],
  [/\bnext week\b|다음 ?주|[下来][周週]/g, "week", 1],
  [/\b(?:last|previous) month\b|지난 ?달|上[个個]?月|先月/g, "month", -1],
  [/\bthis month\b|이번 ?달|(?:本|今|这个|這個)月/g, "month", 0],
  [/\bnext month\b|다음 ?달|下[个個]?月|来月/g, "month", 1],
  [/\b(?:last|previous) quarter\b/g, "quarter", -1],
  [/\bthis quarter\b/g, "quarter", 0],
  [/\b(?:last|previous) year\b|작년|지난해|[去昨]年/g, "year", -1],
  [/\bthis year\b|올해|今年/g, "year", 0],
  [/\bnext year\b|내년|[明来]年/g, "year", 1],
];
const COUNT = String.raw`((?<![\d.,])\d{1,3}|${SPELT})`;
const UNIT = "(day|week|month|quarter|year)s?";
const AGO = new RegExp(String.raw`${COUNT} ${UNIT} ago\b`, "g");
const UP_TO_TODAY = new RegExp(String.raw`\b(?:(?:past|last) ${COUNT}|past) ${UNIT}\b`, "g");
const DAYS_IN = { day: 1, week: 7, month: 31, quarter: 92, year: 366 };
/** "The last week of May" and "last week before 10 May" do not count from today. */
const OTHER_ANCHOR = /^ (?:of |before (?:\S+ )?\d)/;

type Unit = "day" | "week" | "month" | "quarter" | "year";

/** The first and the last day. */
type Days = [string, string];

/** A time, and where the text names it. */
export interface Time {
  kind: "year" | "month" | "day" | "relative";
  /** The same for two mentions of one time. */
  name: string;
  holds: (date: string) => boolean;
  /** Whether the date is a few days later, when what happened then may still be noted. */
  isJustBefore?: (date: string) => boolean;
  start: number;
  end: number;
}

type Span = Pick<Time, "start" | "end">;

function spanOf({ 0: written, index }: RegExpExecArray): Span {
  return { start: index, end: index + written.length };
}

/** `name` is a piece of YYYY-MM-DD, such as "-03-". */
function calendarTime(kind: Time["kind"], name: string, span: Span): Time {
  return { kind, name, holds: (date) => date.includes(name), ...span };
}

function monthAndDay(month: number | string, day: string | undefined, span: Span): Time[] {
  const name = `-${String(month).padStart(2, "0")}-`;
  const endingOn = (last: number) => (date: string) => {
    const monthsLater = (Number(date.slice(5, 7)) - Number(month) + 12) % 12;
    const gap = monthsLater * 31 + Number(date.slice(8)) - last;
    return gap > 0 && gap <= DAYS_TO_NOTE;
  };
  const whole = { ...calendarTime("month", name, span), isJustBefore: endingOn(31) };
  if (!day) return [whole];
  const single = calendarTime("day", `${name}${day.padStart(2, "0")}`, span);
  return [whole, { ...single, isJustBefore: endingOn(Number(day)) }];
}

function namedMonths(text: string): Time[] {
  return [...text.replace(NOT_A_MONTH, "   ").matchAll(MONTH_NAME)].flatMap((match) => {
    const month = MONTHS.indexOf(match[0].slice(0, 3)) + 1;
    if (!month) return [];
    const { start, end } = spanOf(match);
    const before = DAY_BEFORE.exec(text.slice(0, start));
    const after = before ? null : DAY_AFTER.exec(text.slice(end));
    const span = { start: before?.index ?? start, end: end + (after?.[0].length ?? 0) };
    return monthAndDay(month, (before ?? after)?.[1], span);
  });
}

/** The calendar's day, week (from Monday) or longer unit that lies so many from today's. */
function calendarDays(today: string, unit: Unit, offset: number): Days {
  const date = new Date(today);
  if (unit === "day" || unit === "week") {
    const daysGone = unit === "week" ? (date.getUTCDay() + 6) % 7 : 0;
    const first = addDays(today, DAYS_IN[unit] * offset - daysGone);
    return [first, addDays(first, DAYS_IN[unit] - 1)];
  }
  const months = intervalOf(unit).count;
  const first = addMonths(
    `${today.slice(0, 8)}01`,
    months * offset - (date.getUTCMonth() % months),
  );
  return [first, dayBefore(addMonths(first, months))];
}

function countOf(written = "1"): number {
  return /^\d/.test(written) ? Number(written) : Math.ceil(speltValue(written));
}

/** The times that a text names by their distance from today. */
function relativeTimes(text: string, today: string): Time[] {
  const times: Time[] = [];
  const add = (match: RegExpExecArray, [first, end]: Days): void => {
    const span = spanOf(match);
    if (OTHER_ANCHOR.test(text.slice(span.end))) return;
    const last = text.endsWith("since ", span.start) ? today : end;
    const holds = (date: string): boolean => date >= first && date <= last;
    times.push({ kind: "relative", name: `${first},${last}`, holds, ...span });
  };
  for (const [phrase, unit, offset] of PHRASES) {
    for (const match of text.matchAll(phrase)) add(match, calendarDays(today, unit, offset));
  }
  for (const match of text.matchAll(AGO)) {
    add(match, calendarDays(today, match[2] as Unit, -countOf(match[1])));
  }
  for (const match of text.matchAll(UP_TO_TODAY)) {
    const days = countOf(match[1]) * DAYS_IN[match[2] as Unit];
    add(match, [addDays(today, -days), today]);
  }
  return times;
}

/** The times in a text that `searchable` has folded. Without `today`, "yesterday" is only a word. */
export function timesOf(text: string, today?: string): Time[] {
  const times = namedMonths(text);
  for (const match of text.matchAll(YEAR)) {
    times.push(calendarTime("year", match[1] ?? "", spanOf(match)));
  }
  for (const match of [...text.matchAll(NUMERIC_DATE), ...text.matchAll(NUMBERED_MONTH)]) {
    times.push(...monthAndDay(match[1] ?? "", match[2], spanOf(match)));
  }
  for (const match of text.matchAll(HAN_MONTH)) {
    times.push(...monthAndDay(HAN_NUMBERS.indexOf(match[1] ?? "") + 1, undefined, spanOf(match)));
  }
  return today ? [...times, ...relativeTimes(text, today)] : times;
}

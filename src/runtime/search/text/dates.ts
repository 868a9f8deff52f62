// Reads the times that a text names: in figures, or in English, Korean, Chinese or Japanese.
import { relativeDays } from "./relative-dates.js";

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

/** A time, and where the text names it. */
export interface Time {
  kind: "year" | "month" | "day" | "relative";
  /** The same for two mentions of one time. */
  name: string;
  holds: (date: string) => boolean;
  /** Whether the date is a few days later, when what happened then may still be noted. */
  isJustBefore: (date: string) => boolean;
  start: number;
  end: number;
}

type Span = Pick<Time, "start" | "end">;

function spanOf({ 0: written, index }: RegExpExecArray): Span {
  return { start: index, end: index + written.length };
}

/** `name` is a piece of YYYY-MM-DD, such as "-03-". */
function calendarTime(kind: Time["kind"], name: string, span: Span): Time {
  return { kind, name, holds: (date) => date.includes(name), isJustBefore: () => false, ...span };
}

function monthAndDay(month: number | string, day: string | undefined, span: Span): Time[] {
  const name = `-${String(month).padStart(2, "0")}-`;
  const endingOn = (last: number) => (date: string) => {
    const gap = (Number(date.slice(5, 7)) - Number(month)) * 31 + Number(date.slice(8)) - last;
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
  for (const [match, days] of today ? relativeDays(text, today) : []) {
    const holds = (date: string): boolean => date >= days[0] && date <= days[1];
    times.push({
      kind: "relative",
      name: days.join(),
      holds,
      isJustBefore: () => false,
      ...spanOf(match),
    });
  }
  return times;
}

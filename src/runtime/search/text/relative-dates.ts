// Reads the times that a query names by their distance from today, in English, Korean, Chinese and Japanese.
import { SPELT, speltValue } from "./spelt-numbers.js";

type Unit = "day" | "week" | "month" | "quarter" | "year";

/** The first and the last day. */
type Days = [string, string];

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

function day(year: number, month: number, date: number): string {
  return new Date(Date.UTC(year, month - 1, date)).toISOString().slice(0, 10);
}

/** The calendar's day, week (from Monday) or longer unit that lies so many from today's. */
function calendarDays(today: string, unit: Unit, offset: number): Days {
  const [year = 0, month = 0, date = 0] = today.split("-").map(Number);
  if (unit === "day" || unit === "week") {
    const daysGone = unit === "week" ? (new Date(today).getUTCDay() + 6) % 7 : 0;
    const first = date - daysGone + DAYS_IN[unit] * offset;
    return [day(year, month, first), day(year, month, first + DAYS_IN[unit] - 1)];
  }
  const months = { month: 1, quarter: 3, year: 12 }[unit];
  const first = month - ((month - 1) % months) + months * offset;
  return [day(year, first, 1), day(year, first + months, 0)];
}

function countOf(written = "1"): number {
  return /^\d/.test(written) ? Number(written) : Math.ceil(speltValue(written));
}

export function relativeDays(text: string, today: string): [RegExpExecArray, Days][] {
  const found: [RegExpExecArray, Days][] = [];
  const add = (match: RegExpExecArray, [first, last]: Days): void => {
    if (OTHER_ANCHOR.test(text.slice(match.index + match[0].length))) return;
    found.push([match, [first, text.endsWith("since ", match.index) ? today : last]]);
  };
  for (const [phrase, unit, offset] of PHRASES) {
    for (const match of text.matchAll(phrase)) add(match, calendarDays(today, unit, offset));
  }
  for (const match of text.matchAll(AGO)) {
    add(match, calendarDays(today, match[2] as Unit, -countOf(match[1])));
  }
  for (const match of text.matchAll(UP_TO_TODAY)) {
    const days = countOf(match[1]) * DAYS_IN[match[2] as Unit];
    add(match, [calendarDays(today, "day", -days)[0], today]);
  }
  return found;
}

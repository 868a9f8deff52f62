// The ways in which people and programs write a day and a time.
import { z } from "zod";
import type { DateOrder } from "../../../schema/import.js";

/** The day that a spelling means in each order, where the calendar has one. */
export interface Moment extends Record<DateOrder, string | undefined> {
  /** From that day's midnight, in UTC if the time names its zone. */
  seconds?: number;
}

export const UNKNOWN_DATE = String.raw`unknown(?: date)?|date unknown|no date|undated|n/a|\?+|yyyy-mm-dd`;
/** What stands between the first and the last day of a range. */
export const RANGE =
  /\s*(?:->|\.\.|[→~〜～–—])\s*|\s+(?:-|to|until|till|through|bis|a[ul]?|até|tot|[дп]о)\s+/;
/** Seconds, milliseconds or microseconds since 1970, as they have been since 2001. */
export const EPOCH = /^(\d{10})\.?(\d*)$/;

const MONTH = String.raw`(?<name>[\p{L}\p{M}]{3,12})\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?`;
const YEAR = String.raw`(?<year>\d{4})`;
export const WEEKDAY = String.raw`(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?`;
const GAP = String.raw`(?:[/\p{Pd}]|\. ?)`;
/** As Japanese and Korean close a date. */
const WEEKDAY_SIGN = String.raw`\.?[(（][月火水木金土日월화수목금토일][)）]`;
const SPELLINGS = [
  String.raw`${YEAR}${GAP}(?<month>\d\d?)${GAP}(?<day>\d\d?)`,
  String.raw`${YEAR} ?[년年] ?(?<month>\d\d?) ?[월月] ?(?<day>\d\d?) ?[일日]`,
  String.raw`(?<first>\d\d?)${GAP}(?<second>\d\d?)${GAP}(?<third>\d{4})`,
  String.raw`(?<first>\d\d?)(?<gap>[/.-])(?<second>\d\d?)\k<gap>(?<third>\d\d)`,
  `${MONTH}[ /-]${DAY}(?:, ?|[ /-])${YEAR}`,
  `${DAY}[ /-]?(?:of |de )?${MONTH},?[ /-]?(?:de )?${YEAR}`,
  String.raw`${DAY}[/-]${MONTH}[/-](?<year>\d\d)`,
  `${YEAR}[ /-]${MONTH}[ /-]${DAY}`,
].map(
  (spelling) =>
    new RegExp(String.raw`^(?:${WEEKDAY},? )?${spelling}(?!\.?\d)(?:${WEEKDAY_SIGN})?`, "iu"),
);

const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]m\b`;
const ZONE = String.raw`(?: ?(?:Z|UTC|GMT)\b)?(?:(?:[+-]\d\d:?\d\d|\+\d\d)\b| [+-]\d\d:?[03]0\b)?`;
const TIME = new RegExp(String.raw`^\.?(?:T|,?\s+(?:at |오[전후] )?)(?:${CLOCK})${ZONE}`, "i");
const ZONE_NAME = /^(\.| [A-Z]{2,5}| \([A-Z]{2,5}[\d:+-]*\))?$/;

/** Chinese, Japanese and Korean number their months, so they need no names. */
const LANGUAGES = "en es pt fr de it nl sv pl ru uk el tr ar he hi id th".split(" ");
/** Beside a day, some languages decline the name. */
const STYLES = [{ month: "short" }, { month: "long" }, { month: "long", day: "numeric" }] as const;
const ACCENTS = /[\u0300-\u036F.]/g;

const realDay = z.string().date();
let months: Map<string, number> | undefined;

const plain = (name: string): string => name.normalize("NFD").toLowerCase().replace(ACCENTS, "");

function readMonths(): Map<string, number> {
  const names = new Map([["sept", 9]]);
  for (const language of LANGUAGES) {
    for (const style of STYLES) {
      const format = new Intl.DateTimeFormat(language, style);
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(Date.UTC(2001, month - 1, 15));
        const name = parts.find(({ type }) => type === "month")?.value ?? "";
        names.set(plain(name), month);
      }
    }
  }
  return names;
}

/** From 1 to 12, if the word is a month's name. */
function monthNamed(word: string): number | undefined {
  months ??= readMonths();
  return months.get(plain(word));
}

function isoDate(year: string, month: string, day: string): string | undefined {
  // As POSIX reads a two-digit year.
  const whole = year.padStart(4, Number(year) < 69 ? "20" : "19");
  return realDay.safeParse(`${whole}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`).data;
}

function matchDate(text: string): RegExpExecArray | undefined {
  if (!/^\D{0,24}\d/.test(text)) return undefined;
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(text);
    if (match && (!match.groups?.name || monthNamed(match.groups.name))) return match;
  }
  return undefined;
}

/** The date that a text starts with, as spelled, or "". */
export const leadingDate = (text: string): string => matchDate(text)?.[0] ?? "";

/** The time of day at the start of what follows a date, or "". */
export const leadingTime = (text: string): string => TIME.exec(text)?.[0] ?? "";

function secondsOf(time: string): number {
  const [, hour, minute = 0, second = "0"] = /(\d\d?)(?::(\d\d))?(?::([\d.,]+))?/.exec(time) ?? [];
  const [, sign, zoneHour = 0, zoneMinute = 0] = /([+-])(\d\d):?(\d\d)?$/.exec(time) ?? [];
  const afternoon = /p\.?m|오후/i.test(time) ? 12 : 0;
  const hours = /[ap]\.?m|오[전후]/i.test(time) ? (Number(hour) % 12) + afternoon : Number(hour);
  const offset = (Number(zoneHour) * 60 + Number(zoneMinute)) * (sign === "-" ? -1 : 1);
  return (hours * 60 + Number(minute) - offset) * 60 + Number(second.replace(",", "."));
}

/** Undefined unless the whole value is a date, with or without a time. */
export function readMoment(value: string): Moment | undefined {
  const spelled = value.replace(/\s+/g, " ").replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const { 0: date = "", groups } = matchDate(spelled) ?? {};
  const time = leadingTime(spelled.slice(date.length));
  if (!groups || !ZONE_NAME.test(spelled.slice(date.length + time.length))) return undefined;
  const { year, name, month = "", day = "", first = "", second = "", third = "" } = groups;
  const sure = year && isoDate(year, name ? String(monthNamed(name)) : month, day);
  return {
    dmy: year ? sure : isoDate(third, second, first),
    mdy: year ? sure : isoDate(third, first, second),
    ymd: year ? sure : isoDate(first, second, third),
    seconds: time ? secondsOf(time) : undefined,
  };
}

/** Whether a cell holds a date or a range of them. Bare digits could be any number. */
export function isDate(value: string): boolean {
  if (value.length > 100 || !/\D/.test(value)) return false;
  return !!readMoment(value) || value.split(RANGE).every(readMoment);
}

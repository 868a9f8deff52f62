import { z } from "zod";
import type { DateOrder } from "../../../schema/import.js";
import { monthNamed } from "./month-names.js";

/** The day that a spelling means in each order; undefined where the calendar has no such day. */
export type Readings = Record<DateOrder, string | undefined>;

export const UNKNOWN_DATE = String.raw`unknown(?: date)?|date unknown|no date|undated|n/a|\?+|yyyy-mm-dd`;
/** Seconds, milliseconds or microseconds since 1970, as they have been since 2001. */
export const EPOCH = /^(\d{10})(?:\.(\d+)|((?:\d{3}){1,2}))?$/;

const MONTH = String.raw`(?<name>[\p{L}\p{M}]{3,12})\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?`;
const YEAR = String.raw`(?<year>\d{4})`;
const WEEKDAY = String.raw`(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?`;
const GAP = String.raw`(?:[/\p{Pd}]|\. ?)`;

const SPELLINGS = [
  String.raw`${YEAR}${GAP}(?<month>\d\d?)${GAP}(?<day>\d\d?)`,
  String.raw`${YEAR} ?[년年] ?(?<month>\d\d?) ?[월月] ?(?<day>\d\d?) ?[일日]`,
  String.raw`(?<first>\d\d?)${GAP}(?<second>\d\d?)${GAP}(?<third>\d{4})`,
  String.raw`(?<first>\d\d?)(?<gap>[/.-])(?<second>\d\d?)\k<gap>(?<third>\d\d)`,
  `${MONTH}[ /-]${DAY}(?:, ?|[ /-])${YEAR}`,
  `${DAY}[ /-]?(?:of |de )?${MONTH},?[ /-]?(?:de )?${YEAR}`,
  String.raw`${DAY}[/-]${MONTH}[/-](?<year>\d\d)`,
  `${YEAR}[ /-]${MONTH}[ /-]${DAY}`,
].map((spelling) => new RegExp(String.raw`^${WEEKDAY}${spelling}(?!\.?\d)`, "iu"));

const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]m\b`;
const ZONE = String.raw`(?: ?(?:Z|UTC|GMT)\b)?(?:(?:[+-]\d\d:?\d\d|\+\d\d)\b| [+-]\d\d:?[03]0\b)?`;
const TIME = new RegExp(String.raw`^\.?(?:T|,?\s+(?:at |오[전후] )?)(?:${CLOCK})${ZONE}`, "i");

const LONGEST = 100;
const realDay = z.string().date();
/** As POSIX reads a two-digit year. */
const LAST_CENTURY_FROM = 69;

function isoDate(year: string, month: string, day: string): string | undefined {
  const century = Number(year) < LAST_CENTURY_FROM ? "20" : "19";
  const whole = year.length === 2 ? century + year : year;
  const date = `${whole}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  return realDay.safeParse(date).success ? date : undefined;
}

function readingsOf(parts: Record<string, string | undefined>): Readings {
  const { year, name, month = "", day = "", first = "", second = "", third = "" } = parts;
  if (year) {
    const date = isoDate(year, name ? String(monthNamed(name)) : month, day);
    return { dmy: date, mdy: date, ymd: date };
  }
  return {
    dmy: isoDate(third, second, first),
    mdy: isoDate(third, first, second),
    ymd: isoDate(first, second, third),
  };
}

function matchDate(text: string): RegExpExecArray | undefined {
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(text);
    const name = match?.groups?.name;
    if (match && (!name || monthNamed(name))) return match;
  }
  return undefined;
}

/** The date that a text starts with, as spelled, or "". */
export function leadingDate(text: string): string {
  return matchDate(text)?.[0] ?? "";
}

/** The time of day at the start of what follows a date, or "". */
export function leadingTime(text: string): string {
  return TIME.exec(text)?.[0] ?? "";
}

/** A value that is a date and perhaps a time, in those two parts. */
export function splitTime(value: string): { day: string; time: string } | undefined {
  if (value.length > LONGEST) return undefined;
  const spelled = value.replace(/\s+/g, " ").replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const day = leadingDate(spelled);
  const time = leadingTime(spelled.slice(day.length));
  const rest = spelled.slice(day.length + time.length);
  return day && /^(\.| [A-Z]{2,5}| \([A-Z]{2,5}[\d:+-]*\))?$/.test(rest)
    ? { day, time }
    : undefined;
}

/** Undefined unless the whole value is a date, with or without a time. */
export function readDate(value: string): Readings | undefined {
  const parts = matchDate(splitTime(value)?.day ?? "")?.groups;
  return parts && readingsOf(parts);
}

/** Seconds from the day's midnight, in UTC if the time names its zone. */
export function secondsOf(time: string): number {
  const [, hour, minute = 0, second = "0"] = /(\d\d?)(?::(\d\d))?(?::([\d.,]+))?/.exec(time) ?? [];
  const [, sign, zoneHour = 0, zoneMinute = 0] = /([+-])(\d\d):?(\d\d)?$/.exec(time) ?? [];
  const afternoon = /p\.?m|오후/i.test(time) ? 12 : 0;
  const hours = /[ap]\.?m|오[전후]/i.test(time) ? (Number(hour) % 12) + afternoon : Number(hour);
  const offset = (Number(zoneHour) * 60 + Number(zoneMinute)) * (sign === "-" ? -1 : 1);
  return (hours * 60 + Number(minute) - offset) * 60 + Number(second.replace(",", "."));
}

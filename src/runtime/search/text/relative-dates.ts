// Reads the times that a query names by their distance from today.
import { fold } from "./fold.js";
import { LANGUAGES } from "./months.js";
import { englishNumber } from "./numbers.js";

/** The first and the last day. */
export type Days = [string, string];

const UNITS = ["day", "week", "month", "year"] as const;
type Unit = (typeof UNITS)[number];

const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
const COUNTED =
  /\b(\w+) (day|week|month|year)s? ago\b|\b(?:past (?:(\w+) )?|last (\w+) )(day|week|month|year)s?\b/g;
const LAST_WEEKDAY = new RegExp(String.raw`\blast (${WEEKDAYS.join("|")})\b`, "g");
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}\p{sc=Thai}]/u;

interface Phrase {
  unit: Unit;
  offset: number;
}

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

/** The calendar's day, week, month or year that lies so many from today's. */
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
    case "year":
      return [day(year + offset, 1, 1), day(year + offset, 12, 31)];
  }
}

function pastDays(today: string, unit: Unit, count: number): Days {
  const [year, month, date] = partsOf(today);
  const length = { day: 1, week: 7, month: 31, year: 366 }[unit];
  return [day(year, month, date - count * length), today];
}

/**
 * Scripts without spaces, and Korean with its particles, do not mark where a phrase ends.
 * "The last week of May" is not last week.
 */
function patternOf(phrase: string): RegExp {
  const isUnspaced = UNSPACED.test(phrase);
  const source = isUnspaced ? phrase.replaceAll(" ", "").split("").join(" ?") : phrase;
  return new RegExp(isUnspaced ? source : String.raw`(?<!\p{L})${source}(?!\p{L}| of )`, "gu");
}

/** "Yesterday", "last week" and the like, as each language says them. */
function readPhrases(): Map<string, Phrase> {
  const phrases = new Map<string, Phrase>();
  for (const language of [...LANGUAGES, "ko", "ja", "zh", "zh-Hant"]) {
    const format = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
    for (const unit of UNITS) {
      for (const offset of [-2, -1, 0, 1]) {
        const phrase = fold(format.format(offset, unit));
        if (!/\d/.test(phrase)) phrases.set(phrase, { unit, offset });
      }
    }
  }
  return phrases;
}

export function relativeDays(
  text: string,
  today: string,
): { match: RegExpExecArray; days: Days }[] {
  const found: { match: RegExpExecArray; days: Days }[] = [];
  knownPhrases ??= readPhrases();
  const squeezed = text.replaceAll(" ", "");
  for (const [phrase, { unit, offset }] of knownPhrases) {
    if (!squeezed.includes(phrase.replaceAll(" ", ""))) continue;
    for (const match of text.matchAll(patternOf(phrase))) {
      found.push({ match, days: calendarDays(today, unit, offset) });
    }
  }
  for (const match of text.matchAll(COUNTED)) {
    const written = match[1] ?? match[3] ?? match[4] ?? "a";
    const count = /^\d{1,3}$/.test(written) ? Number(written) : englishNumber(written);
    const unit = UNITS.find((one) => one === (match[2] ?? match[5]));
    if (!count || !unit) continue;
    const days = match[1] ? calendarDays(today, unit, -count) : pastDays(today, unit, count);
    found.push({ match, days });
  }
  for (const match of text.matchAll(LAST_WEEKDAY)) {
    const back = (daysSinceMonday(today) - WEEKDAYS.indexOf(match[1] ?? "") + 7) % 7 || 7;
    found.push({ match, days: calendarDays(today, "day", -back) });
  }
  return found;
}

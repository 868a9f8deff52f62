// Reads the year, month and day that a query names.
import { fold } from "./fold.js";

/** Chinese, Japanese and Korean number their months, so they need no names. */
const LANGUAGES = "en es pt fr de it nl sv pl ru uk el tr ar he hi id th".split(" ");
const NUMERIC_DATE = /(?<!\d)(\d{4})[-./](\d\d?)(?:[-./](\d\d?))?(?!\d)/g;
const NUMBERED_MONTH = /(?<!\d)(\d\d?) ?[월月](?: ?(\d\d?) ?[일日号])?/g;
const HAN_MONTH = /(十[一二]?|[一二三四五六七八九])月/g;
const HAN_NUMBERS = "一 二 三 四 五 六 七 八 九 十 十一 十二".split(" ");
const YEAR = /(?<![\d.,])(?:19|20)\d\d(?![.,]?\d)/g;
const WORD_AND_DAY =
  /(?<=(?:\b(\d\d?)(?:st|nd|rd|th|\.)? (?:of |de )?)?)([\p{L}\p{M}]+)(?=(?:\.? (\d\d?)(?!\d))?)/gu;
const MAY_AS_VERB = /\bmay (?:i|we|be|have|not)\b|\b(?:i|we|you|he|she|it|they) may\b/g;

let monthNames: Map<string, number> | undefined;

function readMonthNames(): Map<string, number> {
  const names = new Map([["sept", 9]]);
  const learn = (language: string, options: Intl.DateTimeFormatOptions): void => {
    const format = new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
    for (let month = 1; month <= 12; month++) {
      const parts = format.formatToParts(Date.UTC(2001, month - 1, 15));
      names.set(fold(parts.find(({ type }) => type === "month")?.value ?? ""), month);
    }
  };
  learn("en", { month: "short" });
  for (const language of LANGUAGES) {
    learn(language, { month: "long" });
    // Beside a day, some languages decline the name.
    learn(language, { month: "long", day: "numeric" });
  }
  // Russian "in March" takes a case that no date format shows.
  for (const [name, month] of names) names.set(name.replace(/[ая]$/, "е"), month);
  return names;
}

/** Such as "-03-" or "-03-04": what the dates of that month or day hold. */
function monthAndDay(month: number | string, day: string | undefined): string[] {
  const part = `-${String(month).padStart(2, "0")}-`;
  return day ? [part, `${part}${day.padStart(2, "0")}`] : [part];
}

/** Pieces of YYYY-MM-DD. A date that holds more of them is closer to what was asked. */
export function datePartsOf(query: string): string[] {
  const text = fold(query).replace(MAY_AS_VERB, "");
  monthNames ??= readMonthNames();
  const parts: string[] = text.match(YEAR) ?? [];
  for (const [, , month = "", day] of text.matchAll(NUMERIC_DATE)) {
    parts.push(...monthAndDay(month, day));
  }
  for (const [, month = "", day] of text.matchAll(NUMBERED_MONTH)) {
    parts.push(...monthAndDay(month, day));
  }
  for (const [, month = ""] of text.matchAll(HAN_MONTH)) {
    parts.push(...monthAndDay(HAN_NUMBERS.indexOf(month) + 1, undefined));
  }
  for (const [, dayBefore, word = "", dayAfter] of text.matchAll(WORD_AND_DAY)) {
    const month = monthNames.get(word);
    if (month) parts.push(...monthAndDay(month, dayBefore ?? dayAfter));
  }
  return [...new Set(parts)];
}

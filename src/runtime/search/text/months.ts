import { fold } from "./fold.js";

/** Chinese, Japanese and Korean number their months, so they need no names. */
export const LANGUAGES = "en es pt fr de it nl sv pl ru uk el tr ar he hi id th".split(" ");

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

/** From 1 to 12, if the folded word is a month's name. */
export function monthNamed(word: string): number | undefined {
  monthNames ??= readMonthNames();
  // Hebrew joins "in" and "from" to the name.
  return monthNames.get(word) ?? monthNames.get(word.replace(/^ו?[בלמ]/, ""));
}

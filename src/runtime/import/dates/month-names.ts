/** Chinese, Japanese and Korean number their months, so they need no names. */
const LANGUAGES = "en es pt fr de it nl sv pl ru uk el tr ar he hi id th".split(" ");
/** Beside a day, some languages decline the name. */
const STYLES: Intl.DateTimeFormatOptions[] = [
  { month: "short" },
  { month: "long" },
  { month: "long", day: "numeric" },
];

let months: Map<string, number> | undefined;

function withoutAccents(name: string): string {
  return name
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\u0300-\u036F.]/g, "");
}

function readMonths(): Map<string, number> {
  const names = new Map([["sept", 9]]);
  for (const language of LANGUAGES) {
    for (const style of STYLES) {
      const format = new Intl.DateTimeFormat(language, { ...style, timeZone: "UTC" });
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(Date.UTC(2001, month - 1, 15));
        names.set(withoutAccents(parts.find(({ type }) => type === "month")?.value ?? ""), month);
      }
    }
  }
  return names;
}

/** From 1 to 12, if the word is a month's name. */
export function monthNamed(word: string): number | undefined {
  months ??= readMonths();
  return months.get(withoutAccents(word));
}

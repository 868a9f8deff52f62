// People start a line with a sign, a year or a day, where CommonMark only knows lists.
import { leadingDate } from "./date-spellings.js";
import { openingOf } from "./opening.js";

const LIST_MARK = /^(?:[-*+]|(\d{1,9})[.)])\s+(?=\S)/;
const YEARS_FROM = 1_000;

export const hasListMark = (line: string): boolean => LIST_MARK.test(line);

const signOf = (line: string): "-" | "+" | undefined =>
  /^([-+])\s/.exec(line)?.[1] as "-" | "+" | undefined;

/** Tells a list's marks from a line's own words, by the text's other lines. */
export class ListMarks {
  private readonly numbers = new Set<number>();
  private readonly bullets = { "-": 0, "+": 0 };

  constructor(lines: string[]) {
    for (const line of lines) {
      const [, number] = LIST_MARK.exec(line.trim()) ?? [];
      const sign = signOf(line.trim());
      if (sign) this.bullets[sign]++;
      else if (number && !leadingDate(line.trim())) this.numbers.add(Number(number));
    }
  }

  /** What follows the line's mark, if it has one. A second mark belongs to the words. */
  itemOf(line: string, mayHaveSign: boolean): string | undefined {
    const [mark = "", number] = LIST_MARK.exec(line) ?? [];
    const item = line.slice(mark.length);
    const sign = mayHaveSign && signOf(line);
    const isSigned = sign && this.bullets[sign] === 1 && /^\p{Sc}?\d/u.test(item);
    const isListed = number ? this.counts(Number(number), line) : !isSigned;
    return isListed || (openingOf(item) && !leadingDate(line)) ? item : undefined;
  }

  private counts(number: number, line: string): boolean {
    const { numbers } = this;
    if (number >= YEARS_FROM && !numbers.has(YEARS_FROM - 1)) return false;
    if (numbers.has(number - 1) || numbers.has(number + 1)) return true;
    return numbers.has(1) && !leadingDate(line);
  }
}

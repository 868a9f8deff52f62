// Numbers in English words.
const ONES = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const VALUES = new Map([
  ...ONES.map((word, at): [string, number] => [word, at + 1]),
  ...TENS.map((word, at): [string, number] => [word, 10 * (at + 2)]),
  ["half", 0.5],
]);
const BELOW_100 = `(?:(?:${TENS.join("|")})(?:[ -](?:${ONES.slice(0, 9).join("|")}))?|${ONES.join("|")})`;

/** A pattern for those below a thousand, and for "fifteen hundred". */
export const SPELT = String.raw`\b(?:half an?|(?:${BELOW_100}|an?)(?: hundred(?: and)? ${BELOW_100}| hundred| and a half)?)\b`;

/** The value of a match of `SPELT`. */
export function speltValue(written: string): number {
  const add = (sum: number, word: string): number =>
    word === "hundred" ? (sum || 1) * 100 : sum + (VALUES.get(word) ?? 0);
  return written.split(/[ -]/).reduce(add, 0) || 1;
}

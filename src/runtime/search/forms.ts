// Which indexed words may stand for a word of a query.
import { distance } from "fastest-levenshtein";
import { NONE } from "./index/chains.js";
import type { Lexicon } from "./index/lexicon.js";
import { isSpelt } from "./text/words.js";

/** How much a match counts, where the very word counts 1. */
const WEIGHT = { sameStem: 0.8, otherPrefix: 0.8, sharedPart: 0.7, typo: 0.7 };
const MOST_RELATIVES = 24;
/** No word of a language is longer, so anything longer is only looked up whole. */
const LONGEST_WORD = 40;

function joined(...choices: string[]): string[] {
  return choices.reduce(
    (starts, choice) =>
      starts.flatMap((start) => ["", ...choice.split(" ")].map((one) => start + one)),
    [""],
  );
}

/** Hebrew and Arabic write "and", "in", "the" and the like as part of the next word. */
const PREFIXES: [RegExp, string[]][] = [
  [/^\p{sc=Hebrew}/u, joined("ו", "ש כש", "ה ב ל כ מ מה")],
  [/^\p{sc=Arabic}/u, joined("و ف", "ال ب بال ل لل ك كال")],
];

export interface Form {
  key: number;
  weight: number;
}

/** The fewest letters that mean something at a word's start, and anywhere in it. */
interface Least {
  start: number;
  inside: number;
}

function leastFor(word: string): Least {
  // Short Latin words turn up in unrelated ones: "rent" in "parent" and "current".
  if (/^[a-z]/i.test(word)) return { start: 4, inside: 5 };
  // Thai compounds are made of whole words, which are short and never inflected.
  return /^\p{sc=Thai}/u.test(word) ? { start: Infinity, inside: 2 } : { start: 3, inside: 3 };
}

/** How alike two words are that share a beginning, or of which one holds the other; else 0. */
function likeness(one: string, other: string, least: Least): number {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  let shared = 0;
  while (shared < short.length && short[shared] === long[shared]) shared++;
  if (shared < Math.max(least.start, short.length * 0.6)) shared = 0;
  if (short.length >= least.inside && long.includes(short)) shared = short.length;
  return (2 * shared) / (short.length + long.length);
}

function isSwapOf(one: string, other: string): boolean {
  return one.split("").sort().join("") === other.split("").sort().join("");
}

function corrections(lexicon: Lexicon, word: string): Form[] {
  if (word.length < 4) return [];
  return lexicon.mayBeNear(word).flatMap((other) => {
    const edits = distance(word, other);
    const isClose = edits === 1 || (edits === 2 && (word.length >= 8 || isSwapOf(word, other)));
    return isClose ? [{ key: lexicon.keyOf(other), weight: WEIGHT.typo / Math.sqrt(edits) }] : [];
  });
}

function partsOf(word: string, shortest: number): string[] {
  const parts: string[] = [];
  for (let start = 0; start < word.length; start++) {
    for (let end = start + shortest; end <= word.length; end++) parts.push(word.slice(start, end));
  }
  return parts;
}

function sharingAPart(lexicon: Lexicon, word: string): Form[] {
  const least = leastFor(word);
  const shortest = Math.min(least.start, least.inside);
  if (word.length < shortest) return [];
  return [...partsOf(word, shortest), ...lexicon.mayHold(word.slice(0, least.start), word)]
    .map((other) => ({ other, weight: WEIGHT.sharedPart * likeness(word, other, least) }))
    .filter(({ weight }) => weight > 0)
    .map(({ other, weight }) => ({ key: lexicon.keyOf(other), weight }))
    .filter(({ key }) => key !== NONE);
}

function withOtherPrefixes(lexicon: Lexicon, word: string): Form[] {
  const prefixes = PREFIXES.find(([script]) => script.test(word))?.[1] ?? [];
  return prefixes
    .filter((prefix) => word.startsWith(prefix) && word.length >= prefix.length + 2)
    .flatMap((own) => prefixes.map((prefix) => lexicon.keyOf(prefix + word.slice(own.length))))
    .filter((key) => key !== NONE)
    .map((key) => ({ key, weight: WEIGHT.otherPrefix }));
}

/** `own` are the word and its inflections. `relatives` only look related, and serve languages that have no stemmer here. */
export function formsOf(
  lexicon: Lexicon,
  word: string,
  mayBeMistyped: boolean,
): { own: Form[]; relatives: Form[] } {
  const exact = lexicon.keyOf(word);
  const own = lexicon
    .inflections(word)
    .map((key) => ({ key, weight: key === exact ? 1 : WEIGHT.sameStem }));
  if (!isSpelt(word) || word.length > LONGEST_WORD) return { own, relatives: [] };
  const seen = new Set(own.map(({ key }) => key));
  const relatives = [
    ...withOtherPrefixes(lexicon, word),
    ...sharingAPart(lexicon, word),
    ...(mayBeMistyped && own.length === 0 ? corrections(lexicon, word) : []),
  ]
    .sort((one, other) => other.weight - one.weight)
    .filter(({ key }) => !seen.has(key) && seen.add(key));
  return { own, relatives: relatives.slice(0, MOST_RELATIVES) };
}

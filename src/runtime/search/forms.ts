// Which indexed words may stand for a word of a query.
import { distance } from "fastest-levenshtein";
import type { Corpus } from "./index/corpus.js";
import { type Lexicon, NONE } from "./index/lexicon.js";
import { isSpelt } from "./text/words.js";

/** How much a match counts, where the very word counts 1. */
const WEIGHT = { sameStem: 0.8, otherPrefix: 0.8, sharedPart: 0.7, typo: 0.7 };
const MOST_RELATIVES = 24;
/** No word of a language is longer, so anything longer is only looked up whole. */
const LONGEST_WORD = 40;

/** Every way to take at most one item from each list of choices, joined in order. */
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
function likeness(short: string, long: string, least: Least): number {
  if (short.length > long.length) return likeness(long, short, least);
  let shared = 0;
  while (shared < short.length && short[shared] === long[shared]) shared++;
  if (shared < Math.max(least.start, short.length * 0.6)) shared = 0;
  if (short.length >= least.inside && long.includes(short)) shared = short.length;
  return (2 * shared) / (short.length + long.length);
}

function isSwapOf(one: string, other: string): boolean {
  return one.split("").sort().join("") === other.split("").sort().join("");
}

function asTypo(word: string, other: string): number {
  if (word.length < 4 || Math.abs(word.length - other.length) > 2) return 0;
  const edits = distance(word, other);
  const isClose = edits === 1 || (edits === 2 && (word.length >= 8 || isSwapOf(word, other)));
  return isClose ? WEIGHT.typo / Math.sqrt(edits) : 0;
}

/** The indexed words to which `weigh` gives any weight. */
function formsBy(lexicon: Lexicon, weigh: (other: string) => number): Form[] {
  return lexicon.spelt
    .filter((other) => weigh(other) > 0)
    .map((other) => ({ key: lexicon.keyOf(other), weight: weigh(other) }));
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
  corpus: Corpus,
  word: string,
  mayBeMistyped: boolean,
): { own: Form[]; relatives: Form[] } {
  const { lexicon } = corpus;
  // The lexicon also has the words of hidden memories.
  const isHeld = ({ key }: Form): boolean => corpus.uses(key, 1).length > 0;
  const exact = lexicon.keyOf(word);
  const own = lexicon
    .inflections(word)
    .map((key) => ({ key, weight: key === exact ? 1 : WEIGHT.sameStem }))
    .filter(isHeld);
  if (!isSpelt(word) || word.length > LONGEST_WORD) return { own, relatives: [] };
  const least = leastFor(word);
  const seen = new Set(own.map(({ key }) => key));
  const relatives = [
    ...withOtherPrefixes(lexicon, word),
    ...formsBy(lexicon, (other) => WEIGHT.sharedPart * likeness(word, other, least)),
    ...(mayBeMistyped && own.length === 0 ? formsBy(lexicon, (other) => asTypo(word, other)) : []),
  ]
    .filter(isHeld)
    .sort((one, other) => other.weight - one.weight)
    .filter(({ key }) => !seen.has(key) && seen.add(key));
  return { own, relatives: relatives.slice(0, MOST_RELATIVES) };
}

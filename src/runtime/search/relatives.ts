// Finds the indexed words that look related to a word of a query.
import { distance } from "fastest-levenshtein";
import type { Corpus } from "./index/corpus.js";
import { isSpelt } from "./text/words.js";

/** How much a match counts, where the very word counts 1. */
export const WEIGHT = { sameStem: 0.8, otherPrefix: 0.8, sharedPart: 0.7, typo: 0.7 };
const MOST_RELATIVES = 24;
/** No word of a language is longer, so anything longer is only looked up whole. */
const LONGEST_WORD = 40;

/** Hebrew and Arabic write "and", "in", "the" and the like as part of the next word. */
const HEBREW_PREFIX = "ו?(?:ש|כש)?(?:ה|ב|ל|כ|מ|מה)?";
const ARABIC_PREFIX = "(?:و|ف)?(?:ال|ب|بال|ل|لل|ك|كال)?";
const PREFIX = `(?:${HEBREW_PREFIX}|${ARABIC_PREFIX})`;
const SAME_BUT_FOR_PREFIX = new RegExp(`^${PREFIX}(.{2,}) ${PREFIX}\\1$`);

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

/** Other words that only look related. They serve languages that have no stemmer here. */
export function relativesOf(corpus: Corpus, word: string, mayBeMistyped: boolean): Form[] {
  if (!isSpelt(word) || word.length > LONGEST_WORD) return [];
  const { lexicon } = corpus;
  const own = lexicon.inflections(word);
  const least = leastFor(word);
  const takesPrefixes = /^[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(word);
  const ending = word.slice(-2);
  const weigh = (other: string): number => {
    const endsAlike = takesPrefixes && other.endsWith(ending);
    if (endsAlike && SAME_BUT_FOR_PREFIX.test(`${word} ${other}`)) return WEIGHT.otherPrefix;
    const asPart = WEIGHT.sharedPart * likeness(word, other, least);
    return mayBeMistyped ? Math.max(asPart, asTypo(word, other)) : asPart;
  };
  // The lexicon also has the words of hidden memories, which must not even break a tie.
  return lexicon.spelt
    .filter((other) => weigh(other) > 0)
    .sort()
    .map((other) => ({ key: lexicon.keyOf(other), weight: weigh(other) }))
    .filter(({ key }) => !own.includes(key) && corpus.uses(key, 1).length > 0)
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MOST_RELATIVES);
}

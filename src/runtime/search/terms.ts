// Finds the indexed words that may stand for a word of a query, and scores their memories by BM25.
import { distance } from "fastest-levenshtein";
import type { Corpus } from "./index/corpus.js";
import { stemOf } from "./text/english.js";
import { isSpelt } from "./text/words.js";

const BM25 = { k: 1.2, b: 0.25 };
/** A note tends to open with its subject. */
const FIRST_WORD_BOOST = 2;
/** How much a match counts, where the very word counts 1. */
const WEIGHT = { sameStem: 0.8, otherPrefix: 0.8, sharedPart: 0.7, typo: 0.7 };
const MOST_RELATIVES = 24;
/** No word of a language is longer, so anything longer is only looked up whole. */
const LONGEST_WORD = 40;

/** Hebrew and Arabic write "and", "in", "the" and the like as part of the next word. */
const HEBREW_PREFIX = "ו?(?:ש|כש)?(?:ה|ב|ל|כ|מ|מה)?";
const ARABIC_PREFIX = "(?:و|ف)?(?:ال|ب|بال|ل|لل|ك|كال)?";
const PREFIX = `(?:${HEBREW_PREFIX}|${ARABIC_PREFIX})`;
const SAME_BUT_FOR_PREFIX = new RegExp(`^${PREFIX}(.{2,}) ${PREFIX}\\1$`);

interface Form {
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
function relativesOf(corpus: Corpus, word: string, mayBeMistyped: boolean): Form[] {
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

/** The memories that hold a word of a query in some form, each with its score for that word. */
export interface Term {
  slots: Uint32Array;
  scores: Float32Array;
  /** So many of the first slots hold the word itself, and the others only something like it. */
  certain: number;
}

/** Looks up a word of one search. */
export type Terms = (word: string) => Term;

/** Each stem is looked up once. Only `typed` words may be typos, as other wordings come from a model. */
export function termsIn(corpus: Corpus, typed: Set<string>): Terms {
  const { lexicon, postings } = corpus;
  const { k, b } = BM25;
  const usualLength = corpus.words / corpus.memories;
  const byStem = new Map<string, Term>();
  /** By slot, the score of the best form that it holds. It is all 0 again after each word. */
  const best = new Float32Array(corpus.slots);

  function credit({ key, weight }: Form, found: number[]): void {
    const slots = corpus.uses(key);
    let used = 0;
    slots.forEach((slot, at) => {
      used = slot === slots[at - 1] ? used + 1 : 1;
      const length = 1 - b + (b * postings.lengthOf(slot)) / usualLength;
      const boost = weight === 1 && postings.opensWith(slot, key) ? FIRST_WORD_BOOST : 1;
      const score = (boost * weight * used * (k + 1)) / (used + k * length);
      if (best[slot] === 0) found.push(slot);
      best[slot] = Math.max(best[slot] ?? 0, score);
    });
  }

  function lookUp(word: string): Term {
    const slots: number[] = [];
    const exact = lexicon.keyOf(word);
    for (const key of lexicon.inflections(word)) {
      credit({ key, weight: key === exact ? 1 : WEIGHT.sameStem }, slots);
    }
    const ownHolders = slots.length;
    const mayBeMistyped = ownHolders === 0 && typed.has(word);
    for (const form of relativesOf(corpus, word, mayBeMistyped)) credit(form, slots);
    // No form is worth more than the query's word for being a rare spelling of it.
    const holders = ownHolders || slots.length;
    const rarity = corpus.rarity(holders);
    const scores = new Float32Array(slots.length);
    slots.forEach((slot, index) => {
      scores[index] = rarity * (best[slot] ?? 0);
      best[slot] = 0;
    });
    // Outside the Latin script no stemmer helps, so what looks alike is taken for an inflection.
    const certain = /^[a-z]/i.test(word) ? holders : slots.length;
    return { slots: new Uint32Array(slots), scores, certain };
  }

  return (word) => {
    const stem = stemOf(word);
    const term = byStem.get(stem) ?? lookUp(word);
    byStem.set(stem, term);
    return term;
  };
}

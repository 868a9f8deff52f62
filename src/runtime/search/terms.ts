// Scores by BM25 the memories that hold a word of a query.
import type { Corpus } from "./index/corpus.js";
import { type Form, relativesOf, WEIGHT } from "./relatives.js";
import { stemOf } from "./text/english.js";

const BM25 = { k: 1.2, b: 0.25 };
/** A note tends to open with its subject. */
const FIRST_WORD_BOOST = 2;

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

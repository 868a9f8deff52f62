import { type Form, formsOf } from "./forms.js";
import type { Corpus } from "./index/corpus.js";
import { stemOf } from "./text/english.js";

const BM25 = { k: 1.2, b: 0.25 };
/** A note tends to open with its subject. */
const FIRST_WORD_BOOST = 2;

/** The memories that hold a word of a query in some form, each with its score for that word. */
export interface Term {
  slots: number[];
  scores: number[];
  /** So many of the first slots hold the word itself, and the others only something like it. */
  certain: number;
}

/** Looks up the words of one search, each stem once however many wordings hold it. */
export class Terms {
  private readonly byStem = new Map<string, Term>();
  private readonly best: Float32Array;

  /** Only `typed` words may be typos, as the other wordings come from a model. */
  constructor(
    private readonly corpus: Corpus,
    private readonly typed: Set<string>,
  ) {
    this.best = new Float32Array(corpus.slots);
  }

  of(word: string): Term {
    const stem = stemOf(word);
    const term = this.byStem.get(stem) ?? this.lookUp(word);
    this.byStem.set(stem, term);
    return term;
  }

  private lookUp(word: string): Term {
    const { own, relatives } = formsOf(this.corpus.lexicon, word, this.typed.has(word));
    const slots: number[] = [];
    const ownHolders = this.score(own, 0, slots);
    const holdingOwn = slots.length;
    this.score(relatives, ownHolders, slots);
    const scores = slots.map((slot) => this.best[slot] ?? 0);
    for (const slot of slots) this.best[slot] = 0;
    // Outside the Latin script no stemmer helps, so what looks alike is taken for an inflection.
    const hasStemmer = holdingOwn > 0 && /^[a-z]/i.test(word);
    return { slots, scores, certain: hasStemmer ? holdingOwn : slots.length };
  }

  /** Credits each memory with the best form that it holds, and returns how common the word is. */
  private score(forms: Form[], knownHolders: number, found: number[]): number {
    const { corpus, best } = this;
    const { postings } = corpus;
    const lists = forms.map((form) => ({ ...form, ...postings.holders(form.key) }));
    const holders = knownHolders || lists.reduce((sum, { slots }) => sum + slots.length, 0);
    const usualLength = postings.length / corpus.memories;
    for (const { key, weight, slots, uses } of lists) {
      // No form is worth more than the query's word for being a rare spelling of it.
      const worth = weight * corpus.rarity(Math.max(holders, slots.length)) * (BM25.k + 1);
      slots.forEach((slot, index) => {
        const used = uses[index] ?? 1;
        const length = 1 - BM25.b + (BM25.b * postings.lengthOf(slot)) / usualLength;
        const boost = weight === 1 && postings.opensWith(slot, key) ? FIRST_WORD_BOOST : 1;
        const earlier = best[slot] ?? 0;
        if (earlier === 0) found.push(slot);
        best[slot] = Math.max(earlier, (boost * worth * used) / (used + BM25.k * length));
      });
    }
    return holders;
  }
}

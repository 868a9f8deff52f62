// Scores the memories that hold each word of a query.
import { type Form, formsOf } from "./forms.js";
import type { Corpus } from "./index/corpus.js";
import { NONE } from "./index/lexicon.js";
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

interface Uses {
  form: Form;
  slots: number[];
  holders: number;
}

function usesOf(corpus: Corpus, form: Form): Uses {
  const slots = corpus.uses(form.key);
  let holders = Math.min(1, slots.length);
  for (let at = 1; at < slots.length; at++) if (slots[at] !== slots[at - 1]) holders++;
  return { form, slots, holders };
}

function holdersOf(forms: Uses[]): number {
  return forms.reduce((sum, { holders }) => sum + holders, 0);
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
    const { own, relatives } = formsOf(this.corpus, word, this.typed.has(word));
    const [ownUses = [], relativeUses = []] = [own, relatives].map((forms) =>
      forms.map((form) => usesOf(this.corpus, form)),
    );
    const holders = holdersOf(ownUses) || holdersOf(relativeUses);
    const slots: number[] = [];
    for (const uses of ownUses) this.credit(uses, holders, slots);
    // Outside the Latin script no stemmer helps, so what looks alike is taken for an inflection.
    const stemmed = /^[a-z]/i.test(word) ? slots.length : 0;
    for (const uses of relativeUses) this.credit(uses, holders, slots);
    const scores = new Float32Array(slots.length);
    slots.forEach((slot, index) => {
      scores[index] = this.best[slot] ?? 0;
      this.best[slot] = 0;
    });
    return { slots: new Uint32Array(slots), scores, certain: stemmed || slots.length };
  }

  /** Scores by BM25. Of a word's forms, only the best that a memory holds counts. */
  private credit({ form, slots, holders }: Uses, wordHolders: number, found: number[]): void {
    const { corpus, best } = this;
    const { postings } = corpus;
    const { k, b } = BM25;
    const usualLength = corpus.words / corpus.memories;
    // No form is worth more than the query's word for being a rare spelling of it.
    const worth = form.weight * corpus.rarity(Math.max(wordHolders, holders)) * (k + 1);
    let [previous, used] = [NONE, 0];
    for (const slot of slots) {
      used = slot === previous ? used + 1 : 1;
      previous = slot;
      const length = 1 - b + (b * postings.lengthOf(slot)) / usualLength;
      const boost = form.weight === 1 && postings.opensWith(slot, form.key) ? FIRST_WORD_BOOST : 1;
      const score = (boost * worth * used) / (used + k * length);
      const earlier = best[slot] ?? 0;
      if (earlier === 0) found.push(slot);
      if (score > earlier) best[slot] = score;
    }
  }
}

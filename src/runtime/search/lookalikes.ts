import { stemOf } from "./english.js";
import { wordsOf } from "./words.js";

/** These three bound a look-up's work, however large the log and however common the words. */
const RAREST_STEMS = 5;
const HOLDERS_KEPT = 16;
const CANDIDATES_COMPARED = 16;
const LEAST_LIKENESS = 0.4;
const MOST_GIVEN = 8;
/** Beside a better match, a loose one is only noise. */
const LEAST_LIKENESS_OF_RUNNERS_UP = 0.5;
/** Two notes that share nothing but these are about different things. */
const UNITS = new Set(
  [
    ...Intl.supportedValuesOf("currency"),
    ...wordsOf("$ € £ ¥ ₩ dollar euro pound won per month monthly week year 원 매달 円 元"),
  ].map((word) => stemOf(word.toLowerCase())),
);

/** Numbers are what changes, and a pair of syllables that ends in a particle is Korean grammar. */
const NOT_THE_SUBJECT = /^\d|^.[은는이가을를에서으로다]$/;

interface Stem {
  count: number;
  isUnit?: boolean;
  /** The newest memories that hold it; replaced ones are the first to go. */
  holders: number[];
}

function highest(scores: Iterable<[number, number]>, count: number): number[] {
  return [...scores]
    .sort(([oneId, one], [otherId, other]) => other - one || otherId - oneId)
    .slice(0, count)
    .map(([id]) => id);
}

/** Finds the memories that a note may outdate. */
export class Lookalikes {
  private readonly byStem = new Map<string, Stem>();
  private readonly byWord = new Map<string, Stem>();
  private readonly byMemory = new Map<number, Stem[]>();

  constructor(private readonly isCurrent: (id: number) => boolean) {}

  add(id: number, words: string[]): void {
    const stems = this.stemsOf(words, (word) => this.learn(word));
    this.byMemory.set(id, stems);
    for (const stem of stems) {
      stem.count++;
      if (stem.holders.push(id) < 2 * HOLDERS_KEPT) continue;
      stem.holders = stem.holders.filter(this.isCurrent).slice(-HOLDERS_KEPT);
    }
  }

  /** Current memories, the most alike first. */
  find(words: string[]): number[] {
    const known = (word: string): Stem =>
      this.byStem.get(stemOf(word)) ?? { count: 0, holders: [] };
    const note = this.stemsOf(words, known);
    const alike = this.candidates(note).map((id): [number, number] => [
      id,
      this.likeness(note, this.byMemory.get(id) ?? []),
    ]);
    const best = Math.max(0, ...alike.map(([, likeness]) => likeness));
    const least = Math.max(LEAST_LIKENESS, Math.min(best, LEAST_LIKENESS_OF_RUNNERS_UP));
    const close = alike.filter(([, likeness]) => likeness >= least);
    return highest(close, MOST_GIVEN);
  }

  private stemsOf(words: string[], ofNewWord: (word: string) => Stem): Stem[] {
    const named = words.filter((word) => !NOT_THE_SUBJECT.test(word));
    return [...new Set(named.map((word) => this.byWord.get(word) ?? ofNewWord(word)))];
  }

  private learn(word: string): Stem {
    const name = stemOf(word);
    const stem = this.byStem.get(name) ?? { count: 0, holders: [], isUnit: UNITS.has(name) };
    this.byStem.set(name, stem);
    this.byWord.set(word, stem);
    return stem;
  }

  private candidates(note: Stem[]): number[] {
    const rarest = note
      .filter(({ count, isUnit }) => count > 0 && !isUnit)
      .sort((one, other) => one.count - other.count)
      .slice(0, RAREST_STEMS);
    const shared = new Map<number, number>();
    for (const stem of rarest) {
      const weight = this.weight([stem]);
      for (const id of stem.holders) {
        if (this.isCurrent(id)) shared.set(id, (shared.get(id) ?? 0) + weight);
      }
    }
    return highest(shared, CANDIDATES_COMPARED);
  }

  /** The 10 keeps words from looking common in a log of two or three memories. */
  private weight(stems: Stem[]): number {
    const memories = this.byMemory.size + 10;
    return stems.reduce((sum, { count }) => sum + Math.log(1 + memories / (count + 1)), 0);
  }

  /** From 0, with no stem in common, to 1. */
  private likeness(note: Stem[], memory: Stem[]): number {
    const shared = this.weight(memory.filter((stem) => note.includes(stem)));
    return shared / Math.sqrt(this.weight(note) * this.weight(memory));
  }
}

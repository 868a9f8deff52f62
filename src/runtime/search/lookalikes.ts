import { stemOf } from "./english.js";
import { isNumber } from "./words.js";

/** These three bound a look-up's work, however large the log and however common the words. */
const RAREST_STEMS = 6;
const HOLDERS_KEPT = 32;
const CANDIDATES_COMPARED = 24;
const LEAST_LIKENESS = 0.4;
const MOST_GIVEN = 8;

interface Stem {
  count: number;
  /** The newest memories that hold it; replaced ones are the first to go. */
  holders: number[];
}

function highest(scores: Iterable<[number, number]>, count: number): number[] {
  return [...scores]
    .sort(([oneId, one], [otherId, other]) => other - one || otherId - oneId)
    .slice(0, count)
    .map(([id]) => id);
}

/** Finds the memories that a note may outdate. Numbers are left out, as they are what changes. */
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
    const stems = new Set(this.stemsOf(words, known));
    const likenesses = this.candidates(stems)
      .map((id): [number, number] => [id, this.likeness(stems, this.byMemory.get(id) ?? [])])
      .filter(([, likeness]) => likeness >= LEAST_LIKENESS);
    return highest(likenesses, MOST_GIVEN);
  }

  private stemsOf(words: string[], ofNewWord: (word: string) => Stem): Stem[] {
    const named = words.filter((word) => !isNumber(word));
    return [...new Set(named.map((word) => this.byWord.get(word) ?? ofNewWord(word)))];
  }

  private learn(word: string): Stem {
    const name = stemOf(word);
    const stem = this.byStem.get(name) ?? { count: 0, holders: [] };
    this.byStem.set(name, stem);
    this.byWord.set(word, stem);
    return stem;
  }

  private candidates(stems: Set<Stem>): number[] {
    const rarest = [...stems]
      .filter(({ count }) => count > 0)
      .sort((one, other) => one.count - other.count)
      .slice(0, RAREST_STEMS);
    const shared = new Map<number, number>();
    for (const stem of rarest) {
      const weight = this.weight(stem);
      for (const id of stem.holders) {
        if (this.isCurrent(id)) shared.set(id, (shared.get(id) ?? 0) + weight);
      }
    }
    return highest(shared, CANDIDATES_COMPARED);
  }

  private weight({ count }: Stem): number {
    return Math.log(1 + (this.byMemory.size + 10) / (count + 1));
  }

  private likeness(note: Set<Stem>, memory: Stem[]): number {
    const total = (stems: Stem[]): number => stems.reduce((sum, one) => sum + this.weight(one), 0);
    const shared = total(memory.filter((stem) => note.has(stem)));
    return shared / Math.sqrt(total([...note]) * total(memory));
  }
}

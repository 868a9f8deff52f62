import SearchableMap from "minisearch/SearchableMap";
import { stemOf } from "./english.js";
import { isSpelt } from "./words.js";

/** How much a match counts, where the very word counts 1. */
const WEIGHT = { sameStem: 0.9, sharedPart: 0.6, typo: 0.6 };
const MOST_RELATIVES = 24;

export interface Form {
  word: string;
  weight: number;
}

/** How alike two words are that share a beginning, or of which one holds the other; else 0. */
function likeness(one: string, other: string, isLatin: boolean): number {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  let shared = 0;
  while (shared < short.length && short[shared] === long[shared]) shared++;
  // Short Latin words turn up in unrelated ones: "rent" in "parent" and "current".
  const isInflected = shared >= Math.max(isLatin ? 4 : 3, short.length * 0.6);
  const isHeld = short.length >= (isLatin ? 5 : 3) && long.includes(short);
  return (2 * (isHeld ? short.length : isInflected ? shared : 0)) / (short.length + long.length);
}

function isSwapOf(one: string, other: string): boolean {
  return one.split("").sort().join("") === other.split("").sort().join("");
}

/** The words of the indexed memories, and which of them may stand for a word of a query. */
export class Vocabulary {
  private readonly counts = new Map<string, number>();
  private readonly byStem = new Map<string, string[]>();
  private readonly spelt: string[] = [];
  private readonly spellings = new SearchableMap<true>();

  add(words: string[]): void {
    for (const word of new Set(words)) {
      const count = this.count(word);
      this.counts.set(word, count + 1);
      if (count > 0 || !isSpelt(word)) continue;
      const stem = stemOf(word);
      this.byStem.set(stem, [...(this.byStem.get(stem) ?? []), word]);
      this.spelt.push(word);
      this.spellings.set(word, true);
    }
  }

  /** How many memories hold the word. */
  count(word: string): number {
    return this.counts.get(word) ?? 0;
  }

  /** The word itself and the others of its stem, as far as any memory holds them. */
  inflections(word: string): Form[] {
    if (!isSpelt(word)) return this.counts.has(word) ? [{ word, weight: 1 }] : [];
    const words = this.byStem.get(stemOf(word)) ?? [];
    return words.map((form) => ({ word: form, weight: form === word ? 1 : WEIGHT.sameStem }));
  }

  /** Words that only look related. They serve languages that have no stemmer here. */
  relatives(word: string): Form[] {
    if (!isSpelt(word) || word.length < 3) return [];
    const forms = this.byStem.has(stemOf(word)) ? [] : this.corrections(word);
    const head = word.slice(0, 3);
    const isLatin = /^[a-z]/.test(word);
    for (const other of this.spelt) {
      if (!other.includes(head) && !word.includes(other)) continue;
      const weight = WEIGHT.sharedPart * likeness(word, other, isLatin);
      if (weight > 0) forms.push({ word: other, weight });
    }
    return forms.sort((one, other) => other.weight - one.weight).slice(0, MOST_RELATIVES);
  }

  private corrections(word: string): Form[] {
    if (word.length < 4 || word.length > 30) return [];
    return [...this.spellings.fuzzyGet(word, 2)]
      .filter(([other, [, edits]]) => edits === 1 || word.length >= 8 || isSwapOf(word, other))
      .map(([other, [, edits]]) => ({ word: other, weight: WEIGHT.typo / Math.sqrt(edits) }));
  }
}

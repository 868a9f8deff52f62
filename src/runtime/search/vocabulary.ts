import SearchableMap from "minisearch/SearchableMap";
import { stemOf } from "./english.js";
import { isSpelt } from "./words.js";

/** How much a match counts, where the very word counts 1. */
const WEIGHT = { sameStem: 0.8, sharedPart: 0.7, typo: 0.7 };
const MOST_RELATIVES = 24;

export interface Form {
  word: string;
  weight: number;
}

/** The fewest letters that mean something at a word's start, and anywhere in it. */
interface Least {
  start: number;
  inside: number;
}

function leastFor(word: string): Least {
  // Short Latin words turn up in unrelated ones: "rent" in "parent" and "current".
  if (/^[a-z]/.test(word)) return { start: 4, inside: 5 };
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

/** The words of the indexed memories, and which of them may stand for a word of a query. */
export class Vocabulary {
  private readonly entries = new Map<string, { key: string; count: number }>();
  private readonly byStem = new Map<string, string[]>();
  private readonly spelt: string[] = [];
  private readonly spellings = new SearchableMap<true>();

  add(words: string[]): void {
    for (const word of new Set(words)) {
      const entry = this.entries.get(word) ?? { key: this.entries.size.toString(16), count: 0 };
      if (entry.count++ > 0) continue;
      this.entries.set(word, entry);
      if (!isSpelt(word)) continue;
      const stem = stemOf(word);
      this.byStem.set(stem, [...(this.byStem.get(stem) ?? []), word]);
      this.spelt.push(word);
      this.spellings.set(word, true);
    }
  }

  /** How many memories hold the word. */
  count(word: string): number {
    return this.entries.get(word)?.count ?? 0;
  }

  /** A word's name in MiniSearch, whose tree crawls on an alphabet of thousands, such as Han. */
  key(word: string): string {
    return this.entries.get(word)?.key ?? "";
  }

  /** The indexed words that equal this one or share its stem. */
  inflections(word: string): Form[] {
    if (!isSpelt(word)) return this.entries.has(word) ? [{ word, weight: 1 }] : [];
    const words = this.byStem.get(stemOf(word)) ?? [];
    return words.map((form) => ({ word: form, weight: form === word ? 1 : WEIGHT.sameStem }));
  }

  /** Words that only look related. They serve languages that have no stemmer here. */
  relatives(word: string): Form[] {
    if (!isSpelt(word)) return [];
    const forms = this.byStem.has(stemOf(word)) ? [] : this.corrections(word);
    const head = word.slice(0, 3);
    const least = leastFor(word);
    for (const other of this.spelt) {
      if (!other.includes(head) && !word.includes(other)) continue;
      const weight = WEIGHT.sharedPart * likeness(word, other, least);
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

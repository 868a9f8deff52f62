import { wordsOf } from "../text/words.js";
import { Lexicon } from "./lexicon.js";
import { BUCKETS, bucketOf, Postings } from "./postings.js";

export interface Room {
  words: number;
  distinctWords: number;
}

export interface Indexable {
  date: string;
  words: string;
  markers: { pin: boolean; replaces: readonly number[] };
}

const ISO_DATE = /^\d{4}-(?:0[1-9]|1[0-2])-[0-3]\d$/;

/** The index of a run of consecutive memories. Memory `first` has slot 0, and texts stay in the log. */
export class Corpus {
  readonly lexicon: Lexicon;
  readonly postings: Postings;
  /** How many slots hold a memory. */
  memories = 0;
  /** By slot; empty where a slot holds no memory. */
  readonly dates: string[] = [];
  readonly slotsByDate = new Map<string, number[]>();
  /** The keys of the dates that memories spell out in their words. */
  readonly mentionedDates = new Set<number>();
  /** Slots that were written as pins, replaced since or not. */
  readonly pinned = new Set<number>();
  readonly replaced = new Set<number>();
  private readonly holdersByFamily = new Uint32Array(BUCKETS);

  /** It reuses the large arrays of the `spent` corpus that it replaces, so that two are never held at once. */
  constructor(
    readonly first: number,
    room: Room,
    spent?: Corpus,
  ) {
    this.lexicon = new Lexicon(room.distinctWords);
    this.postings = spent?.postings.clear() ?? new Postings(room.words);
  }

  get slots(): number {
    return this.dates.length;
  }

  /** Fills the next slot, if there is room. */
  add({ date, words: text, markers }: Indexable): boolean {
    const words = wordsOf(text);
    if (!this.lexicon.hasRoomFor(words) || !this.postings.hasRoomFor(words)) return false;
    const slot = this.slots;
    const keys = words.map((word) => this.lexicon.learn(word));
    for (const bucket of new Set(keys.map((key) => bucketOf(this.lexicon.familyOf(key))))) {
      this.holdersByFamily[bucket] = (this.holdersByFamily[bucket] ?? 0) + 1;
    }
    for (const key of keys) {
      if (ISO_DATE.test(this.lexicon.wordOf(key))) this.mentionedDates.add(key);
    }
    if (markers.pin) this.pinned.add(slot);
    const sameDay = this.slotsByDate.get(date);
    if (sameDay) sameDay.push(slot);
    else this.slotsByDate.set(date, [slot]);
    this.memories++;
    this.fill(date, keys, markers.replaces);
    return true;
  }

  /** Leaves the next slot empty. What its memory replaced stays replaced. */
  skip(replaces: readonly number[] = []): void {
    this.fill("", [], replaces);
  }

  /** About how many memories hold a word of this key's stem. */
  familySize(key: number): number {
    return this.holdersByFamily[bucketOf(this.lexicon.familyOf(key))] ?? 0;
  }

  /** BM25's inverse document frequency of a word that so many memories hold. */
  rarity(holders: number): number {
    return Math.log(1 + (Math.max(0, this.memories - holders) + 0.5) / (holders + 0.5));
  }

  private fill(date: string, keys: number[], replaces: readonly number[]): void {
    for (const slot of replaces.map((id) => id - this.first)) {
      if (slot >= 0 && slot < this.slots) this.replaced.add(slot);
    }
    this.postings.add(keys);
    this.dates.push(date);
  }
}

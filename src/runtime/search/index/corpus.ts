import { wordsOf } from "../text/words.js";
import { BUCKETS, bucketOf } from "./chains.js";
import { Lexicon } from "./lexicon.js";
import { Postings } from "./postings.js";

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

/** What is known about a run of memories. Memory `first` has slot 0, and texts stay in the log. */
export class Corpus {
  readonly lexicon: Lexicon;
  readonly postings: Postings;
  /** How many slots hold a memory. */
  memories = 0;
  /** By slot; empty where a slot holds no memory. */
  readonly dates: string[] = [];
  readonly slotsByDate = new Map<string, number[]>();
  /** Dates that a memory's words spell out. */
  readonly mentionedDates = new Set<string>();
  /** Slots that were written as pins, replaced since or not. */
  readonly pinned = new Set<number>();
  readonly replaced = new Set<number>();
  private readonly holdersByFamily = new Uint32Array(BUCKETS);

  /** It takes over the arrays of a `spent` corpus, which would otherwise linger beside its own. */
  constructor(
    readonly first: number,
    room: Room,
    spent?: Corpus,
  ) {
    this.lexicon = spent?.lexicon.clear() ?? new Lexicon(room.distinctWords);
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
    for (const word of words) {
      if (word.length === 10 && ISO_DATE.test(word)) {
        // A copy, as a slice would keep the whole text alive.
        this.mentionedDates.add(this.lexicon.wordOf(this.lexicon.keyOf(word)));
      }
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

  /** BM25's inverse document frequency: what it tells about a memory to be one of so many. */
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

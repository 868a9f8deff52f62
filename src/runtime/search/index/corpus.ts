import { addTo } from "../../maps.js";
import type { Entry } from "../../store/log/memory.js";
import { wordsOf } from "../text/words.js";
import { Lexicon } from "./lexicon.js";
import { BUCKETS, bucketOf, Postings } from "./postings.js";

export interface Capacity {
  memories: number;
  words: number;
  distinctWords: number;
}

const ISO_DATE = /^\d{4}-(?:0[1-9]|1[0-2])-[0-3]\d$/;
/** How much it counts to spell out a date, where a memory's own day counts 1. */
const MENTION_WEIGHT = 0.6;

/**
 * The index of a run of consecutive memories. Memory `first` has slot 0, and texts stay in the log.
 * Every count and look-up leaves out the memories that `hide` last named.
 */
export class Corpus {
  readonly lexicon = new Lexicon();
  readonly postings: Postings;
  memories = 0;
  words = 0;
  /** By slot, the memory's day; empty where a slot holds no memory. */
  readonly days: string[] = [];
  /** A memory is listed under its day, and under each date that it spells out. */
  private readonly slotsByDate = new Map<string, number[]>();
  /** Slots that were written as pins, replaced since or not. */
  readonly pinned = new Set<number>();
  /** By slot, the slot of the last memory that names it in `replaces`. */
  private readonly replacers = new Map<number, number>();
  /** By slot, 1 for a hidden memory. It ends where the slots did when `hide` was last called. */
  private hidden = new Uint8Array();
  private readonly holdersByFamily = new Uint32Array(BUCKETS);

  /** It reuses the large arrays of the `spent` corpus that it replaces, so that two are never held at once. */
  constructor(
    readonly first: number,
    private readonly capacity: Capacity,
    spent?: Corpus,
  ) {
    this.postings = new Postings(capacity.words, spent?.postings);
  }

  get slots(): number {
    return this.days.length;
  }

  /** Fills the next slot, if there is room. */
  add({ date, words: text, markers }: Entry): boolean {
    const words = wordsOf(text);
    if (this.postings.length + words.length > this.capacity.words) return false;
    if (this.lexicon.size + words.length > this.capacity.distinctWords) return false;
    const slot = this.slots;
    if (markers.pin) this.pinned.add(slot);
    for (const id of markers.replaces) this.replacers.set(id - this.first, slot);
    const day = markers.from ?? date;
    for (const named of [day, ...words.filter((word) => ISO_DATE.test(word))]) {
      addTo(this.slotsByDate, named, slot);
    }
    this.postings.add(words.map((word) => this.lexicon.learn(word)));
    this.days.push(day);
    this.count(slot, 1);
    return true;
  }

  /** Leaves the next slot empty. */
  skip(): void {
    this.postings.add([]);
    this.days.push("");
  }

  /** Hides these memories and those from `end` on, and shows all others. */
  hide(ids: Iterable<number>, end: number): void {
    const hidden = new Uint8Array(this.slots).fill(1, Math.max(0, end - this.first));
    for (const id of ids) if (id >= this.first) hidden[id - this.first] = 1;
    for (let slot = 0; slot < hidden.length; slot++) {
      const change = (this.hidden[slot] ?? 0) - (hidden[slot] ?? 0);
      if (change !== 0 && this.days[slot]) this.count(slot, change);
    }
    this.hidden = hidden;
  }

  /** The slot of each use of the key, newest first. A memory that repeats a word is repeated. */
  uses(key: number, most?: number, isWanted = (_slot: number) => true): number[] {
    return this.postings.uses(key, (slot) => !this.hidden[slot] && isWanted(slot), most);
  }

  /** By slot, from 0 to 1: whether a memory has, or spells out, a date that passes the test. */
  datedIn(passes: (date: string) => boolean): Float32Array {
    const fit = new Float32Array(this.slots);
    for (const [date, slots] of this.slotsByDate) {
      if (!passes(date)) continue;
      for (const slot of slots) {
        const weight = this.days[slot] === date ? 1 : MENTION_WEIGHT;
        if (!this.hidden[slot]) fit[slot] = Math.max(fit[slot] ?? 0, weight);
      }
    }
    return fit;
  }

  /** A quick test that thins out candidates. Only a view knows a memory's standing for sure. */
  isPlainlyReplaced(slot: number, today: string): boolean {
    const later = this.replacers.get(slot) ?? slot;
    return later > slot && !this.hidden[later] && (this.days[later] ?? "") <= today;
  }

  /** About how many memories hold a word of this key's stem. */
  familySize(key: number): number {
    return this.holdersByFamily[bucketOf(this.lexicon.familyOf(key))] ?? 0;
  }

  /** BM25's inverse document frequency of a word that so many memories hold. */
  rarity(holders: number): number {
    return Math.log(1 + (Math.max(0, this.memories - holders) + 0.5) / (holders + 0.5));
  }

  /** Adds a memory to the counts, or with -1 takes it off them. */
  private count(slot: number, change: number): void {
    const buckets = new Set<number>();
    for (const key of this.postings.keysOf(slot)) buckets.add(bucketOf(this.lexicon.familyOf(key)));
    for (const bucket of buckets) {
      this.holdersByFamily[bucket] = (this.holdersByFamily[bucket] ?? 0) + change;
    }
    this.memories += change;
    this.words += change * this.postings.lengthOf(slot);
  }
}

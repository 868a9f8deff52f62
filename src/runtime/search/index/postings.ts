import { Chains, NONE } from "./chains.js";

const STRIDE_BITS = 4;
const STRIDE = 2 ** STRIDE_BITS;

/**
 * The keys of every memory's words, end to end, each linked to that word's previous use.
 * At eight bytes a word, it tells both what a memory holds and which memories hold a word.
 * Memories are numbered by slot, from 0.
 */
export class Postings {
  private readonly keys: Uint32Array;
  private readonly chains: Chains;
  /** Where each slot's keys begin, and where the last one's end. */
  private readonly starts = [0];
  /** The slot of every `STRIDE`th key, from which that of any key is a few steps away. */
  private readonly milestones: number[] = [];

  constructor(capacity: number) {
    this.keys = new Uint32Array(capacity);
    this.chains = new Chains(capacity);
  }

  get length(): number {
    return this.starts.at(-1) ?? 0;
  }

  clear(): this {
    this.chains.clear();
    this.starts.length = 1;
    this.milestones.length = 0;
    return this;
  }

  hasRoomFor(words: string[]): boolean {
    return this.length + words.length <= this.keys.length;
  }

  /** Fills the next slot. */
  add(keys: number[]): void {
    let at = this.length;
    for (const key of keys) {
      if (at % STRIDE === 0) this.milestones.push(this.starts.length - 1);
      this.keys[at] = key;
      this.chains.add(key, at++);
    }
    this.starts.push(at);
  }

  keysOf(slot: number): Uint32Array {
    return this.keys.subarray(this.starts[slot], this.starts[slot + 1]);
  }

  lengthOf(slot: number): number {
    return (this.starts[slot + 1] ?? 0) - (this.starts[slot] ?? 0);
  }

  opensWith(slot: number, key: number): boolean {
    return this.keys[this.starts[slot] ?? 0] === key;
  }

  /** The slot of each use of the key, newest first. A memory that repeats a word is repeated. */
  uses(key: number, most = Infinity): number[] {
    const { chains, keys, milestones, starts } = this;
    const slots: number[] = [];
    for (let at = chains.newest(key); at !== NONE && slots.length < most; at = chains.before(at)) {
      if (keys[at] !== key) continue;
      let slot = milestones[at >>> STRIDE_BITS] ?? 0;
      while ((starts[slot + 1] ?? 0) <= at) slot++;
      slots.push(slot);
    }
    return slots;
  }
}

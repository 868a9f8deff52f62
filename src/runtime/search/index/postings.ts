import { Chains, NONE } from "./chains.js";

const STRIDE = 32;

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

  /** The slots that hold the key, newest first, and how often each does. */
  holders(key: number, most = Infinity): { slots: number[]; uses: number[] } {
    const slots: number[] = [];
    const uses: number[] = [];
    for (let at = this.chains.newest(key); at !== NONE; at = this.chains.before(at)) {
      if (this.keys[at] !== key) continue;
      let slot = this.milestones[Math.floor(at / STRIDE)] ?? 0;
      while ((this.starts[slot + 1] ?? Infinity) <= at) slot++;
      if (slots.at(-1) === slot) uses.push((uses.pop() ?? 0) + 1);
      else if (slots.length === most) break;
      else {
        slots.push(slot);
        uses.push(1);
      }
    }
    return { slots, uses };
  }
}

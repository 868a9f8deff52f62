const BUCKET_BITS = 18;
export const BUCKETS = 2 ** BUCKET_BITS;
const STRIDE_BITS = 4;
const STRIDE = 2 ** STRIDE_BITS;

/** Keys below `BUCKETS` each have a bucket of their own, and larger ones share. */
export function bucketOf(key: number): number {
  return (key + Math.imul(key >>> BUCKET_BITS, 0x9e3779b1)) & (BUCKETS - 1);
}

/**
 * The keys of every memory's words, end to end, each linked to the previous one of its bucket.
 * At eight bytes a word, it tells both what a memory holds and which memories hold a word.
 * Memories are numbered by slot, from 0.
 */
export class Postings {
  private readonly keys: Uint32Array;
  /** Links hold a position in `keys` plus one, so that untouched memory, which costs nothing, means none. */
  private readonly previous: Uint32Array;
  private readonly newest = new Uint32Array(BUCKETS);
  /** Where each slot's keys begin, and where the last one's end. */
  private readonly starts = [0];
  /** The slot of every `STRIDE`th key, from which that of any key is a few steps away. */
  private readonly milestones: number[] = [];

  constructor(capacity: number, spent?: Postings) {
    this.keys = spent?.keys ?? new Uint32Array(capacity);
    this.previous = spent?.previous ?? new Uint32Array(capacity);
  }

  get length(): number {
    return this.starts.at(-1) ?? 0;
  }

  /** Fills the next slot. */
  add(keys: number[]): void {
    let at = this.length;
    for (const key of keys) {
      if (at % STRIDE === 0) this.milestones.push(this.starts.length - 1);
      this.keys[at] = key;
      this.previous[at] = this.newest[bucketOf(key)] ?? 0;
      this.newest[bucketOf(key)] = ++at;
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
  uses(key: number, isWanted: (slot: number) => boolean, most = Infinity): number[] {
    const { previous, keys, milestones, starts } = this;
    const slots: number[] = [];
    let link = this.newest[bucketOf(key)];
    while (link && slots.length < most) {
      const at = link - 1;
      link = previous[at];
      if (keys[at] !== key) continue;
      let slot = milestones[at >>> STRIDE_BITS] ?? 0;
      while ((starts[slot + 1] ?? 0) <= at) slot++;
      if (isWanted(slot)) slots.push(slot);
    }
    return slots;
  }
}

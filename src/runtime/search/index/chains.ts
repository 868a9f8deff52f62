const BUCKET_BITS = 18;
export const BUCKETS = 2 ** BUCKET_BITS;
export const NONE = -1;

/** Numbers below `BUCKETS` each have a bucket of their own. */
export function bucketOf(hash: number): number {
  return (hash + Math.imul(hash >>> BUCKET_BITS, 0x9e3779b1)) & (BUCKETS - 1);
}

/**
 * The links of a hash table whose items are numbered from 0, at four bytes an item.
 * A chain runs from the newest item back, and may hold items of other hashes.
 */
export class Chains {
  private readonly heads = new Int32Array(BUCKETS);
  private readonly links: Int32Array;

  constructor(capacity: number) {
    this.links = new Int32Array(capacity);
  }

  clear(): void {
    this.heads.fill(0);
  }

  add(hash: number, item: number): void {
    const bucket = bucketOf(hash);
    this.links[item] = this.heads[bucket] ?? 0;
    // Stored plus one, so that memory which was never written, and so costs nothing, means none.
    this.heads[bucket] = item + 1;
  }

  newest(hash: number): number {
    return (this.heads[bucketOf(hash)] ?? 0) - 1;
  }

  before(item: number): number {
    return (this.links[item] ?? 0) - 1;
  }
}

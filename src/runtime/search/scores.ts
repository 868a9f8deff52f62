// Plain loops throughout: a typed array's own `map` and `forEach` are several times slower.

/** By slot, and 0 where a memory does not match. */
export type Scores = Float32Array;

/** More than an index has slots. */
const SLOTS = 2 ** 21;

export function highest(scores: Scores): number {
  let best = 0;
  for (let slot = 0; slot < scores.length; slot++) best = Math.max(best, scores[slot] ?? 0);
  return best;
}

export function addTo(sums: Scores, scores: Scores, weight: number): void {
  for (let slot = 0; slot < sums.length; slot++) {
    sums[slot] = (sums[slot] ?? 0) + weight * (scores[slot] ?? 0);
  }
}

/** The slots that have a score, best first, and of equals the newest. */
export function bestFirst(scores: Scores): number[] {
  // A positive float's bits rise with it, so score and slot sort as one number, with no comparator.
  const bits = new Uint32Array(scores.buffer);
  const packed = new Float64Array(scores.length);
  for (let slot = 0; slot < packed.length; slot++) packed[slot] = (bits[slot] ?? 0) * SLOTS + slot;
  packed.sort();
  const slots: number[] = [];
  for (let at = packed.length - 1; (packed[at] ?? 0) >= SLOTS; at--) {
    slots.push(((packed[at] ?? 0) % SLOTS) | 0);
  }
  return slots;
}

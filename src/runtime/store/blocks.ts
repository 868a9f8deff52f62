// Arithmetic on aligned ranges. Ids can pass 2^32, so no bit operators.
import type { Block } from "../../../schema/values.js";

export function endOf({ start, size }: Block): number {
  return start + size;
}

/** A block's position in its level file. */
export function indexOf({ start, size }: Block): number {
  return start / size;
}

/** A number that no other block has: its midpoint. */
export function keyOf({ start, size }: Block): number {
  return start + size / 2;
}

export function blockAt(size: number, index: number): Block {
  return { start: index * size, size };
}

/** The block of this size that holds the memory. */
export function blockAround(id: number, size: number): Block {
  return blockAt(size, Math.floor(id / size));
}

export function halves({ start, size }: Block): [Block, Block] {
  return [
    { start, size: size / 2 },
    { start: start + size / 2, size: size / 2 },
  ];
}

/** The block sizes that fit this many memories, smallest first. */
export function levelSizes(count: number): number[] {
  const sizes: number[] = [];
  for (let size = 2; size <= count; size *= 2) sizes.push(size);
  return sizes;
}

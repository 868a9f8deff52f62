import { LIMITS } from "../../../schema/limits.js";
import type { Block } from "../../../schema/values.js";
import { halves, levelSizes } from "./blocks.js";

/** The fewest aligned ranges that hold exactly `count` memories. */
function coarsest(count: number): Block[] {
  const ranges: Block[] = [];
  let start = 0;
  for (const size of [1, ...levelSizes(count)].reverse()) {
    if (start + size > count) continue;
    ranges.push({ start, size });
    start += size;
  }
  return ranges;
}

/**
 * The ranges that wake shows, oldest first; one of size 1 is a raw memory. Ranges are halved in
 * order of size over age, ties together, which reaches the smallest ratio that fits without a search.
 */
export function cover(count: number): Block[] {
  const ratio = ({ start, size }: Block): number => (size > 1 ? size / (count - start) : 0);
  let ranges = coarsest(count);
  for (;;) {
    const highest = Math.max(0, ...ranges.map(ratio));
    if (highest === 0) return ranges;
    const finer = ranges.flatMap((range) => (ratio(range) === highest ? halves(range) : [range]));
    if (finer.length > LIMITS.coverLines) break;
    ranges = finer;
  }
  while (ranges.length < LIMITS.coverLines) {
    const newest = ranges.findLast(({ size }) => size > 1);
    ranges = ranges.flatMap((range) => (range === newest ? halves(range) : [range]));
  }
  return ranges;
}

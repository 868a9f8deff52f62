import { LIMITS } from "../../../../schema/limits.js";
import type { Block } from "../../../../schema/values.js";
import { halves, levelSizes } from "../blocks.js";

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
  const ranges = coarsest(count);
  const ratios = ranges.map(ratio);
  const halve = (index: number): void => {
    const [older, newer] = halves(ranges[index] as Block);
    ranges.splice(index, 1, older, newer);
    ratios.splice(index, 1, ratio(older), ratio(newer));
  };
  for (let highest = Math.max(...ratios); highest > 0; highest = Math.max(...ratios)) {
    let ties = ratios.filter((one) => one === highest).length;
    if (ranges.length + ties > LIMITS.coverLines) break;
    while (ties-- > 0) halve(ratios.indexOf(highest));
  }
  while (ranges.length < Math.min(count, LIMITS.coverLines)) {
    halve(ranges.findLastIndex(({ size }) => size > 1));
  }
  return ranges;
}

import { LIMITS } from "../../../../schema/limits.js";
import type { Block } from "../../../../schema/values.js";
import { blockAt, halves, levelSizes } from "./blocks.js";
import { unkept } from "./kept.js";
import type { View } from "../view.js";

/** Compressions that an assistant has to do. Kept summaries come back by themselves. */
export function countPending(view: View): number {
  let pending = 0;
  for (const size of levelSizes(view.count)) {
    const first = view.summarised(size);
    const end = Math.floor(view.count / size);
    if (first === end) continue;
    const keptEnd = Math.min(end, Math.max(first, view.files.kept(size).stat().count));
    pending += end - keptEnd + [...unkept(view.files, size, first, keptEnd)].length;
  }
  return pending;
}

/** Pending blocks in order, as far as their sources exist. */
export function* readyBlocks(view: View): Generator<Block> {
  for (const size of levelSizes(view.count)) {
    const end = Math.floor(view.count / size);
    for (const index of unkept(view.files, size, view.summarised(size), end)) {
      const block = blockAt(size, index);
      if (size > LIMITS.rawBlockSize && !view.hasSummary(halves(block)[1])) return;
      yield block;
    }
  }
}

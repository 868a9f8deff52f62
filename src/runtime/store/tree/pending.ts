import { LIMITS } from "../../../../schema/limits.js";
import type { Block } from "../../../../schema/values.js";
import { blockAt, halves, indexOf, levelSizes } from "../blocks.js";
import type { Tree } from "../files.js";
import { BLOCKS_AT_ONCE } from "./kept.js";
import type { Level } from "./level.js";

/** The positions from `first` up to `end` that hold no kept summary. */
function* unkept({ kept }: Level, first: number, end: number): Generator<number> {
  for (let from = first; from < end; from += BLOCKS_AT_ONCE) {
    const count = Math.min(BLOCKS_AT_ONCE, end - from);
    const bytes = kept.read(from, count);
    for (let offset = 0; offset < count; offset++) {
      // A power cut can zero either end of a record.
      if (!bytes[offset * kept.width] || !bytes[(offset + 1) * kept.width - 1]) yield from + offset;
    }
  }
}

/** Compressions that an assistant has to do. Kept summaries come back by themselves. */
export function countPending(tree: Tree): number {
  let pending = 0;
  for (const size of levelSizes(tree.count)) {
    const first = tree.summarised(size);
    const end = Math.floor(tree.count / size);
    if (first === end) continue;
    const level = tree.files.level(size);
    const keptEnd = Math.min(end, Math.max(first, level.kept.stat().count));
    pending += end - keptEnd + [...unkept(level, first, keptEnd)].length;
  }
  return pending;
}

/** Pending blocks in order, as far as their sources exist. */
export function* readyBlocks(tree: Tree): Generator<Block> {
  for (const size of levelSizes(tree.count)) {
    const end = Math.floor(tree.count / size);
    for (const index of unkept(tree.files.level(size), tree.summarised(size), end)) {
      const block = blockAt(size, index);
      if (size > LIMITS.rawBlockSize && indexOf(halves(block)[1]) >= tree.summarised(size / 2))
        return;
      yield block;
    }
  }
}

import { LIMITS } from "../../../../schema/limits.js";
import type { Block } from "../../../../schema/values.js";
import { blockAt, halves, indexOf, levelSizes } from "../blocks.js";
import { unkept } from "./kept.js";
import type { Tree } from "../files.js";

/** Compressions that an assistant has to do. Kept summaries come back by themselves. */
export function countPending(tree: Tree): number {
  let pending = 0;
  for (const size of levelSizes(tree.count)) {
    const first = tree.summarised(size);
    const end = Math.floor(tree.count / size);
    if (first === end) continue;
    const keptEnd = Math.min(end, Math.max(first, tree.files.kept(size).stat().count));
    pending += end - keptEnd + [...unkept(tree.files, size, first, keptEnd)].length;
  }
  return pending;
}

/** Pending blocks in order, as far as their sources exist. */
export function* readyBlocks(tree: Tree): Generator<Block> {
  for (const size of levelSizes(tree.count)) {
    const end = Math.floor(tree.count / size);
    for (const index of unkept(tree.files, size, tree.summarised(size), end)) {
      const block = blockAt(size, index);
      if (size > LIMITS.rawBlockSize && indexOf(halves(block)[1]) >= tree.summarised(size / 2))
        return;
      yield block;
    }
  }
}

import { LIMITS } from "../../../schema/limits.js";
import type { Block } from "../../../schema/values.js";
import { halves } from "../../runtime/store/blocks.js";
import type { Memory, Summary, View } from "../../runtime/store/view.js";

/** What a block is compressed from: its memories, or its halves and their corrections. */
export interface Task {
  block: Block;
  memories: Memory[];
  halves: Summary[];
  /** The current memories inside the block that replace memories of its older half. */
  corrections: Memory[];
  /** Some memory of the block is withdrawn, so the summary is checked for its words. */
  hasWithdrawn: boolean;
  /** Sent back with the summary, it shows whether any of this has changed meanwhile. */
  madeFrom: string;
}

/** The block's sources must exist, as they do for `firstPending` and `readyBlocks`. */
export function taskFor(view: View, block: Block): Task {
  const { standings } = view;
  const isRaw = block.size <= LIMITS.rawBlockSize;
  const correcting = isRaw ? [] : standings.correctionsOfOlderHalf(block);
  const current = correcting.filter((id) => standings.isCurrent(id));
  return {
    block,
    memories: isRaw ? view.memories(block.start, block.size) : [],
    halves: isRaw ? [] : view.summaries(halves(block)[0], 2),
    corrections: current.slice(-LIMITS.taskCorrections).map((id) => view.memory(id)),
    hasWithdrawn: standings.withdrawnChecksum(block) !== 0,
    madeFrom: view.sourcesOf(block),
  };
}

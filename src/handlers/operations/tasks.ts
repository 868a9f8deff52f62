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
  const task = {
    block,
    memories: [],
    halves: [],
    corrections: [],
    hasWithdrawn: view.standings.withdrawnChecksum(block) !== 0,
    madeFrom: view.sourcesOf(block),
  };
  if (block.size <= LIMITS.rawBlockSize) {
    return { ...task, memories: view.memories(block.start, block.size) };
  }
  const corrections = view.standings
    .correctionsOfOlderHalf(block)
    .filter((id) => view.standings.isCurrent(id))
    .slice(-LIMITS.taskCorrections)
    .map((id) => view.memory(id));
  return { ...task, halves: view.summaries(halves(block)[0], 2), corrections };
}

// How compression tasks are put to a model.
import { LIMITS } from "../../../schema/limits.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import { countPending, readyBlocks } from "../../runtime/memory/pending.js";
import type { View } from "../../runtime/memory/view.js";
import { call, counted, indent, nextCall, sizeOf, sourceLines } from "./replies.js";

const RULE = `one line of at most ${LIMITS.textBytes} bytes. Keep what has lasting effect (names, amounts, dates, decisions), drop what does not, invent nothing. Where lines disagree, the higher id wins.`;
export const PLACEHOLDER = "...";
const NOTHING_PENDING = "No compression is pending. If a wake was refused, call it again now.";

function answerTo(block: Block): { range: string; summary: string } {
  return { range: formatBlock(block), summary: PLACEHOLDER };
}

/** The first pending compression, or no lines if there is none. */
export function taskLines(view: View): string[] {
  const block = view.firstPending();
  if (!block) return [];
  const pending = countPending(view);
  const shortcut = ` To do them in far fewer calls, use ${call("sleep", { batch: true })}.`;
  return [
    `${counted(pending, "compression")} pending.${pending > LIMITS.pendingBeforeBatches ? shortcut : ""}`,
    `Compress block ${formatBlock(block)} into ${RULE}`,
    ...sourceLines(view, block).map(indent),
    nextCall("sleep", answerTo(block)),
  ];
}

/** As many ready tasks as fit a reply after its opening lines. */
function batchLines(view: View, opening: string[]): string[] {
  const heading = (count: number): string =>
    `${count} of ${counted(pending, "pending compression")}. Compress each block into ${RULE} Answer them all in one call, in this order.`;
  const pending = countPending(view);
  const blocks: Block[] = [];
  const lines: string[] = [];
  let room =
    LIMITS.replyBytes -
    sizeOf([...opening, heading(pending), nextCall("sleep", { summaries: [] })]);
  for (const block of readyBlocks(view)) {
    const task = [`"range":"${formatBlock(block)}"`, ...sourceLines(view, block).map(indent)];
    room -= sizeOf([...task, JSON.stringify(answerTo(block))]);
    if (room < 0) break;
    blocks.push(block);
    lines.push(...task);
  }
  if (blocks.length === 0) return [];
  return [heading(blocks.length), ...lines, nextCall("sleep", { summaries: blocks.map(answerTo) })];
}

/** A reply that opens with `opening` and goes on to the work that is left. */
export function withTasks(view: View, opening: string[], asBatch = false): string {
  const tasks = asBatch ? batchLines(view, opening) : taskLines(view);
  return [...opening, ...(tasks.length > 0 ? tasks : [NOTHING_PENDING])].join("\n");
}

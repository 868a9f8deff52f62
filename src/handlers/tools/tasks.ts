// How compression tasks are handed to an assistant.
import { LIMITS } from "../../../schema/limits.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import type { View } from "../../runtime/store/view.js";
import { taskFor } from "../operations/tasks.js";
import { isModelInCharge } from "../summariser/who-compresses.js";
import { RULE, sourceLines } from "../task-words.js";
import { counted } from "../words.js";
import type { ToolContext } from "./context.js";
import { type Spell, sizeOf, spellOf, summaryLine } from "./replies.js";

const NOTHING_PENDING = "No compression is pending. If a wake was refused, call it again now.";

function answerTo(block: Block): { range: string; summary: string } {
  return { range: formatBlock(block), summary: "..." };
}

function sourcesOf(view: View, block: Block, spell: Spell): string[] {
  return sourceLines(taskFor(view, block), (half) => summaryLine(half, spell));
}

function firstTask(view: View, context: ToolContext, block: Block): string[] {
  const spell = spellOf(context);
  const pending = view.countPending();
  const shortcut = ` To do them in far fewer calls, use ${spell("sleep", { batch: true })}.`;
  return [
    `${counted(pending, "compression")} pending.${pending >= LIMITS.pendingForBatches ? shortcut : ""}`,
    `Compress block ${formatBlock(block)} into ${RULE}`,
    ...sourcesOf(view, block, spell),
    `Next: ${spell("sleep", answerTo(block))}`,
  ];
}

/** As many ready tasks as fit a reply after its opening lines. */
function readyTasks(view: View, context: ToolContext, opening: string[]): string[] {
  const spell = spellOf(context);
  const pending = view.countPending();
  const heading = (count: number): string =>
    `${count} of ${counted(pending, "pending compression")}. Compress each block into ${RULE} Answer them all in one call, in this order.`;
  const answer = (blocks: Block[]): string =>
    `Next: ${spell("sleep", { summaries: blocks.map(answerTo) })}`;
  const blocks: Block[] = [];
  const lines: string[] = [];
  let room = LIMITS.replyBytes - sizeOf([...opening, heading(pending), answer([])]);
  for (const block of view.readyBlocks()) {
    const own = [`"range":"${formatBlock(block)}"`, ...sourcesOf(view, block, spell)];
    room -= sizeOf([...own, JSON.stringify(answerTo(block))]);
    if (room < 0) break;
    blocks.push(block);
    lines.push(...own);
  }
  return blocks.length === 0 ? [] : [heading(blocks.length), ...lines, answer(blocks)];
}

/** The work that is left, to follow `opening`, or no lines if there is none. */
export function taskLines(
  view: View,
  context: ToolContext,
  opening: string[] = [],
  asBatch = false,
): string[] {
  const first = view.firstPending();
  if (!first) return [];
  return asBatch ? readyTasks(view, context, opening) : firstTask(view, context, first);
}

/** A reply that opens with `opening` and goes on to the work that is left. */
export function withTasks(
  view: View,
  context: ToolContext,
  opening: string[],
  asBatch = false,
): string {
  const tasks = taskLines(view, context, opening, asBatch);
  return [...opening, ...(tasks.length > 0 ? tasks : [NOTHING_PENDING])].join("\n");
}

/** The reply to a write: `opening`, then the work that it leaves for an assistant, if any. */
export function tasksAfterWrite(
  view: View,
  context: ToolContext,
  opening: string[],
  asBatch = false,
): string {
  // While another call is moving summaries, that call's reply carries the task.
  const isOthersWork = view.isTreeBusy || isModelInCharge(context.services, view);
  return [...opening, ...(isOthersWork ? [] : taskLines(view, context, opening, asBatch))].join(
    "\n",
  );
}

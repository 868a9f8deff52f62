// How compression tasks are handed to an assistant.
import { LIMITS } from "../../../schema/limits.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import { countPending, readyBlocks } from "../../runtime/store/tree/pending.js";
import type { View } from "../../runtime/store/view.js";
import { type Task, taskFor } from "../operations/tasks.js";
import { RULE, sourceLines } from "../task-words.js";
import { counted } from "../words.js";
import type { ToolContext } from "./context.js";
import { nextCall, sizeOf, summaryLine, type Voice, voiceOf } from "./replies.js";

const NOTHING_PENDING = "No compression is pending. If a wake was refused, call it again now.";

function answerTo(block: Block): { range: string; summary: string } {
  return { range: formatBlock(block), summary: "..." };
}

function sourcesOf(task: Task, voice: Voice): string[] {
  return sourceLines(task, voice.today, (half) => summaryLine(half, voice));
}

function handOut({ services, writer }: ToolContext, { block, madeFrom }: Task): void {
  services.handouts.record(block, writer, madeFrom);
}

function firstTask(view: View, context: ToolContext, block: Block): string[] {
  const voice = voiceOf(context);
  const task = taskFor(view, block);
  handOut(context, task);
  const pending = countPending(view);
  const shortcut = ` To do them in far fewer calls, use ${voice.spell("sleep", { batch: true })}.`;
  return [
    `${counted(pending, "compression")} pending.${pending >= LIMITS.pendingForBatches ? shortcut : ""}`,
    `Compress block ${formatBlock(block)} into ${RULE}`,
    ...sourcesOf(task, voice),
    nextCall(voice, "sleep", answerTo(block)),
  ];
}

/** As many ready tasks as fit a reply after its opening lines. */
function readyTasks(view: View, context: ToolContext, opening: string[]): string[] {
  const voice = voiceOf(context);
  const pending = countPending(view);
  const heading = (count: number): string =>
    `${count} of ${counted(pending, "pending compression")}. Compress each block into ${RULE} Answer them all in one call, in this order.`;
  const answer = (blocks: Block[]): string =>
    nextCall(voice, "sleep", { summaries: blocks.map(answerTo) });
  const blocks: Block[] = [];
  const lines: string[] = [];
  let room = LIMITS.replyBytes - sizeOf([...opening, heading(pending), answer([])]);
  for (const block of readyBlocks(view)) {
    const task = taskFor(view, block);
    const own = [`"range":"${formatBlock(block)}"`, ...sourcesOf(task, voice)];
    room -= sizeOf([...own, JSON.stringify(answerTo(block))]);
    if (room < 0) break;
    handOut(context, task);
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

/** An opening may take this much of a reply and still leave room for the longest task. */
export const OPENING_ROOM = LIMITS.replyBytes / 2;

// How compression tasks are handed to an assistant.
import { LIMITS } from "../../../schema/limits.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import type { View } from "../../runtime/store/view.js";
import { taskFor } from "../operations/tasks.js";
import { isModelInCharge } from "../summariser/who-compresses.js";
import { RULE, sourceLines } from "../task-words.js";
import { counted } from "../words.js";
import type { Reader, ToolContext } from "./context.js";
import { sizeOf, spell, summaryLine } from "./replies.js";

const NOTHING_PENDING = "No compression is pending. If a wake was refused, call it again now.";

function answerTo(block: Block): { range: string; summary: string } {
  return { range: formatBlock(block), summary: "..." };
}

function sourcesOf(view: View, block: Block, reader: Reader): string[] {
  return sourceLines(taskFor(view, block), (half) => summaryLine(half, reader));
}

/** No lines if nothing is pending. */
export function firstTask(view: View, reader: Reader): string[] {
  const block = view.firstPending();
  if (!block) return [];
  const pending = view.countPending();
  const shortcut = ` To do them in far fewer calls, use ${spell(reader, "sleep", { batch: true })}.`;
  return [
    `${counted(pending, "compression")} pending.${pending >= LIMITS.pendingForBatches ? shortcut : ""}`,
    `Compress block ${formatBlock(block)} into ${RULE}`,
    ...sourcesOf(view, block, reader),
    `Next: ${spell(reader, "sleep", answerTo(block))}`,
  ];
}

/** As many ready tasks as fit a reply after its opening lines. */
function readyTasks(view: View, reader: Reader, opening: string[]): string[] {
  if (!view.firstPending()) return [];
  const pending = view.countPending();
  const heading = (count: number): string =>
    `${count} of ${counted(pending, "pending compression")}. Compress each block into ${RULE} Answer them all in one call, in this order.`;
  const answer = (blocks: Block[]): string =>
    `Next: ${spell(reader, "sleep", { summaries: blocks.map(answerTo) })}`;
  const blocks: Block[] = [];
  const lines: string[] = [];
  let room = LIMITS.replyBytes - sizeOf([...opening, heading(pending), answer([])]);
  for (const block of view.readyBlocks()) {
    const own = [`"range":"${formatBlock(block)}"`, ...sourcesOf(view, block, reader)];
    room -= sizeOf([...own, JSON.stringify(answerTo(block))]);
    if (room < 0) break;
    blocks.push(block);
    lines.push(...own);
  }
  return blocks.length === 0 ? [] : [heading(blocks.length), ...lines, answer(blocks)];
}

/** A reply that opens with `opening` and goes on to the work that is left. */
export function withTasks(view: View, reader: Reader, opening: string[], asBatch = false): string {
  const tasks = asBatch ? readyTasks(view, reader, opening) : firstTask(view, reader);
  return [...opening, ...(tasks.length > 0 ? tasks : [NOTHING_PENDING])].join("\n");
}

/** The reply to a write: its opening, then the work that it leaves for an assistant, if any. */
export function replyToWrite(
  context: ToolContext,
  newestId: number | undefined,
  openingIn: (view: View) => string[],
  asBatch = false,
): Promise<string> {
  const { services, onWrite } = context;
  if (newestId !== undefined) onWrite?.({ memory: newestId });
  return services.store.read((view) => {
    const opening = openingIn(view);
    // While another call is moving summaries, that call's reply carries the task.
    if (view.isTreeBusy || isModelInCharge(services, view)) return opening.join("\n");
    const tasks = asBatch ? readyTasks(view, context, opening) : firstTask(view, context);
    return [...opening, ...tasks].join("\n");
  });
}

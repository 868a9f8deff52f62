import { LIMITS } from "../../../schema/limits.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import { Refusal } from "../../runtime/errors.js";
import { endOf, halves } from "../../runtime/store/blocks.js";
import type { View } from "../../runtime/store/view.js";
import { findMissing } from "../operations/bookkeeping.js";
import { counted, countedMemories } from "../words.js";
import type { Handler, Reader } from "./context.js";
import { explainIds, newestThatFit, spell, summaryLine, warnings } from "./replies.js";

function historyLines(view: View, id: number): string[] {
  const missing = findMissing(view, [id]);
  if (missing) throw new Refusal(explainIds(missing, "range"));
  const versions = view.standings.history(id);
  const lines = newestThatFit(view, versions);
  const some = lines.length < versions.length ? `; these are the newest ${lines.length}` : "";
  return [
    `The history of #${id}: ${counted(versions.length, "version")}${some}, oldest first.`,
    ...lines,
  ];
}

function halfLines(view: View, half: Block, reader: Reader): string[] {
  if (half.start >= view.count) return [];
  const summary = view.summary(half);
  if (summary) return [summaryLine(summary, reader)];
  const range = formatBlock(half);
  return [
    `Block ${range} has no summary to show. Open it with ${spell(reader, "zoom", { range })}.`,
  ];
}

function blockLines(view: View, block: Block, reader: Reader): string[] {
  const name = formatBlock(block);
  const held = `the log holds ${countedMemories(view.count)}`;
  if (block.start >= view.count) {
    throw new Refusal(`There is no block ${name}: ${held}. Name one that apocrypha_wake shows.`);
  }
  const extent = endOf(block) > view.count ? ` so far (${held})` : "";
  if (block.size > LIMITS.rawBlockSize) {
    return [
      `The halves of block ${name}${extent}. Zoom into either for more detail:`,
      ...halves(block).flatMap((half) => halfLines(view, half, reader)),
    ];
  }
  const lines = view
    .memories(block.start, Math.min(block.size, view.count - block.start))
    .filter(({ standing }) => standing !== "hidden")
    .map((memory) => memory.line);
  return [`The memories of block ${name}${extent}:`, ...lines];
}

export const zoom: Handler<"zoom"> = ({ range }, context) =>
  context.services.store.read((view) => {
    const isOneId = range.size === 1;
    const lines = isOneId ? historyLines(view, range.start) : blockLines(view, range, context);
    return [...warnings(view), ...lines].join("\n");
  });

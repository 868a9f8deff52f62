import { LIMITS } from "../../../schema/limits.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import type { ZoomInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { endOf, halves } from "../../runtime/store/blocks.js";
import type { View } from "../../runtime/store/view.js";
import { findMissing } from "../operations/bookkeeping.js";
import { counted, countedMemories } from "../words.js";
import type { ToolContext } from "./context.js";
import {
  newestThatFit,
  noSuchMemory,
  type Spell,
  spellOf,
  summaryLine,
  warnings,
} from "./replies.js";

function historyLines(view: View, id: number): string[] {
  if (findMissing(view, [id]) !== undefined) {
    throw new Refusal(noSuchMemory("range", id, view.count));
  }
  const versions = view.standings.history(id);
  const lines = newestThatFit(view, versions);
  const some = lines.length < versions.length ? `; these are the newest ${lines.length}` : "";
  return [
    `The history of #${id}: ${counted(versions.length, "version")}${some}, oldest first.`,
    ...lines,
  ];
}

function halfLines(view: View, half: Block, spell: Spell): string[] {
  if (half.start >= view.count) return [];
  const summary = view.summary(half);
  if (summary) return [summaryLine(summary, spell)];
  const range = formatBlock(half);
  return [`Block ${range} has no summary to show. Open it with ${spell("zoom", { range })}.`];
}

function blockLines(view: View, block: Block, spell: Spell): string[] {
  const name = formatBlock(block);
  const held = `the log holds ${countedMemories(view.count)}`;
  if (block.start >= view.count) {
    throw new Refusal(`There is no block ${name}: ${held}. Name one that apocrypha_wake shows.`);
  }
  const extent = endOf(block) > view.count ? ` so far (${held})` : "";
  if (block.size > LIMITS.rawBlockSize) {
    return [
      `The halves of block ${name}${extent}. Zoom into either for more detail:`,
      ...halves(block).flatMap((half) => halfLines(view, half, spell)),
    ];
  }
  const lines = view
    .memories(block.start, Math.min(block.size, view.count - block.start))
    .filter(({ standing }) => standing !== "hidden")
    .map((memory) => memory.line);
  return [`The memories of block ${name}${extent}:`, ...lines];
}

export function zoom({ range }: ZoomInput, context: ToolContext): Promise<string> {
  return context.services.store.read((view) => {
    const lines =
      range.size === 1
        ? historyLines(view, range.start)
        : blockLines(view, range, spellOf(context));
    return [...warnings(view), ...lines].join("\n");
  });
}

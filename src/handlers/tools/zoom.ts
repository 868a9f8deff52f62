import { LIMITS } from "../../../schema/limits.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import type { ZoomInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { endOf, halves } from "../../runtime/store/blocks.js";
import { memoryLine } from "../../runtime/store/lines.js";
import type { View } from "../../runtime/store/view.js";
import { countedMemories } from "../words.js";
import type { ToolContext } from "./context.js";
import { summaryLine, type Voice, voiceOf, warnings } from "./replies.js";

function halfLines(view: View, half: Block, voice: Voice): string[] {
  if (half.start >= view.count) return [];
  const summary = view.summary(half);
  if (summary) return [summaryLine(summary, voice)];
  const range = formatBlock(half);
  return [`Block ${range} has no summary yet. Open it with ${voice.spell("zoom", { range })}.`];
}

export function zoom({ range }: ZoomInput, context: ToolContext): Promise<string> {
  const voice = voiceOf(context);
  return context.services.store.read((view) => {
    const name = formatBlock(range);
    const held = `the log holds ${countedMemories(view.count)}`;
    if (range.start >= view.count) {
      throw new Refusal(`There is no block ${name}: ${held}. Name one that apocrypha_wake shows.`);
    }
    const extent = endOf(range) > view.count ? ` so far (${held})` : "";
    const lines =
      range.size <= LIMITS.rawBlockSize
        ? [
            `The memories of block ${name}${extent}:`,
            ...view
              .memories(range.start, Math.min(range.size, view.count - range.start))
              .map((memory) => memoryLine(memory, voice.today)),
          ]
        : [
            `The halves of block ${name}${extent}. Zoom into either for more detail:`,
            ...halves(range).flatMap((half) => halfLines(view, half, voice)),
          ];
    return [...warnings(view), ...lines].join("\n");
  });
}

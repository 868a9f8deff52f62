import type { RecallInput } from "../../generated/tools.js";
import type { View } from "../../runtime/memory/view.js";
import type { ToolContext } from "./context.js";
import { counted, memoryLine, ROOM, takeFitting, warnings } from "./replies.js";

const SHORTEST_LINE = "#0 2026-01-01 x\n".length;

function* newestFirst(view: View, ids: number[]): Generator<string> {
  for (const id of ids.toReversed()) yield memoryLine(view, view.memory(id));
}

export async function recall({ pattern }: RecallInput, { services }: ToolContext): Promise<string> {
  const { store, recaller } = services;
  const before = await store.read((view) => view);
  const { total, ids } = await recaller.find(before, pattern, Math.ceil(ROOM / SHORTEST_LINE));
  return store.read((view) => {
    const lines = takeFitting(newestFirst(view, ids)).reverse();
    const found = counted(total, "match", "matches");
    const heading =
      total === 0
        ? "0 matches. Try a shorter pattern, or apocrypha_search for plain words."
        : lines.length < total
          ? `${found}; these are the newest ${lines.length}, oldest first. Narrow the pattern to see others.`
          : `${found}, oldest first.`;
    return [heading, ...warnings(view), ...lines].join("\n");
  });
}

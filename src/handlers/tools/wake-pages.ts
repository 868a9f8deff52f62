// Cuts the head and the cover into pages.
import type { Block } from "../../../schema/values.js";
import type { Summary, View } from "../../runtime/store/view.js";
import { headLines, lineOf } from "./head.js";
import { type Line, perView, type Spell, summaryLine, takeFitting } from "./replies.js";

const RECORD = "The record, oldest first:";

export interface Pages {
  lines: Line[][];
  texts: string[];
  /** Equal for two sets of pages only if each holds the same memories and blocks. */
  layout: string;
}

/** Neighbours of one size lie side by side on disk, so each run of them is one read. */
function coverLines(view: View, ranges: Block[], spell: Spell): Line[] {
  const runs: { first: Block; count: number }[] = [];
  for (const range of ranges) {
    const run = runs.at(-1);
    if (run?.first.size === range.size) run.count++;
    else runs.push({ first: range, count: 1 });
  }
  const ofSummary = (summary: Summary): Line => ({
    key: `${summary.block.start}+${summary.block.size}`,
    text: summaryLine(summary, spell),
    textIn: ({ standings }) =>
      summaryLine({ ...summary, isOutdated: standings.isOutdated(summary.block) }, spell),
  });
  return runs.flatMap(({ first, count }) =>
    first.size === 1
      ? view.memories(first.start, count).map((memory) => lineOf(memory))
      : view.summaries(first, count).map(ofSummary),
  );
}

function paginate(view: View, room: number, spell: Spell): Pages {
  const ranges = view.cover();
  const firstRaw = ranges.find(({ size }) => size === 1)?.start;
  const rest = [
    ...headLines(view, { firstRaw }),
    ...(ranges.length > 0 ? [{ text: RECORD }] : []),
    ...coverLines(view, ranges, spell),
  ];
  const lines: Line[][] = [];
  while (rest.length > 0) lines.push(rest.splice(0, takeFitting(rest, room).length));
  return {
    lines,
    texts: lines.map((page) => page.map(({ text }) => text).join("\n")),
    layout: lines.map((page) => page.flatMap(({ key }) => key ?? []).join()).join("\n"),
  };
}

const remembered = perView<Pages>();

/** Each page takes at most `room` bytes. */
export function pagesOf(view: View, room: number, spell: Spell): Pages {
  return remembered(view, `${room} ${spell("wake", {})}`, () => paginate(view, room, spell));
}

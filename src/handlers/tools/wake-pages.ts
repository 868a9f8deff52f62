// Cuts the head and the cover into pages. Between two pages a line can gain a mark, and midnight can
// change the head, so the cuts are made by sizes that depend on neither.
import { LIMITS } from "../../../schema/limits.js";
import type { Block } from "../../../schema/values.js";
import { memoryLine } from "../../runtime/store/lines.js";
import { cover } from "../../runtime/store/tree/cover.js";
import type { Memory, Summary, View } from "../../runtime/store/view.js";
import { type Head, headOf } from "../operations/head.js";
import { dateLine, GROUPS, groupLines } from "./head.js";
import { ROOM, sizeOf, summaryLine, type Voice } from "./replies.js";

/** Lines that stay on one page, and the most bytes that they can come to take. */
interface Piece {
  lines: string[];
  bytes: number;
}

const MARK_BYTES = " (replaced by #1234567890123)".length;
const RECORD = "The record, oldest first:";

function boundOf(memory: Memory): number {
  return sizeOf([`* ${memoryLine({ ...memory, replacedBy: undefined })}`]) + MARK_BYTES;
}

function boundOfAll(memories: Memory[]): number {
  return memories.reduce((bytes, memory) => bytes + boundOf(memory), 0);
}

const LONGEST_LINE =
  '! #1234567890123 2026-01-01 "" (first noted 2026-01-01)\n'.length +
  LIMITS.textBytes +
  MARK_BYTES;

/** The most that the dated lines can take on any day. A few are measured, and many assumed long. */
function boundOfDated(view: View, snapshot: number, { pins }: Head): number {
  const dated = view.standings
    .currentDated(snapshot)
    .filter(({ id }) => !pins.some((pin) => pin.id === id));
  if (dated.length > 2 * LIMITS.headDates) return LIMITS.headDates * LONGEST_LINE;
  const bounds = dated.map(({ id }) =>
    // A dated correction that moves up makes room for one more correction, of any length.
    view.standings.directlyReplaced(id).length > 0 ? LONGEST_LINE : boundOf(view.memory(id)),
  );
  const longest = bounds.sort((one, other) => other - one).slice(0, LIMITS.headDates);
  return longest.reduce((sum, bytes) => sum + bytes, 0);
}

function headPieces(view: View, snapshot: number, today: string): Piece[] {
  const head = headOf(view, today, snapshot);
  const undated = head.dated.length > 0 ? headOf(view, undefined, snapshot) : head;
  const [pins = [], ...others] = (["pins", "dated", "corrections"] as const).map((group) =>
    groupLines(head, group, today),
  );
  const rest = others.flat();
  const restBytes = boundOfDated(view, snapshot, head) + boundOfAll(undated.corrections);
  return [
    { lines: [dateLine(today), ...pins], bytes: boundOfAll(head.pins) },
    {
      lines: [...rest, ...(pins.length + rest.length > 0 ? [RECORD] : [])],
      bytes: restBytes + sizeOf(Object.values(GROUPS).flat()),
    },
  ];
}

/** Neighbours of one size lie side by side on disk, so each run is one read. */
function coverPieces(view: View, snapshot: number, voice: Voice): Piece[] {
  const runs: { first: Block; count: number }[] = [];
  for (const range of cover(snapshot)) {
    const run = runs.at(-1);
    if (run?.first.size === range.size) run.count++;
    else runs.push({ first: range, count: 1 });
  }
  const ofMemory = (memory: Memory): Piece => ({
    lines: [memoryLine(memory, voice.today)],
    bytes: boundOf(memory),
  });
  const ofSummary = (summary: Summary): Piece => ({
    lines: [summaryLine(summary, voice)],
    bytes: sizeOf([summaryLine({ ...summary, isOutdated: false }, voice)]) + MARK_BYTES,
  });
  return runs.flatMap(({ first, count }) =>
    first.size === 1
      ? view.memories(first.start, count).map(ofMemory)
      : view.summaries(first, count).map(ofSummary),
  );
}

export interface Pages {
  pages: string[];
  /** Equal for two layouts only if their pages start at the same places. */
  cuts: string;
}

function paginate(pieces: Piece[]): Pages {
  const pages: string[][] = [];
  const starts: number[] = [];
  let used = Infinity;
  for (const [at, { lines, bytes }] of pieces.entries()) {
    if (used + bytes > ROOM) {
      pages.push([]);
      starts.push(at);
      used = 0;
    }
    pages.at(-1)?.push(...lines);
    used += bytes;
  }
  return { pages: pages.map((page) => page.join("\n")), cuts: starts.join() };
}

const latest = new WeakMap<View, { snapshot: number; voice: Voice; pages: Pages }>();

/** Kept while the store stays as it is, since wake is the commonest call. */
export function pagesOf(view: View, snapshot: number, voice: Voice): Pages {
  const known = latest.get(view);
  const isSame = known?.voice.today === voice.today && known.voice.spell === voice.spell;
  if (isSame && known.snapshot === snapshot) return known.pages;
  const pages = paginate([
    ...headPieces(view, snapshot, voice.today),
    ...coverPieces(view, snapshot, voice),
  ]);
  latest.set(view, { snapshot, voice, pages });
  return pages;
}

import { stringify } from "csv-stringify/sync";
import { EXPORT_COLUMNS, type ExportFormat } from "../../../schema/export.js";
import { LIMITS } from "../../../schema/limits.js";
import { CHUNK_RECORDS } from "../disk/record-file.js";
import type { OnProgress } from "../progress.js";
import { erased, type Memory, putTogether } from "../store/log/memory.js";
import type { View } from "../store/view.js";
import { calendarOf } from "./calendar.js";
import { guardFormula } from "./formulas.js";
import { markdownLine } from "./markdown-line.js";

export interface ExportOptions {
  /** Each withdrawn memory gives its place to a placeholder, which is withdrawn in its turn. */
  withoutWithdrawn?: boolean;
  /** Only the current memories, with no marker that names an id. */
  current?: boolean;
  onProgress?: OnProgress;
}

interface Line extends Pick<Memory, "id" | "date" | "text" | "standing"> {
  topic: string | null;
  writer: string | null;
}

const UNKNOWN_DATE = "1970-01-01";
const LOST = "(lost: this record was damaged)";

const HEADS: Partial<Record<ExportFormat, string>> = {
  // Without the byte order mark, Excel reads UTF-8 as the system's code page.
  csv: stringify([EXPORT_COLUMNS], { bom: true, record_delimiter: "windows" }),
  md: "# Memories\n\n",
};

function markdownRemark({ id, standing, topic, writer }: Line, { standings }: View): string {
  const stands = standing === "replaced" ? `replaced by #${standings.replacedBy(id)}` : standing;
  return [stands, topic && `topic ${topic}`, writer && `by ${writer}`].filter(Boolean).join("; ");
}

function csvCells({ id, date, text, standing, topic, writer }: Line): unknown[] {
  return [id, date, guardFormula(text), standing, topic, guardFormula(writer ?? "")];
}

function layOut(lines: Line[], format: Exclude<ExportFormat, "ics">, view: View): string {
  if (format === "csv") {
    return stringify(lines.map(csvCells), { record_delimiter: "windows", quoted_match: /[;\t]/ });
  }
  const write = (line: Line): string => {
    if (format === "txt") return `${line.date} ${line.text}`;
    if (format === "md") return markdownLine(line, markdownRemark(line, view));
    return JSON.stringify(line, EXPORT_COLUMNS);
  };
  return lines.map((line) => `${write(line)}\n`).join("");
}

/** Label records name ids too, so what they say goes into the memory's own markers, if it fits. */
function withoutIds({ markers, words, topic, isPast }: Memory): string {
  const own = { ...markers, replaces: [] };
  const labelled = putTogether({ markers: { ...own, topic, past: isPast }, words });
  const fits = Buffer.byteLength(labelled) <= LIMITS.textBytes;
  return fits ? labelled : putTogether({ markers: own, words });
}

/**
 * The view's memories, oldest first, in pieces of about a megabyte. A damaged record becomes a
 * line that says so, dated like the one before it, so that every other memory keeps its place.
 */
export function* exportMemories(
  view: View,
  format: ExportFormat,
  { withoutWithdrawn, current, onProgress }: ExportOptions = {},
): Generator<Buffer> {
  if (format === "ics") {
    yield Buffer.from(calendarOf(view));
    return;
  }
  // The set follows the log, and a restore that lands meanwhile is not in this export.
  const erasing = new Set(withoutWithdrawn ? view.standings.withdrawn : []);
  if (HEADS[format]) yield Buffer.from(HEADS[format]);
  let date = UNKNOWN_DATE;
  for (let first = 0; first < view.count; first += CHUNK_RECORDS) {
    const count = Math.min(CHUNK_RECORDS, view.count - first);
    const entries = view.originals(first, count);
    const seals = view.seals(first, count);
    const lines = view.memories(first, count).flatMap((memory, offset): Line[] => {
      const { id, standing, topic = null } = memory;
      const entry = entries[offset];
      if (current && standing !== "current") return [];
      date = entry?.date ?? date;
      const stored = entry && erasing.has(id) ? erased(entry) : (entry?.text ?? LOST);
      const text = current ? withoutIds(memory) : stored;
      return [{ id, date, text, standing, topic, writer: seals[offset]?.writer ?? null }];
    });
    yield Buffer.from(layOut(lines, format, view));
    onProgress?.(first + count, view.count);
  }
}

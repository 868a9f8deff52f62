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

interface Layout {
  head: string;
  lines: (memories: Line[], view: View) => string;
}

const UNKNOWN_DATE = "1970-01-01";
const LOST = "(lost: this record was damaged)";

function eachLine(format: (memory: Line, view: View) => string): Layout["lines"] {
  return (memories, view) => memories.map((memory) => `${format(memory, view)}\n`).join("");
}

function markdownRemark({ id, standing, topic, writer }: Line, { standings }: View): string {
  const stands = standing === "replaced" ? `replaced by #${standings.replacedBy(id)}` : standing;
  return [stands, topic && `topic ${topic}`, writer && `by ${writer}`].filter(Boolean).join("; ");
}

function csvCells({ id, date, text, standing, topic, writer }: Line): unknown[] {
  return [id, date, guardFormula(text), standing, topic, guardFormula(writer ?? "")];
}

const LAYOUTS: Record<Exclude<ExportFormat, "ics">, Layout> = {
  txt: { head: "", lines: eachLine(({ date, text }) => `${date} ${text}`) },
  jsonl: { head: "", lines: eachLine((memory) => JSON.stringify(memory, EXPORT_COLUMNS)) },
  csv: {
    // Without the byte order mark, Excel reads UTF-8 as the system's code page.
    head: stringify([EXPORT_COLUMNS], { bom: true, record_delimiter: "windows" }),
    lines: (memories) =>
      stringify(memories.map(csvCells), { record_delimiter: "windows", quoted_match: /[;\t]/ }),
  },
  md: {
    head: "# Memories\n\n",
    lines: eachLine((memory, view) => markdownLine(memory, markdownRemark(memory, view))),
  },
};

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
  const { head, lines } = LAYOUTS[format];
  // The set follows the log, and a restore that lands meanwhile is not in this export.
  const erasing = new Set(withoutWithdrawn ? view.standings.withdrawn : []);
  if (head) yield Buffer.from(head);
  let date = UNKNOWN_DATE;
  for (let first = 0; first < view.count; first += CHUNK_RECORDS) {
    const count = Math.min(CHUNK_RECORDS, view.count - first);
    const [entries, seals] = [view.originals(first, count), view.seals(first, count)];
    const memories = view.memories(first, count).flatMap((memory, offset): Line[] => {
      const { id, standing, topic = null } = memory;
      const entry = entries[offset];
      if (current && standing !== "current") return [];
      date = entry?.date ?? date;
      const stored = entry && erasing.has(id) ? erased(entry) : (entry?.text ?? LOST);
      const text = current ? withoutIds(memory) : stored;
      return [{ id, date, text, standing, topic, writer: seals[offset]?.writer ?? null }];
    });
    yield Buffer.from(lines(memories, view));
    onProgress?.(first + count, view.count);
  }
}

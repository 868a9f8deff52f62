import { stringify } from "csv-stringify/sync";
import { EXPORT_COLUMNS, type ExportFormat } from "../../../schema/export.js";
import { CHUNK_RECORDS } from "../disk/record-file.js";
import { type Entry, erased } from "../store/log/memory.js";
import type { View } from "../store/view.js";
import type { OnProgress } from "../progress.js";
import { guardFormula } from "./formulas.js";
import { markdownLine } from "./markdown-line.js";

export interface ExportOptions {
  /** Each withdrawn memory gives its place to a placeholder, which is withdrawn in its turn. */
  withoutWithdrawn?: boolean;
  onProgress?: OnProgress;
}

type Line = Pick<Entry, "id" | "date" | "text">;

interface Layout {
  head: string;
  lines: (memories: Line[], view: View) => string;
}

const UNKNOWN_DATE = "1970-01-01";

function eachLine(format: (memory: Line, view: View) => string): Layout["lines"] {
  return (memories, view) => memories.map((memory) => `${format(memory, view)}\n`).join("");
}

function standingOf(id: number, { standings }: View): string | undefined {
  if (standings.withdrawn.has(id)) return "withdrawn";
  const replacer = standings.replacedBy(id);
  return replacer === undefined ? undefined : `replaced by #${replacer}`;
}

const LAYOUTS: Record<ExportFormat, Layout> = {
  txt: { head: "", lines: eachLine(({ date, text }) => `${date} ${text}`) },
  jsonl: { head: "", lines: eachLine(({ id, date, text }) => JSON.stringify({ id, date, text })) },
  csv: {
    // Without the byte order mark, Excel reads UTF-8 as the system's code page.
    head: stringify([EXPORT_COLUMNS], { bom: true, record_delimiter: "windows" }),
    lines: (memories) =>
      stringify(
        memories.map(({ id, date, text }) => [id, date, guardFormula(text)]),
        { record_delimiter: "windows", quoted_match: /[;\t]/ },
      ),
  },
  md: {
    head: "# Memories\n\n",
    lines: eachLine((memory, view) => markdownLine(memory, standingOf(memory.id, view))),
  },
};

/**
 * The view's memories, oldest first, in pieces of up to a megabyte. A damaged record becomes a
 * line that says so, dated like the one before it, so that every other memory keeps its place.
 */
export function* exportMemories(
  view: View,
  format: ExportFormat,
  { withoutWithdrawn, onProgress }: ExportOptions = {},
): Generator<Buffer> {
  const { head, lines } = LAYOUTS[format];
  // The set follows the log, and a restore that lands meanwhile is not in this export.
  const erasing = new Set(withoutWithdrawn ? view.standings.withdrawn : []);
  if (head) yield Buffer.from(head);
  let date = UNKNOWN_DATE;
  for (let first = 0; first < view.count; first += CHUNK_RECORDS) {
    const count = Math.min(CHUNK_RECORDS, view.count - first);
    const memories = view.originals(first, count).map((entry, offset): Line => {
      const id = first + offset;
      if (!entry) return { id, date, text: "(lost: this record was damaged)" };
      date = entry.date;
      return erasing.has(id) ? { id, date, text: erased(entry) } : entry;
    });
    yield Buffer.from(lines(memories, view));
    onProgress?.(first + count, view.count);
  }
}

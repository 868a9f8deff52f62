import { stringify } from "csv-stringify/sync";
import { type ExportFormat, FIELD_NAMES } from "../../../schema/transfer.js";
import type { MemoryRecord } from "../../generated/records.js";
import type { View } from "../memory/view.js";
import { guardFormula } from "./formulas.js";
import type { OnProgress } from "../progress.js";

interface Layout {
  head: string;
  lines: (memories: MemoryRecord[], view: View) => string;
}

const UNKNOWN_DATE = "1970-01-01";
/** What starts markup within a line, in CommonMark and on GitHub, bare links included. */
const MARKUP = /[\\`*_[\]<>&~|$@]|:(?=\S)|(?<=www)\./gi;

function eachLine(format: (memory: MemoryRecord, view: View) => string): Layout["lines"] {
  return (memories, view) => memories.map((memory) => `${format(memory, view)}\n`).join("");
}

function markdownLine({ id, date, text }: MemoryRecord, view: View): string {
  const replacer = view.marks.replacedBy(id);
  const ending = replacer === undefined ? "" : ` *(replaced by #${replacer})*`;
  return `- **#${id}** ${date} ${text.replace(MARKUP, "\\$&")}${ending}`;
}

const LAYOUTS: Record<ExportFormat, Layout> = {
  txt: { head: "", lines: eachLine(({ date, text }) => `${date} ${text}`) },
  jsonl: { head: "", lines: eachLine(({ id, date, text }) => JSON.stringify({ id, date, text })) },
  csv: {
    // Without the byte order mark, Excel reads UTF-8 as the system's code page.
    head: stringify([Object.keys(FIELD_NAMES)], { bom: true, record_delimiter: "windows" }),
    lines: (memories) =>
      stringify(
        memories.map(({ id, date, text }) => [id, date, guardFormula(text)]),
        { record_delimiter: "windows", quoted_match: /[;\t]/ },
      ),
  },
  md: { head: "# Memories\n\n", lines: eachLine(markdownLine) },
};

/**
 * The view's memories, oldest first, in pieces of up to a megabyte. A damaged record becomes a
 * line that says so, dated like the one before it, so that every other memory keeps its place.
 */
export function* exportMemories(
  view: View,
  format: ExportFormat,
  onProgress?: OnProgress,
): Generator<Buffer> {
  const { head, lines } = LAYOUTS[format];
  if (head) yield Buffer.from(head);
  let date = UNKNOWN_DATE;
  let done = 0;
  for (const chunk of view.memoryChunks()) {
    const memories = chunk.map((memory) => {
      if (memory.damaged) return { id: memory.id, date, text: "(lost: this record was damaged)" };
      date = memory.date;
      return memory;
    });
    yield Buffer.from(lines(memories, view));
    done += chunk.length;
    onProgress?.(done, view.count);
  }
}

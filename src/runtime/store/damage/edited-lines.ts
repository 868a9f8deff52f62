import { type SealRecord, sealCodec } from "../../../generated/records.js";
import type { RecordFile } from "../../disk/record-file.js";
import { pad } from "../../wire.js";

/** One line of a record file that an editor may have reshaped. */
export interface Line {
  /** As an editor counts, from 1. */
  number: number;
  /** Its bytes as Latin-1, without line ending, BOM or surrounding blanks. */
  text: string;
  /** With padding, without the line ending. */
  length: number;
  isPadded: boolean;
  isEnded: boolean;
}

/** A longer line is no record, and is given in parts. */
const LONGEST_LINE = 4_096;

/** Where the line at the start of `window` ends, and where the next one starts. */
function findEnd(window: string, width: number): [end: number, next: number] {
  const ending = /\r*\n|\r/.exec(window);
  const end = ending?.index ?? window.length;
  if (end >= width) {
    // A line can have lost its ending: zeros overwrote it, or an editor joined it to the next.
    if (window.slice(0, width).includes("\0")) return [width - 1, width];
    const isJoined = /^ {2} ?[^ \t]/.test(window.slice(width - 3, end));
    if (isJoined && end > width + 1) return [width - 1, width - 1];
  }
  return [end, end + (ending?.[0].length ?? 0)];
}

export function* readLines(file: RecordFile): Generator<Line> {
  const chunks = file.chunks();
  let rest = "";
  for (let number = 1; ; ) {
    if (rest.length < LONGEST_LINE) {
      const chunk = chunks.next();
      rest += chunk.done ? "" : chunk.value.toString("latin1");
    }
    if (rest === "") return;
    const [end, next] = findEnd(rest.slice(0, LONGEST_LINE), file.width);
    const raw = rest.slice(0, end);
    // Not `trim`: as Latin-1, the last byte of a letter can look like a no-break space.
    const text = raw.replace(/^(\xEF\xBB\xBF|[ \t])+|(?<![ \t])[ \t]+$/g, "");
    const isEnded = next > end || next < rest.length;
    yield { number, text, length: end, isPadded: raw.endsWith("  "), isEnded };
    if (/[\r\n]/.test(rest.charAt(next - 1))) number++;
    rest = rest.slice(next);
  }
}

/** Undefined if the text is too long for a record. */
export function toRecord(text: string, width: number): Buffer | undefined {
  return text.length < width ? pad(Buffer.from(text, "latin1"), width) : undefined;
}

/** Every readable seal by the id that it names, even if an editor has reshaped the file. */
export class ReadableSeals {
  /** One past the highest id that is sealed. */
  readonly end: number = 0;
  /** Whether the file is anything but whole seals in their places. */
  readonly isUntidy: boolean = false;
  private readonly lines = new Map<number, string>();

  constructor(file: RecordFile) {
    let position = 0;
    for (const { text, length } of readLines(file)) {
      const line = Buffer.from(text, "latin1").toString();
      const id = Buffer.byteLength(line) < sealCodec.width ? sealCodec.parse(line)?.id : undefined;
      if (id !== position++ || length !== sealCodec.width - 1) this.isUntidy = true;
      if (id === undefined || this.lines.has(id)) continue;
      this.lines.set(id, line);
      this.end = Math.max(this.end, id + 1);
    }
    if (file.stat().bytes !== position * sealCodec.width) this.isUntidy = true;
  }

  get(id: number): SealRecord | undefined {
    return sealCodec.parse(this.lines.get(id) ?? "");
  }
}

// What generated code builds on. It imports nothing from the project.
import { isUtf8 } from "node:buffer";

export const NEWLINE = 0x0a;
const SPACE = 0x20;

export interface RecordCodec<Value> {
  width: number;
  /** The line without padding. */
  format(value: Value): string;
  parse(line: string): Value | undefined;
  encode(value: Value): Buffer;
  /** Gives undefined for a damaged record. */
  decode(record: Buffer): Value | undefined;
}

export function pad(line: Buffer, width: number): Buffer {
  if (line.length >= width) throw new RangeError(`${line.length} bytes overflow a record`);
  const record = Buffer.alloc(width, SPACE);
  line.copy(record);
  record[width - 1] = NEWLINE;
  return record;
}

/** Where the padding that ends at `end` begins. */
export function paddingStart(bytes: Buffer, start: number, end: number): number {
  let position = end;
  while (position > start && bytes[position - 1] === SPACE) position--;
  return position;
}

export function recordCodec<Value>(layout: {
  width: number;
  format: (value: Value) => string;
  pattern: RegExp;
  build: (match: RegExpExecArray) => Value;
}): RecordCodec<Value> {
  const { width, format, pattern, build } = layout;
  const parse = (line: string): Value | undefined => {
    const match = pattern.exec(line);
    return match ? build(match) : undefined;
  };
  return {
    width,
    format,
    parse,
    encode(value) {
      const line = format(value);
      if (!line.isWellFormed() || !pattern.test(line)) {
        throw new RangeError("A value does not fit its record's layout");
      }
      return pad(Buffer.from(line), width);
    },
    decode(record) {
      if (record.length !== width || record[width - 1] !== NEWLINE || !isUtf8(record)) return;
      return parse(record.toString("utf8", 0, paddingStart(record, 0, width - 1)));
    },
  };
}

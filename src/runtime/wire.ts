// What generated code builds on. It imports nothing from the project.
import { isUtf8 } from "node:buffer";

export const NEWLINE = 0x0a;
const SPACE = 0x20;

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

export class RecordCodec<Value> {
  constructor(
    readonly width: number,
    /** The line without padding. */
    readonly format: (value: Value) => string,
    private readonly pattern: RegExp,
    private readonly build: (match: RegExpExecArray) => Value,
  ) {}

  parse(line: string): Value | undefined {
    const match = this.pattern.exec(line);
    return match ? this.build(match) : undefined;
  }

  encode(value: Value): Buffer {
    const line = this.format(value);
    if (!line.isWellFormed() || !this.pattern.test(line)) {
      throw new RangeError("A value does not fit its record's layout");
    }
    return pad(Buffer.from(line), this.width);
  }

  /** Gives undefined for a damaged record. */
  decode(record: Buffer): Value | undefined {
    const { width } = this;
    if (record.length !== width || record[width - 1] !== NEWLINE || !isUtf8(record)) return;
    return this.parse(record.toString("utf8", 0, paddingStart(record, 0, width - 1)));
  }
}

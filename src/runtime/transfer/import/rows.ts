import { FIELD_NAMES, type Field, TRANSFER_LIMITS } from "../../../../schema/transfer.js";
import { Refusal } from "../../errors.js";

/** A memory as the file spells it. An empty id or date means that there is none. */
export interface RawRow extends Record<Field, string> {
  line: number;
  /** The text as an earlier import may have read it, when the file had other lines. */
  otherText?: string;
}

export interface Remark {
  line: number;
  message: string;
}

/** What reading a file turns up. Any problem stops the import; a warning does not. */
export class Findings {
  readonly problems: Remark[] = [];
  readonly warnings: Remark[] = [];

  problem(line: number, message: string): void {
    this.problems.push({ line, message });
  }

  warn(line: number, message: string): void {
    this.warnings.push({ line, message });
  }
}

export function checkRowCount(count: number): void {
  if (count <= TRANSFER_LIMITS.importMemories) return;
  throw new Refusal(
    `The file holds more than ${TRANSFER_LIMITS.importMemories} memories. Split it, and import the oldest part first.`,
  );
}

/** The lines that hold anything, trimmed, with their numbers. */
export function filledLines(content: string): { line: number; text: string }[] {
  const lines = [];
  for (let line = 1, start = 0; start < content.length; line++) {
    const found = content.indexOf("\n", start);
    const end = found < 0 ? content.length : found;
    const text = content.slice(start, end).trim();
    start = end + 1;
    if (text) checkRowCount(lines.push({ line, text }));
  }
  return lines;
}

/** Where each field stands among a header's cells or an object's keys; -1 if it is absent. */
export function locateFields(names: string[]): Record<Field, number> {
  const plain = names.map((name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  const locate = (field: Field): number =>
    plain.indexOf(FIELD_NAMES[field].find((name) => plain.includes(name)) ?? field);
  return { id: locate("id"), date: locate("date"), text: locate("text") };
}

/** A value from the file, short enough for a message and harmless on a terminal. */
export function quoted(value: string): string {
  const short = value.length > 40 ? `${value.slice(0, 40)}...` : value;
  return `"${short.replace(/\p{Cc}/gu, " ")}"`;
}

/** For a remark that is made once, at the first of the lines that it is true of. */
export function andOthers({ length }: unknown[]): string {
  return length > 1 ? ` (the first of ${length} such lines)` : "";
}

import { LIMITS } from "../../../../schema/limits.js";
import type { ImportChoices } from "../../../../schema/transfer.js";

export interface Remark {
  line: number;
  message: string;
  /** The choice that would settle it. Each edge names that in its own way. */
  choice?: keyof ImportChoices;
}

/** What an import turns up. Any problem stops it; a warning does not. */
export class Findings {
  readonly problems: Remark[] = [];
  readonly warnings: Remark[] = [];
  private readonly repeated = new Map<string, { remark: Remark; count: number }>();

  problem(line: number, message: string, choice?: Remark["choice"]): void {
    this.problems.push({ line, message, ...(choice && { choice }) });
  }

  warn(line: number, message: string): void {
    this.warnings.push({ line, message });
  }

  /** Says a thing at the first line that it is true of, and counts the others. */
  warnOnce(line: number, message: string): void {
    const known = this.repeated.get(message);
    if (known) {
      known.remark.message = message + andOthers(++known.count);
    } else {
      const remark = { line, message };
      this.repeated.set(message, { remark, count: 1 });
      this.warnings.push(remark);
    }
  }
}

export function andOthers(count: number): string {
  return count > 1 ? ` (the first of ${count} such lines)` : "";
}

/** A value from the file, short enough for a message and harmless on a terminal. */
export function quoted(value: string, length: number = LIMITS.textBytes): string {
  const short = value.length > length ? `${value.slice(0, length)}...` : value;
  return `"${short.replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, " ")}"`;
}

/** Enough characters of a value to find it by. */
export const QUOTED_START = 40;

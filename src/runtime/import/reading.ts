import { LIMITS } from "../../../schema/limits.js";
import { type ImportChoices, IMPORT_LIMITS } from "../../../schema/import.js";
import { findSecret, SECRET_NAMES } from "../screening/secrets.js";
import type { Room } from "./room.js";

/** A memory as the file spells it. An empty id or date means that there is none. */
export interface Row {
  line: number;
  id: string;
  date: string;
  text: string;
  /** Its time of day, which orders the rows of one day. */
  seconds?: number;
  /** It has the shape that export writes, so a store may have held it as it is. */
  isExported?: boolean;
  /** What the text is about. It opens the text, and each piece of a split one. */
  subject?: string;
  /** Markers that came in columns or keys of their own. */
  keyed?: { pin: boolean; replaces: string[]; until: string | undefined };
  /** The text as an earlier import may have read it, when the file had other lines. */
  otherText?: string;
}

export interface Rules extends ImportChoices {
  today: string;
  timeZone?: string;
  ownSecrets: string[];
}

export interface Remark {
  line: number;
  message: string;
  /** The choice that would settle it. Each edge names that in its own way. */
  choice?: keyof ImportChoices;
}

export type Findings = Pick<Reading, "problem" | "warn">;

/** Enough characters of a value to find it by. */
const QUOTED_START = 40;

export function andOthers(count: number): string {
  return count > 1 ? ` (the first of ${count} such lines)` : "";
}

/** What is found in a file. Any problem stops the import; a warning does not. */
export class Reading {
  readonly problems: Remark[] = [];
  readonly warnings: Remark[] = [];
  readonly rows: Row[] = [];
  /** What the numbers in remarks count. A JSON document's lines mean nothing. */
  unit: "line" | "item" = "line";
  /** Whether scaffolding was removed or a text split, which the owner should see first. */
  isReshaped = false;
  private readonly named = new Set<string>();
  private readonly repeated = new Map<string, { remark: Remark; count: number }>();

  constructor(
    readonly rules: Rules,
    readonly room: Room,
  ) {}

  add(row: Row): void {
    this.rows.push(row);
    this.checkRoom();
  }

  problem(line: number, message: string, choice?: Remark["choice"]): void {
    this.problems.push({ line, message, ...(choice && { choice }) });
    this.checkRoom();
  }

  warn(line: number, message: string): void {
    this.warnings.push({ line, message });
    this.checkRoom();
  }

  /** Says a thing at the first line that it is true of, and counts the others. */
  warnOnce(line: number, message: string): void {
    const known = this.repeated.get(message) ?? { remark: { line, message }, count: 0 };
    if (known.count === 0) this.warnings.push(known.remark);
    known.remark.message = message + andOthers(++known.count);
    this.repeated.set(message, known);
  }

  checkRoom(rows = this.rows.length): void {
    this.room.check(rows, this.problems.length + this.warnings.length);
  }

  /** Quotes a text so that it is harmless on a terminal, unless it holds a secret. */
  show(text: string, length: number = LIMITS.textBytes): string {
    // A secret that starts within the quotation is recognised by its end too.
    const secret = findSecret(text.slice(0, length + LIMITS.textBytes), this.rules.ownSecrets);
    if (secret) return `a text that holds ${SECRET_NAMES[secret]}`;
    const short = text.length > length ? `${text.slice(0, length)}...` : text;
    return `"${short.replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, " ")}"`;
  }

  leaveOut(line: number, reason: string, text: string): void {
    this.isReshaped = true;
    this.warn(line, `left out as ${reason}: ${this.show(text)}`);
  }

  showStart(text: string): string {
    return this.show(text, QUOTED_START);
  }

  showNames(names: string[]): string {
    const first = names.slice(0, IMPORT_LIMITS.titleRows);
    return first.map((name) => this.showStart(name)).join(", ");
  }

  /** For what is taken off a line that is otherwise stored. */
  takeOff(line: number, what: string): void {
    this.isReshaped = true;
    this.warnOnce(line, `${what} left out`);
  }

  /** Each column or key is named once, however many rows have it. */
  leaveOutNames(line: number, kind: "columns" | "keys", names: string[]): void {
    const fresh = [...new Set(names)].filter((name) => name && !this.named.has(name));
    for (const name of fresh) this.named.add(name);
    if (fresh.length === 0) return;
    this.warn(line, `${kind} left out: ${fresh.map((name) => this.show(name)).join(", ")}`);
  }
}

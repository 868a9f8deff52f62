import { LIMITS } from "../../../../schema/limits.js";
import type { ImportChoices } from "../../../../schema/transfer.js";
import { findUnsayable, UNSAYABLE_NAMES } from "../../memory/unsayable.js";
import { Findings, QUOTED_START, quoted } from "./findings.js";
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

/** Where a reader puts what it finds in a file. */
export class Reading extends Findings {
  readonly rows: Row[] = [];
  /** What the numbers in remarks count. A JSON document's lines mean nothing. */
  unit: "line" | "item" = "line";
  /** Whether scaffolding was removed or a text split, which the owner should see first. */
  isReshaped = false;
  private readonly named = new Set<string>();

  constructor(
    readonly rules: Rules,
    readonly room: Room,
  ) {
    super();
  }

  add(row: Row): void {
    this.rows.push(row);
    this.checkRoom();
  }

  checkRoom(rows = this.rows.length): void {
    this.room.check(rows, this.problems.length + this.warnings.length);
  }

  /** Quotes a text, unless it holds a secret. */
  show(text: string, length: number = LIMITS.textBytes): string {
    // A secret that starts within the quotation is recognised by its end too.
    const secret = findUnsayable(text.slice(0, length + LIMITS.textBytes), this.rules.ownSecrets);
    return secret ? `a text that holds ${UNSAYABLE_NAMES[secret]}` : quoted(text, length);
  }

  leaveOut(line: number, reason: string, text: string): void {
    this.isReshaped = true;
    this.warn(line, `left out as ${reason}: ${this.show(text)}`);
    this.checkRoom();
  }

  showStart(text: string): string {
    return this.show(text, QUOTED_START);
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

// What the readers find in a file: its rows, and the remarks on it.
import { IMPORT_LIMITS, type ImportChoices } from "../../../schema/import.js";
import { LIMITS } from "../../../schema/limits.js";
import { Refusal } from "../errors.js";
import { findSecret, SECRET_NAMES } from "../screening/secrets.js";

/** What the lines in one part of a file have in common. */
export interface Place {
  line?: number;
  /** The headings, labels and parent bullets above them, outermost first. */
  under?: string[];
  /** The date of their heading, their front matter or their file's name. */
  dateAbove?: string;
}

/** A memory as the file spells it. */
export interface Row extends Place {
  line: number;
  text: string;
  /** Where they differ: the line or cell as typed, and other forms that earlier releases stored. */
  forms?: string[];
  id?: string;
  /** Its own date, perhaps with a time. */
  date?: string;
  /** The dates in its other cells, under which an earlier release may have stored it. */
  otherDates?: string[];
  /** The end of its range of days. */
  until?: string;
  pin?: boolean;
  /** The ids or keys of the rows that it corrects. */
  replaces?: string[];
  topic?: string;
  /** It has the shape that export writes, so a store may have held it as it is. */
  isExported?: boolean;
  /** What an export says of it, such as "withdrawn". */
  standing?: string;
  /** Why it is left out, unless the owner asks for it. */
  doubt?: string;
  /** The id of a memory that has its words, but not its whole text. */
  twin?: number;
}

export interface Rules extends ImportChoices {
  today: string;
  timeZone?: string;
  ownSecrets: string[];
}

export interface Remark {
  line: number;
  message: string;
  /** The choice that would settle it. The command names its flag, and the page shows its control. */
  choice?: keyof ImportChoices;
}

export const TOO_LARGE = `Import takes up to ${IMPORT_LIMITS.fileBytes / 2 ** 20} MiB and ${IMPORT_LIMITS.fileLines.toLocaleString("en")} lines. Split the file, and import the oldest part first.`;

/** Any problem stops the import; a warning does not. */
export class Reading {
  readonly problems: Remark[] = [];
  readonly warnings: Remark[] = [];
  readonly rows: Row[] = [];
  /** What the numbers in remarks count. A JSON document's lines mean nothing. */
  unit: "line" | "item" = "line";
  /** What a correction names: an id that is a number, another program's key, or a position. */
  naming: "numbers" | "keys" | "positions" = "positions";
  /** Whether a text differs from how the file spells it, which the owner should see first. */
  isReshaped = false;
  private readonly named = new Set<string>();

  constructor(readonly rules: Rules) {}

  add(row: Row, place?: Place): void {
    Object.assign(row, place);
    if (this.rows.push(row) > IMPORT_LIMITS.fileLines) throw new Refusal(TOO_LARGE);
  }

  problem(line: number, message: string, choice?: Remark["choice"]): void {
    this.problems.push({ line, message, choice });
  }

  warn(line: number, message: string): void {
    this.warnings.push({ line, message });
  }

  /** A column or key is named once, however many rows have it. */
  leaveOutName(line: number, name: string): void {
    if (!this.named.has(name)) this.warn(line, `the values under ${this.quote(name)} are left out`);
    this.named.add(name);
  }

  leaveOut(line: number, reason: string, text: string): void {
    this.isReshaped = true;
    this.warn(line, `left out as ${reason}: ${this.quote(text)}`);
  }

  /** Quotes a text so that it is harmless on a terminal, unless it holds a secret. */
  quote(text: string, length: number = LIMITS.textBytes): string {
    // A secret that starts within the quotation is recognised by its end too.
    const secret = findSecret(text.slice(0, length + LIMITS.textBytes), this.rules.ownSecrets);
    if (secret) return `a text that holds ${SECRET_NAMES[secret]}`;
    const short = text.length > length ? `${text.slice(0, length)}...` : text;
    return `"${short.replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, " ")}"`;
  }
}

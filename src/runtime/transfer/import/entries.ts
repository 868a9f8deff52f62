import type { DateOrder } from "../../../../schema/transfer.js";
import { normalise, textProblem } from "../../../../schema/values.js";
import { parseMarkers } from "../../memory/markers.js";
import { findUnsayable } from "../../memory/unsayable.js";
import { settleDates } from "./dates.js";
import { andOthers, type Findings, quoted, type RawRow } from "./rows.js";

/** A checked memory from the file. */
export interface Entry {
  line: number;
  /** What the file's markers call it: its id, or in a file without ids its position. */
  fileId: number | undefined;
  date: string;
  isDated: boolean;
  text: string;
  otherText: string | undefined;
  /** Its id in the store, once it has one. */
  storeId: number | undefined;
}

export interface Source {
  /** In the order of appending. */
  entries: Entry[];
  hasIds: boolean;
}

export interface EntryRules {
  today: string;
  ownSecrets: string[];
  dateOrder?: DateOrder;
}

/** A spreadsheet or a data frame may have made 12 into 12.0. */
const ID = /^#?(\d{1,15})(?:[.,]00?)?$/;

function checkText({ line, text }: Entry, ownSecrets: string[], findings: Findings): void {
  const problem = textProblem(text);
  const unsayable = problem ? undefined : findUnsayable(text, ownSecrets);
  if (problem) findings.problem(line, `the text ${problem}`);
  else if (unsayable) {
    findings.problem(
      line,
      `the text holds ${unsayable}, and a memory can never be deleted: remove it`,
    );
  } else if (!parseMarkers(text).body) {
    findings.problem(line, "the text holds only markers: write the fact after them");
  }
}

function readIds(rows: RawRow[], findings: Findings): (number | undefined)[] {
  const lines = new Map<number, number>();
  return rows.map((row) => {
    const digits = ID.exec(row.id)?.[1];
    if (digits === undefined) {
      if (row.id) findings.problem(row.line, `the id ${quoted(row.id)} is not a whole number`);
      return undefined;
    }
    const id = Number(digits);
    const earlier = lines.get(id);
    if (earlier) findings.problem(row.line, `line ${earlier} has the id ${id} too: clear one`);
    else lines.set(id, row.line);
    return id;
  });
}

function warnOfOddDates(entries: Entry[], today: string, findings: Findings): void {
  const future = entries.filter(({ date }) => date > today);
  if (future[0])
    findings.warn(future[0].line, `${future[0].date} is in the future${andOthers(future)}`);
  const undated = entries.filter(({ isDated }) => !isDated);
  if (undated[0] && undated.length < entries.length) {
    findings.warn(undated[0].line, `no date, so it counts as today's${andOthers(undated)}`);
  }
}

function byDate(one: Entry, other: Entry): number {
  return Number(one.date > other.date) - Number(one.date < other.date);
}

/** Lines added to an export by hand have no id, and go last. */
function byId(one: Entry, other: Entry): number {
  const last = Number.MAX_SAFE_INTEGER;
  return (one.fileId ?? last) - (other.fileId ?? last) || byDate(one, other);
}

export function checkRows(rows: RawRow[], rules: EntryRules, findings: Findings): Source {
  const dates = settleDates(rows, rules.dateOrder, findings);
  // Another program's keys, such as UUIDs, say nothing about order.
  const hasIds = rows.some(({ id }) => ID.test(id));
  const ids = hasIds ? readIds(rows, findings) : [...rows.keys()];
  const entries = rows.map(({ line, date, text, otherText }, index) => ({
    line,
    fileId: ids[index],
    date: dates.get(date) ?? rules.today,
    isDated: date !== "",
    text: normalise(text),
    otherText: otherText && normalise(otherText),
    storeId: undefined,
  }));
  for (const entry of entries) checkText(entry, rules.ownSecrets, findings);
  warnOfOddDates(entries, rules.today, findings);
  return { entries: entries.sort(hasIds ? byId : byDate), hasIds };
}

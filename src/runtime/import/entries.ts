import { normalise } from "../../../schema/text.js";
import { lastDay } from "../../../schema/values.js";
import { settleDates } from "./dates.js";
import { andOthers, type Reading, type Row } from "./reading.js";
import { type KeyedMarkers, textsOf } from "./texts.js";

/** A checked memory from the file. */
export interface Entry {
  /** Its place among the file's entries, which names it between a preview and a save. */
  key: number;
  line: number;
  /** What the file's markers call it: its id, or in a file without ids its position. */
  fileId: number | undefined;
  date: string;
  isDated: boolean;
  seconds: number;
  text: string;
  otherText: string | undefined;
  /** Its id in the store, once it has one. */
  storeId: number | undefined;
}

export interface Entries {
  /** In the order of appending. */
  entries: Entry[];
  /** What its markers name lines by. Only positions shift when a file is edited. */
  naming: "numbers" | "keys" | "positions";
}

/** A spreadsheet or a data frame may have made 12 into 12.0. */
const ID = /^#?(\d{1,15})(?:[.,]00?)?$/;

function numberOf(id: string): number | undefined {
  const digits = ID.exec(id)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function checkIds(reading: Reading): void {
  const lines = new Map<number, number>();
  for (const { id, line } of reading.rows) {
    const number = numberOf(id);
    const earlier = number === undefined ? undefined : lines.get(number);
    if (earlier)
      reading.problem(line, `${reading.unit} ${earlier} has the id ${number} too: clear one`);
    else if (number !== undefined) lines.set(number, line);
    else if (id) reading.problem(line, `the id ${reading.showStart(id)} is not a whole number`);
  }
}

/** Another program's keys, such as UUIDs, say nothing about order, but `replaces` may name them. */
function positionsByKey({ rows }: Reading): Map<string, number> | undefined {
  const isNamed = rows.some(({ id, keyed }) => id && keyed && keyed.replaces.length > 0);
  return isNamed ? new Map(rows.map(({ id }, position) => [id, position])) : undefined;
}

function keyedOf(
  { line, keyed }: Row,
  dates: Map<string, string>,
  idOf: (name: string) => number | undefined,
  reading: Reading,
): KeyedMarkers | undefined {
  if (!keyed) return undefined;
  const until = keyed.until && (dates.get(keyed.until) ?? lastDay.safeParse(keyed.until).data);
  if (keyed.until && !until)
    reading.warn(line, `"until" left out: ${reading.showStart(keyed.until)} is not a date`);
  const strangers = keyed.replaces.filter((name) => idOf(name) === undefined).join(" ");
  if (strangers)
    reading.warn(line, `"replaces" left out: the file has no id ${reading.show(strangers)}`);
  return { pin: keyed.pin, until, replaces: keyed.replaces.flatMap((name) => idOf(name) ?? []) };
}

function warnOfOddDates(entries: Entry[], reading: Reading): void {
  const future = entries.filter(({ date }) => date > reading.rules.today);
  if (future[0])
    reading.warn(future[0].line, `${future[0].date} is in the future${andOthers(future.length)}`);
  if (!entries.some(({ isDated }) => isDated)) return;
  for (const { line, isDated } of entries)
    if (!isDated) reading.warnOnce(line, "no date, so it counts as today's");
}

/** The last line wins, so it matters which of one day's lines came last. */
function warnOfNewestFirst(entries: Entry[], reading: Reading): void {
  const dated = entries.filter(({ isDated }) => isDated);
  const falls = dated.every(({ date }, index) => date <= (dated[index - 1]?.date ?? date));
  if (!falls || dated[0]?.date === dated.at(-1)?.date) return;
  const tie = dated.find((entry, index) => {
    const above = dated[index - 1];
    return above && above.line !== entry.line && byDate(entry, above) === 0;
  });
  if (tie)
    reading.warn(
      tie.line,
      "the file runs newest first, but lines of one day that give no time keep their order, so the lower one counts as the later",
    );
}

function byDate(one: Entry, other: Entry): number {
  return (
    Number(one.date > other.date) - Number(one.date < other.date) || one.seconds - other.seconds
  );
}

/** Lines added to an export by hand have no id, and go last. */
function byId(one: Entry, other: Entry): number {
  const last = Number.MAX_SAFE_INTEGER;
  return (one.fileId ?? last) - (other.fileId ?? last) || byDate(one, other);
}

/** Checks the rows and puts them in order. The rows are used up. */
export function entriesOf(reading: Reading): Entries {
  const dates = settleDates(reading);
  const isNumbered = reading.rows.some(({ id }) => ID.test(id));
  if (isNumbered) checkIds(reading);
  const positions = isNumbered ? undefined : positionsByKey(reading);
  const idOf = positions ? (name: string): number | undefined => positions.get(name) : numberOf;
  const entries: Entry[] = [];
  const rows = reading.rows.splice(0).reverse();
  for (let position = 0, row = rows.pop(); row; position++, row = rows.pop()) {
    const date = dates.get(row.date) ?? reading.rules.today;
    const above = entries.at(-1);
    // A line without a time stays behind the line above it.
    const seconds = row.seconds ?? (above?.date === date ? above.seconds : 0);
    for (const text of textsOf(row, keyedOf(row, dates, idOf, reading), reading)) {
      entries.push({
        key: entries.length,
        line: row.line,
        fileId: isNumbered ? numberOf(row.id) : position,
        date,
        isDated: row.date !== "",
        seconds,
        text,
        otherText: row.otherText && normalise(row.otherText),
        storeId: undefined,
      });
    }
    reading.checkRoom(entries.length + rows.length);
  }
  warnOfOddDates(entries, reading);
  if (!isNumbered) warnOfNewestFirst(entries, reading);
  const naming = isNumbered ? "numbers" : positions ? "keys" : "positions";
  return { entries: entries.sort(isNumbered ? byId : byDate), naming };
}

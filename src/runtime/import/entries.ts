// From a file's rows to dated and checked memories, in the order in which they are appended.
import { dayBefore } from "../store/repeats.js";
import { type Days, settleDates } from "./dates/settle.js";
import type { Reading, Remark, Row } from "./reading.js";
import { problemOf, textsOf } from "./texts.js";

export interface Entry {
  row: Row;
  /** Its date and text, and a count in case they repeat. An edit of other lines keeps it. */
  key: string;
  /** What the file's markers call it: its id, or in a file without ids its position. */
  fileId: number | undefined;
  /** The day on which it was noted, if the file says. */
  noted: string | undefined;
  /** The day that its line names, which may be a deadline. */
  named: string | undefined;
  seconds: number;
  text: string;
  problem: Remark | undefined;
  /** Its id in the store, once it has one. */
  storeId?: number;
}

/** What `#N` or `replaces` means in a file: a numeric id, another program's key, or a position. */
export type Naming = "numbers" | "keys" | "positions";

type Dates = Pick<Entry, "noted" | "named"> & { from?: string; until?: string };

const NEWEST_FIRST =
  "the file runs newest first, but of one day's lines with no time, the lower counts as the later";
const WORD = /\p{L}{4,}|\p{Lo}{2}/gu;

/** A spreadsheet or a data frame may have made 12 into 12.0. */
function numberOf(id = ""): number | undefined {
  const digits = /^#?(\d{1,15})(?:[.,]00?)?$/.exec(id)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Another program's keys, such as UUIDs, say nothing about order, but `replaces` may name them. */
export function namingOf({ rows }: Reading): Naming {
  if (rows.some(({ id }) => numberOf(id) !== undefined)) return "numbers";
  return rows.some(({ id, replaces }) => id && replaces) ? "keys" : "positions";
}

function checkIds(reading: Reading): void {
  const seen = new Set<number | undefined>();
  for (const { id, line } of reading.rows) {
    const number = numberOf(id);
    const fault =
      number === undefined ? "is not a whole number" : seen.has(number) && "is used twice";
    if (id && fault) reading.problem(line, `the id ${reading.quote(id)} ${fault}: clear it`);
    seen.add(number);
  }
}

/** A day later than the note itself is a deadline. It may be a start, so the words keep it too. */
function datesOf(row: Row, days: Days, today: string): Dates {
  const [above, own, end] = [row.dateAbove, row.date, row.until].map((one) => days.get(one)?.day);
  // In some time zone it is tomorrow already.
  const isAhead = (day = ""): boolean => day > today && dayBefore(day) > today;
  const [named, written] = [own ?? above, isAhead(above) ? undefined : above];
  const isDeadline = written ? (named ?? "") > written : isAhead(named);
  if (!isDeadline || (row.isExported && row.id)) return { named, noted: named, until: end };
  if (end) return { named, noted: written, from: named, until: end };
  row.under = [row.date || (row.dateAbove ?? ""), ...(row.under ?? [])];
  return { named, noted: written, until: named };
}

/**
 * Assistants take a later line as correcting an earlier one. So an undated line, though it counts
 * as today's, goes before the dated ones if it shares a word with any of them.
 */
function inDateOrder(entries: Entry[]): Entry[] {
  const wordsOf = ({ row }: Entry): string[] => row.text.toLowerCase().match(WORD) ?? [];
  const dated = entries.filter(({ noted }) => noted);
  const datedWords = new Set(dated.length < entries.length ? dated.flatMap(wordsOf) : []);
  const timeOf = (entry: Entry): number => {
    if (entry.noted) return Date.parse(entry.noted);
    const goesFirst = !entry.named && wordsOf(entry).some((word) => datedWords.has(word));
    return goesFirst ? Number.MIN_SAFE_INTEGER : Number.MAX_SAFE_INTEGER;
  };
  const timed = entries.map((entry) => ({ entry, time: timeOf(entry) }));
  timed.sort((one, other) => one.time - other.time || one.entry.seconds - other.entry.seconds);
  return timed.map(({ entry }) => entry);
}

export function entriesOf(reading: Reading): Entry[] {
  const naming = namingOf(reading);
  const { rows, rules, unit } = reading;
  const days = settleDates(reading);
  if (naming === "numbers") checkIds(reading);
  const positions = new Map(naming === "keys" ? rows.map(({ id }, at) => [id, at]) : []);
  const seen = new Map<string, number[]>();
  const entries: Entry[] = [];
  for (const [position, row] of rows.entries()) {
    const replaces = row.replaces?.flatMap((name) => {
      const id = naming === "keys" ? positions.get(name) : numberOf(name);
      if (id === undefined) reading.leaveOut(row.line, "an id that the file lacks", name);
      return id ?? [];
    });
    const { named, noted, from, until } = datesOf(row, days, rules.today);
    const texts = textsOf(row, { pin: row.pin, replaces, from, until }, rules.split);
    if (texts.length > 1) reading.warn(row.line, `split into ${texts.length} memories`);
    if (texts.length > 1 || row.under?.length || until) reading.isReshaped = true;
    // A line without a time stays behind the line above it.
    const last = entries.at(-1);
    const seconds =
      days.get(row.date)?.seconds ?? (last && last.noted === noted ? last.seconds : 0);
    const fileId = naming === "numbers" ? numberOf(row.id) : position;
    for (const text of texts) {
      const twins = seen.get(noted + text) ?? [];
      if (twins.length > 0 && !row.id && !row.doubt) {
        reading.warn(row.line, `repeats ${unit} ${twins[0]}, and would be stored a second time`);
      }
      const key = `${twins.push(row.line)} ${noted} ${text}`;
      seen.set(noted + text, twins);
      const problem = problemOf(text, row, reading);
      entries.push({ row, key, fileId, noted, named, seconds, text, problem });
    }
  }
  const tie = entries.find((one, at) => one.row.date && one.row.date === entries[at + 1]?.row.date);
  const isFalling = (entries[0]?.noted ?? "") > (entries.at(-1)?.noted ?? rules.today);
  if (tie && isFalling && naming !== "numbers") reading.warn(tie.row.line, NEWEST_FIRST);
  // Lines added to an export by hand have no id, and go last.
  const idOf = ({ fileId = Number.MAX_SAFE_INTEGER }: Entry): number => fileId;
  return naming === "numbers"
    ? entries.sort((one, other) => idOf(one) - idOf(other))
    : inDateOrder(entries);
}

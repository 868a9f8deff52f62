// From a file's rows to dated memories, in the order in which they are appended.
import { normalise } from "../../../schema/text.js";
import { isBookkeeping, takeApart } from "../store/log/memory.js";
import { daysOf, type RowDays, settleDates } from "./days.js";
import type { Reading, Row } from "./reading.js";
import { textsOf } from "./texts.js";

export interface Entry extends Pick<RowDays, "noted" | "named"> {
  row: Row;
  /** Its date and text, and a count in case they repeat. An edit of other lines keeps it. */
  key: string;
  /** The owner's decision on it, which outranks every doubt. */
  wish?: boolean;
  /** What the file's markers call it: its id, or in a file without ids its position. */
  fileId: number | undefined;
  /** Its id in the store, once it has one. */
  storeId?: number;
  date: string;
  seconds: number;
  text: string;
  /** By the file's own markers. Bookkeeping withdraws, restores or labels. */
  standing?: "withdrawn" | "bookkeeping";
}

const NEWEST_FIRST =
  "the file runs newest first, but of one day's lines with no time, the lower counts as the later";
const WORD = /\p{L}{3,}|\p{Lo}{2}/gu;
/** A spreadsheet or a data frame may have made 12 into 12.0. */
const ID = /^#?(\d{1,15})(?:[.,]00?)?$/;

function numberOf(id = ""): number | undefined {
  const digits = ID.exec(id)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Another program's keys, such as UUIDs, say nothing about order, but `replaces` may name them. */
function namingOf(rows: Row[]): Reading["naming"] {
  if (rows.some(({ id = "" }) => ID.test(id))) return "numbers";
  return rows.some(({ id, replaces }) => id && replaces) ? "keys" : "positions";
}

/** What the file's markers call each row. A row that is left out, such as a title, has no position. */
function fileIdsOf({ rows, naming }: Reading): (number | undefined)[] {
  if (naming === "numbers") return rows.map(({ id }) => numberOf(id));
  let count = 0;
  return rows.map(({ doubt }) => (doubt && naming === "positions" ? undefined : count++));
}

function checkIds(reading: Reading): void {
  const seen = new Set<number | undefined>();
  for (const { id, line } of reading.rows) {
    if (!id) continue;
    const fault = ID.test(id) ? seen.has(numberOf(id)) && "is used twice" : "is not a whole number";
    if (fault) reading.problem(line, `the id ${reading.quote(id)} ${fault}: clear it`);
    seen.add(numberOf(id));
  }
}

/** Marks the words that the file withdraws and does not restore. Restatements share them. */
function markStandings(entries: Entry[]): void {
  const ids = new Set<number | undefined>();
  for (const entry of entries.filter(({ text }) => text.includes("#"))) {
    const { markers } = takeApart(entry.text);
    if (isBookkeeping(markers)) entry.standing = "bookkeeping";
    for (const id of markers.restores) ids.delete(id);
    for (const id of markers.withdraws) ids.add(id);
  }
  const wordsOf = ({ text }: Entry): string => takeApart(text).words;
  const words = new Set(entries.filter(({ fileId }) => ids.has(fileId)).map(wordsOf));
  for (const entry of entries) {
    if (words.size > 0 && words.has(wordsOf(entry))) entry.standing ??= "withdrawn";
    else if (entry.row.standing === "withdrawn")
      entry.row.doubt = "withdrawn by a line that the file lacks";
  }
}

/**
 * Assistants take a later line as correcting an earlier one. So undated lines, though they count
 * as today's, go first. The file's last lines stay last if they have no figure and no dated line's word.
 */
function inDateOrder(entries: Entry[], reading: Reading): Entry[] {
  const tie = entries.find(({ row }, at) => row.date && row.date === entries[at + 1]?.row.date);
  const isFalling = (entries[0]?.noted ?? "") > (entries.at(-1)?.date ?? "");
  if (tie && isFalling) reading.warn(tie.row.line, NEWEST_FIRST);
  const wordsOf = ({ row }: Entry): string[] => row.text.toLowerCase().match(WORD) ?? [];
  const dated = entries.filter(({ noted }) => noted);
  const datedWords = new Set(dated.length < entries.length ? dated.flatMap(wordsOf) : []);
  const mayCorrect = (one: Entry): boolean =>
    !one.named && (/\p{N}/u.test(one.text) || wordsOf(one).some((word) => datedWords.has(word)));
  const end = entries.findLastIndex((one) => one.noted ?? mayCorrect(one)) + 1;
  dated.sort((one, other) => one.date.localeCompare(other.date) || one.seconds - other.seconds);
  return [...entries.slice(0, end).filter(({ noted }) => !noted), ...dated, ...entries.slice(end)];
}

export function entriesOf(reading: Reading): Entry[] {
  const { rows, rules, unit } = reading;
  const days = settleDates(reading);
  reading.naming = namingOf(rows);
  const hasIds = reading.naming === "numbers";
  if (hasIds) checkIds(reading);
  const fileIds = fileIdsOf(reading);
  const positions = reading.naming === "keys" && new Map(rows.map(({ id }, at) => [id, at]));
  const repeats = new Map<string, number[]>();
  const entries: Entry[] = [];
  for (const [index, row] of rows.entries()) {
    const { named, noted, from, until } = daysOf(row, days, rules.today);
    const replaces = row.replaces?.flatMap((name) => {
      const id = positions ? positions.get(name) : numberOf(name);
      if (id === undefined) reading.leaveOut(row.line, "an id that the file lacks", name);
      return id ?? [];
    });
    const texts = textsOf(row, { from, until, replaces }, rules.split);
    if (texts.length > 1) reading.warn(row.line, `split into ${texts.length} memories`);
    if (texts[0] !== normalise(row.forms?.[0] ?? row.text) || row.dateAbove)
      reading.isReshaped = true;
    // A line without a time stays behind the line above it.
    const last = entries.at(-1);
    const seconds =
      days.get(row.date)?.seconds ?? (last && last.noted === noted ? last.seconds : 0);
    const date = noted ?? rules.today;
    for (const text of texts) {
      const lines = repeats.get(noted + text) ?? [];
      if (lines.length > 0 && !row.id && !row.doubt) {
        reading.warn(row.line, `repeats ${unit} ${lines[0]}, and counts as a second memory`);
      }
      const key = `${lines.push(row.line)} ${noted} ${text}`;
      repeats.set(noted + text, lines);
      entries.push({ row, key, fileId: fileIds[index], noted, named, date, seconds, text });
    }
  }
  // Lines added to an export by hand have no id, and go last.
  const idOf = ({ fileId = Number.MAX_SAFE_INTEGER }: Entry): number => fileId;
  const ordered = hasIds
    ? entries.sort((one, other) => idOf(one) - idOf(other))
    : inDateOrder(entries, reading);
  markStandings(ordered);
  return ordered;
}

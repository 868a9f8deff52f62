// A table's row and a JSON object are both values under names. This makes a Row of either.
// A value that is not taken as the row's id, date or marker stays in its text.
import { EXPORT_COLUMNS } from "../../../schema/export.js";
import {
  FACT_KEYS,
  FEW_WORDS,
  type Field,
  GONE,
  OTHER_DATES,
  PLACEHOLDER,
  TOTAL,
} from "../../../schema/import-words.js";
import { lastDay } from "../../../schema/values.js";
import { type Columns, columnsOf, SLOT, slotsIn } from "./columns.js";
import { EPOCH, isDate, leadingTime, RANGE, UNKNOWN_DATE } from "./dates.js";
import type { Place, Reading, Row } from "./reading.js";
import { topicNamed } from "./texts.js";

export type Values = { line: number; values: string[] };

interface Cell {
  name: string;
  value: string;
  field: Field | undefined;
}

const YES = /^(true|yes|on|y|x|1|pin|pinned)$/i;
const NO = /^(false|no|off|n|0|null|none)$/i;
const NO_VALUE = /^(NaN|#N\/A|#[A-Z/\d]+[!?]|\p{Pd}|)$/u;
const NO_DATE = new RegExp(String.raw`^[[(]?(?:${UNKNOWN_DATE})[\])]?$`, "i");
/** Alone in its row of an undated table, this is the name of a field with no value. */
const FIELD_NAME = /^[^\d\s.。]+( [^\d\s.]+)?$/;
const MONTH = /^\d{4}-\d\d$/;
const UNFILLED = "an unfilled row";
/** Earlier exports had only the first three columns. */
const EXPORT_HEADERS = [EXPORT_COLUMNS.join(), EXPORT_COLUMNS.slice(0, 3).join()];
const TOO_WIDE = "more cells than columns: put a text that holds the separator in quotation marks";
const MERGED = "the first cell is empty: if it stands for the one above, fill it in first";

const hasWords = (value: string): boolean => /\p{L}/u.test(value);
const isOnlyTotal = (value: string): boolean => TOTAL.exec(value)?.[0] === value;
const isFlag = (value: string): boolean => YES.test(value) || NO.test(value);
const isTime = (value: string): boolean => leadingTime(` ${value}`) === ` ${value}`;
const isEnd = (value: string): boolean => isDate(value) || EPOCH.test(value) || MONTH.test(value);
const labelled = (cells: Cell[]): string =>
  cells.map(({ name, value }) => (name ? `${name}: ${value}` : value)).join("; ");

/** Of a memory app's record, most keys are scores and ids. */
function belongsToFact({ name, value }: Cell): boolean {
  return FACT_KEYS.test(name) || (OTHER_DATES.test(name) && isDate(value));
}

/** Under a date's name any figure is meant as one, and is reported if it is none. */
function holdsDay({ value, field }: Cell): boolean {
  if (NO_DATE.test(value)) return true;
  return field === "date" ? /\d/.test(value) : isDate(value) || EPOCH.test(value);
}

/** Takes what is about the row, and not part of its fact, out of `cells`. */
function takeFields(cells: Set<Cell>, dated?: Cell): Partial<Row> {
  const take = (field: Field, fits: (value: string) => unknown = Boolean): string[] => {
    const taken = [...cells].filter((cell) => cell.field === field && fits(cell.value));
    for (const cell of taken) cells.delete(cell);
    return taken.map(({ value }) => value);
  };
  const day =
    dated && holdsDay(dated) && cells.delete(dated) ? dated.value.replace(NO_DATE, "") : "";
  const time = isDate(day) && !day.includes(":") ? take("time", isTime) : [];
  const [start, end] = day.split(RANGE).every(isDate) ? day.split(RANGE) : [day];
  const [until] = take("until", isEnd);
  const [id] = take("id");
  const [replaces] = take("replaces", (value) => id || !hasWords(value));
  const states = take("state", (value) => GONE.test(value) || /^(active|current)$/i.test(value));
  const isOff =
    take("on", isFlag).some((value) => NO.test(value)) ||
    take("off").some((value) => !NO.test(value));
  return {
    id,
    date: [start, ...time].join(" "),
    until: end ?? (until && (lastDay.safeParse(until).data ?? until)),
    pin: take("pin", isFlag).some((value) => YES.test(value)),
    replaces: replaces?.match(/[^\s,;"[\]]+/g) ?? undefined,
    topic: take("topic", topicNamed).map(topicNamed)[0],
    doubt: isOff ? "switched off or deleted" : states.find((state) => GONE.test(state)),
  };
}

/** An undated row is a total if a cell says so and is no statement, or if its figures have no name. */
function isTotal(cells: Cell[], lacksName: boolean, main?: Cell): boolean {
  const saysSo = (cell: Cell): boolean =>
    TOTAL.test(cell.value) && (cell !== main || !hasWords(cell.value.replace(TOTAL, "")));
  const areFigures = cells.length > 0 && !cells.some(({ value }) => hasWords(value));
  return cells.some(saysSo) || (lacksName && areFigures);
}

/** The text's cell comes first, and the others follow under their names. */
function joined(cells: Cell[], main?: Cell): string {
  const others = labelled(cells.filter((cell) => cell !== main));
  if (!main || !cells.includes(main)) return others;
  return others ? `${main.value} (${others})` : main.value;
}

export function rowOf(columns: Columns, record: Values, reading: Reading, isJson = false): Row {
  const { names, fields } = columns;
  const { line, values } = record;
  const { template } = reading.rules;
  if (!template && EXPORT_HEADERS.includes(names.join())) {
    const [id, spelled = "", text = "", standing] = values;
    const date = spelled.replace(NO_DATE, "");
    return { line, id, date, text, standing, isExported: true };
  }
  const all = names.map((name, at) => ({ name, value: values[at] ?? "", field: fields[at] }));
  const main = all[columns.text];
  const dated = all[columns.date];
  const filled = all.filter(({ value }) => !NO_VALUE.test(value));
  const rest = new Set(filled);
  const row: Row = { line, text: "", ...takeFields(rest, dated) };
  if (!row.date && isTotal([...rest], !!dated || !values[0], main)) row.doubt ??= "a total";
  const slots = slotsIn(names, template).flatMap((slot) => all[slot] ?? []);
  const isFromApp = isJson && main?.field === "text";
  const isKept = (cell: Cell): boolean => {
    if (template) return slots.includes(cell);
    return isFromApp ? cell === main || belongsToFact(cell) : cell.field !== "machine";
  };
  for (const cell of rest) if (!isKept(cell)) reading.leaveOutName(line, cell.name);
  row.otherDates = [...rest].map(({ value }) => value).filter(isDate);
  const typed = values.join(" ");
  if (template) {
    const holes = slots.filter((cell) => !filled.includes(cell));
    const isUnfilled = holes.length === slots.length || holes.some((cell) => cell !== main);
    if (isUnfilled) row.doubt ??= UNFILLED;
    const text = template.replace(SLOT, () => slots.shift()?.value ?? "");
    return Object.assign(row, { text, forms: [typed] });
  }
  // A date under a name of its own, such as "Issued", may be part of the fact.
  if (dated && row.date && dated !== all[0] && !dated.field) rest.add(dated);
  const cells = filled.filter((cell) => rest.has(cell) && isKept(cell));
  const [said, ...more] = cells.filter((cell) => cell === main || !PLACEHOLDER.test(cell.value));
  const isName = said !== main && !dated && more.length === 0 && FIELD_NAME.test(said?.value ?? "");
  if (!said || isName) row.doubt ??= UNFILLED;
  const bare = main?.value || cells.flatMap(({ value }) => (isDate(value) ? [] : value)).join(" ");
  const forms = [bare, labelled(all.filter(({ value }) => value)), typed];
  return Object.assign(row, { text: joined(cells, main), forms });
}

/** Rows of a few words head the figures below them, if there are several and one comes first. */
function headingRows(rows: string[][]): Set<string[]> {
  const isHeading = ([first = "", ...others]: string[], at: number): boolean =>
    !others.some(Boolean) && FEW_WORDS.test(first) && /,.*\d/.test(rows[at + 1]?.join() ?? "");
  const found = rows.filter(isHeading);
  return new Set(found.length > 1 && found[0] === rows[0] ? found : []);
}

export function addTable(names: string[], body: Values[], place: Place, reading: Reading): void {
  const rows = body.map(({ values }) => values);
  const columns = columnsOf(names, rows);
  const headings = headingRows(rows);
  // A sheet saves cells that were merged downwards as one value and then empty cells.
  const mayBeMerged = names[0] && !columns.fields[0] && columns.date !== 0;
  let section = place;
  for (const record of body) {
    const { line, values } = record;
    const [first = ""] = values;
    if (values.slice(names.length).some(Boolean)) reading.problem(line, TOO_WIDE);
    if (headings.has(values)) section = { ...place, under: [...(place.under ?? []), first] };
    else {
      const row = rowOf(columns, record, reading);
      // A payee may be called Total, so a dated row is doubted only at the table's foot.
      if (record === body.at(-1) && values.some(isOnlyTotal)) row.doubt ??= "a total";
      if (mayBeMerged && !first && !row.doubt) reading.warn(line, MERGED);
      reading.add(row, section);
    }
  }
}

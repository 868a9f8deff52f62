// A table's row and a JSON object are both values under names. This makes a Row of either.
// A value that is not taken as the row's id, date or marker stays in its text.
import { EXPORT_COLUMNS } from "../../../../schema/export.js";
import { FEW_WORDS, type Field, GONE, TOTAL } from "../../../../schema/import-words.js";
import { lastDay } from "../../../../schema/values.js";
import { EPOCH, isDate, leadingTime, RANGE, UNKNOWN_DATE } from "../dates/spellings.js";
import type { Place, Reading, Row } from "../reading.js";
import { topicNamed } from "../texts.js";
import { type Column, columnsOf, fieldNamed, SLOT, slotsIn } from "./columns.js";

export type Records = { line: number; values: string[] }[];
type Cell = Column & { value: string };

const YES = /^(true|yes|y|x|1|pin|pinned)$/i;
const NO = /^(false|no|n|0|null|none)$/i;
const NO_VALUE = /^(NaN|#N\/A|#[A-Z/\d]+[!?]|\p{Pd}|)$/u;
const NO_DATE = new RegExp(String.raw`^[[(]?(?:${UNKNOWN_DATE})[\])]?$`, "i");
/** Alone in its row, this is the name of a field with no value. */
const FIELD_NAME = /^[^\d\s.。]+( [^\d\s.]+)?$/;
const UNFILLED = "an unfilled row";
/** Earlier exports had only the first three columns. */
const EXPORT_HEADERS = [EXPORT_COLUMNS.join(), EXPORT_COLUMNS.slice(0, 3).join()];
const TOO_WIDE = "more cells than columns: put a text that holds the separator in quotation marks";
const MERGED = "the first cell is empty: if it stands for the one above, fill it in first";

const isFlag = (value: string): boolean => YES.test(value) || NO.test(value);
const isMoment = (value: string): boolean => isDate(value) || EPOCH.test(value);
const labelled = (cells: Cell[]): string =>
  cells.map(({ name, value }) => (name ? `${name}: ${value}` : value)).join("; ");

/** Takes what is about the row, and not part of its fact, out of `cells`. */
function takeFields(cells: Set<Cell>): Partial<Row> {
  const take = (field: Field, fits: (value: string) => unknown = Boolean): string[] => {
    const taken = [...cells].filter((cell) => cell.field === field && fits(cell.value));
    for (const cell of taken) cells.delete(cell);
    return taken.map(({ value }) => value);
  };
  const [day = ""] = take("date", (value) => /\d/.test(value) || NO_DATE.test(value));
  const isTime = (value: string): boolean => leadingTime(` ${value}`) === ` ${value}`;
  const time = isDate(day) && !day.includes(":") ? take("time", isTime) : [];
  const [start, end] = day.split(RANGE).every(isDate) ? day.split(RANGE) : [day];
  const [until] = take("until", (value) => isMoment(value) || /^\d{4}-\d\d$/.test(value));
  const states = take("state", (value) => GONE.test(value) || /^(active|current)$/i.test(value));
  const isOff =
    take("on", isFlag).some((value) => NO.test(value)) ||
    take("off").some((value) => !NO.test(value));
  return {
    id: take("id")[0],
    date: NO_DATE.test(day) ? "" : [start, ...time].join(" "),
    until: end ?? lastDay.safeParse(until).data ?? until,
    pin: take("pin", isFlag).some((value) => YES.test(value)),
    replaces: take("replaces")[0]?.match(/[^\s,;"[\]]+/g) ?? undefined,
    under: take("topic", topicNamed),
    doubt: isOff ? "switched off or deleted" : states.find((state) => GONE.test(state)),
  };
}

/** An undated row is a total if a cell says so and is no statement, or if it has only figures. */
function isTotal(cells: Cell[], hasDates: boolean): boolean {
  const saysSo = ({ value, field }: Cell): boolean =>
    TOTAL.test(value) && (field !== "text" || !/\p{L}/u.test(value.replace(TOTAL, "")));
  return cells.some(saysSo) || (hasDates && cells.every(({ value }) => !/\p{L}/u.test(value)));
}

/** A sheet saves cells that were merged downwards as one value and then empty cells. */
function mayBeMerged([first]: Cell[], { doubt }: Row): boolean {
  return !doubt && !!first?.name && first.isKept && !first.field && !first.value;
}

/** Rows of a few words head the figures below them, if there are several and one comes first. */
function headingRows(records: Records): Set<string[]> {
  const rows = records.map(({ values }) => values);
  const isHeading = ([first = "", ...others]: string[], at: number): boolean =>
    !others.some(Boolean) && FEW_WORDS.test(first) && /,.*\d/.test(rows[at + 1]?.join() ?? "");
  const found = rows.filter(isHeading);
  return new Set(found.length > 1 && found[0] === rows[0] ? found : []);
}

/** The text's cell comes first, and the others follow under their names. */
function rowOf(line: number, all: Cell[], reading: Reading): Row {
  const { template } = reading.rules;
  const rest = new Set(all.filter(({ value }) => !NO_VALUE.test(value)));
  const row: Row = { line, text: "", ...takeFields(rest) };
  const dated = all.find(({ field }) => field === "date");
  // A date under a name of its own, such as "Issued", may be part of the fact.
  if (dated && row.date && dated !== all[0] && !fieldNamed(dated.name)) rest.add(dated);
  if (!row.date && rest.size > 0 && isTotal([...rest], !!dated)) row.doubt ??= "a total";
  const names = all.map(({ name }) => name);
  const slots = slotsIn(names, template).flatMap((slot) => all[slot] ?? []);
  const cells = all.filter(
    (cell) => rest.has(cell) && (template ? slots.includes(cell) : cell.isKept),
  );
  for (const cell of cells) rest.delete(cell);
  for (const cell of rest) if (cell !== dated) reading.leaveOutName(line, cell.name);
  if (template) {
    const hasHole = slots.some(({ value, field }) => NO_VALUE.test(value) && field !== "text");
    if (hasHole || slots.every(({ value }) => !value)) row.doubt ??= UNFILLED;
    return { ...row, text: template.replace(SLOT, () => slots.shift()?.value ?? "") };
  }
  const main = cells.find(({ field }) => field === "text")?.value;
  const others = labelled(cells.filter(({ field }) => field !== "text"));
  const lone = cells.length === 1 ? cells[0]?.value : undefined;
  if (cells.length === 0 || (!main && !row.date && FIELD_NAME.test(lone ?? "")))
    row.doubt ??= UNFILLED;
  const whole = [
    labelled(all.filter(({ value }) => value)),
    all.map(({ value }) => value).join(" "),
  ];
  const text = main && others ? `${main} (${others})` : (main ?? others);
  return Object.assign(row, { text, bare: [main ?? lone ?? text], whole });
}

export function addRecords(
  names: string[],
  records: Records,
  place: Place,
  reading: Reading,
  isFromApp = false,
): void {
  const sample = records.slice(0, 100).map(({ values }) => values);
  const columns = columnsOf(names, sample, isFromApp);
  const isExported = !reading.rules.template && EXPORT_HEADERS.includes(names.join());
  const headings = headingRows(records);
  let section: string[] = [];
  for (const { line, values } of records) {
    if (values.slice(names.length).some(Boolean)) reading.problem(line, TOO_WIDE);
    if (headings.has(values)) section = values.slice(0, 1);
    else if (isExported) {
      const [id, date = "", text = "", standing] = values;
      const day = date.replace(NO_DATE, "");
      reading.add({ line, ...place, id, date: day, text, standing, isExported });
    } else {
      const cells = columns.map((column, at) => ({ value: values[at]?.trim() ?? "", ...column }));
      const row = rowOf(line, cells, reading);
      if (mayBeMerged(cells, row)) reading.warn(line, MERGED);
      if (!values.includes(row.text)) reading.isReshaped = true;
      const under = [...(place.under ?? []), ...section, ...(row.under ?? [])];
      reading.add(Object.assign(row, place, { under }));
    }
  }
}

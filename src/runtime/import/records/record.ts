// A table's row and a JSON object are both values under names. This makes a Row of either.
// A value that is not taken as the row's id, date or marker stays in its text.
import { EXPORT_COLUMNS } from "../../../../schema/export.js";
import { FACT_KEYS, FEW_WORDS, type Field, GONE, TOTAL } from "../../../../schema/import-words.js";
import { lastDay } from "../../../../schema/values.js";
import { EPOCH, isDate, leadingTime, RANGE, UNKNOWN_DATE } from "../dates/spellings.js";
import type { Place, Reading, Row } from "../reading.js";
import { topicNamed } from "../texts.js";
import { dateColumn, fieldNamed, SLOT, slotsIn, textColumn } from "./columns.js";

export type Records = { line: number; values: string[] }[];
type Cell = { name: string; value: string; field: Field | undefined };

const YES = /^(true|yes|y|x|1|pin|pinned)$/i;
const NO = /^(false|no|n|0|null|none)$/i;
const NO_VALUE = /^(NaN|#N\/A|#[A-Z/\d]+[!?]|\p{Pd}|)$/u;
const NO_DATE = new RegExp(String.raw`^[[(]?(?:${UNKNOWN_DATE})[\])]?$`, "i");
const TOO_WIDE = "more cells than columns: put a text that holds the separator in quotation marks";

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

/** An undated row is a total if a cell says just that, or if it has only figures. */
function isTotal(cells: Cell[], hasDates: boolean): boolean {
  const saysSo = ({ value, field }: Cell): boolean =>
    TOTAL.test(value) && (field === "date" || /^\P{L}*(\(.*)?$/u.test(value.replace(TOTAL, "")));
  return cells.some(saysSo) || (hasDates && cells.every(({ value }) => !/\p{L}/u.test(value)));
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
function joined(cells: Cell[]): string {
  const main = cells.find(({ field }) => field === "text")?.value;
  const others = labelled(cells.filter(({ field }) => field !== "text"));
  return main && others ? `${main} (${others})` : (main ?? others);
}

/** `isMemory` is for another program's memories, whose other keys are mostly its own affair. */
export function addRecords(
  names: string[],
  records: Records,
  place: Place,
  reading: Reading,
  isMemory = false,
): void {
  const { template } = reading.rules;
  const sample = records.slice(0, 100).map(({ values }) => values);
  const [slots, texts, dates] = [
    slotsIn(names, template),
    textColumn(names),
    dateColumn(names, sample),
  ];
  const isExported =
    !template && [3, 6].some((count) => names.join() === EXPORT_COLUMNS.slice(0, count).join());
  const fields = names.map(fieldNamed).map((field, column): Cell["field"] => {
    // A date under an unknown name may be about the fact, so it is only taken from the first column.
    if (column === dates && (field || column === 0 || isMemory)) return "date";
    if (column === texts) return "text";
    return field === "text" || field === "date" ? undefined : field;
  });
  const isKept = ({ name, field }: Cell): boolean => {
    if (template) return slots.includes(names.indexOf(name));
    return field === "text" || (isMemory ? FACT_KEYS.test(name) : field !== "machine");
  };
  let section: string[] = [];
  const headings = headingRows(records);
  for (const { line, values: given } of records) {
    if (headings.has(given)) {
      section = given.slice(0, 1);
      continue;
    }
    if (given.slice(names.length).some(Boolean)) reading.problem(line, TOO_WIDE);
    const values = names.map((_, column) => given[column]?.trim() ?? "");
    if (isExported) {
      const [id, date = "", text = ""] = values;
      reading.add({ line, ...place, id, date: date.replace(NO_DATE, ""), text, isExported });
      continue;
    }
    const all = values.map((value, at) => ({ name: names[at] ?? "", value, field: fields[at] }));
    const rest = new Set(all.filter(({ value }) => !NO_VALUE.test(value)));
    const row: Row = { line, ...place, text: "", ...takeFields(rest) };
    const cells = [...rest].filter(isKept);
    for (const cell of rest) if (!isKept(cell)) reading.leaveOutName(line, cell.name);
    if (!row.date && isDate(values[dates] ?? "")) row.date = values[dates];
    if (!row.date && rest.size > 0 && isTotal([...rest], dates >= 0)) row.doubt ??= "a total";
    const lone = cells.length === 1 ? cells[0] : undefined;
    const filled = slots.map((slot) => values[slot] ?? "");
    row.text = template?.replace(SLOT, () => filled.shift() ?? "") ?? joined(cells);
    const hasHole = slots.some((slot) => NO_VALUE.test(values[slot] ?? "") && slot !== texts);
    const isBare = !template && !row.date && lone?.field !== "text";
    const isUnfilled = isBare && /^[^\d\s.。]+( [^\d\s.]+)?$/.test(lone?.value ?? "");
    if (hasHole || isUnfilled || cells.length === 0) row.doubt ??= "an unfilled row";
    if (row.text !== values[texts]) reading.isReshaped = true;
    row.under = [...(place.under ?? []), ...section, ...(row.under ?? [])];
    if (!template) row.bare = [values[texts] ?? lone?.value ?? row.text];
    reading.add({ ...row, whole: [labelled(all.filter(({ value }) => value)), values.join(" ")] });
  }
}

// A table's row and a JSON object are both values under names. This makes a Row of either.
import { FIELD_NAMES, type Field, GONE, OTHER_DATES } from "../../../schema/import.js";
import { EPOCH, leadingTime, readDate, secondsOf, UNKNOWN_DATE } from "./date-spellings.js";
import type { Reading, Row } from "./reading.js";

/** Where each field stands among the names; -1 if it is absent. */
export interface Columns extends Record<Field, number> {
  /** The template's names, in its order. */
  slots: number[];
}

const SLOT = /\{([^{}]+)\}/g;
const NO_VALUE = /^(NaN|#N\/A|#[A-Z/\d]+[!?]|)$/;
const YES = /^(true|yes|y|x|1|pin|pinned)$/i;
const NO = /^(false|no|n|0|null|none|-|)$/i;
const NO_DATE = new RegExp(String.raw`^[[(]?(?:${UNKNOWN_DATE}|\p{Pd})[\])]?$`, "iu");

function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function slotNames(template = ""): string[] {
  return [...template.matchAll(SLOT)].map(([, name = ""]) => name);
}

export function locate(names: string[], template?: string): Columns {
  const plains = names.map(plain);
  const find = (known: string[]): number =>
    known.map((name) => plains.indexOf(name)).find((column) => column >= 0) ?? -1;
  const fields = Object.entries(FIELD_NAMES).map(([field, known]) => [field, find(known)]);
  const slots = slotNames(template).map((name) =>
    names.includes(name) ? names.indexOf(name) : find([plain(name.normalize())]),
  );
  const columns = Object.fromEntries(fields) as Record<Field, number>;
  return { ...columns, ...(template && { text: -1 }), slots };
}

export function hasText({ text, slots }: Columns): boolean {
  return slots.length > 0 ? slots.every((slot) => slot >= 0) : text >= 0;
}

export function usedColumns({ slots, ...fields }: Columns): number[] {
  return [...slots, ...Object.values(fields)].filter((column) => column >= 0);
}

/** Without a name that says so, the date is the first spare value that is one. */
export function withDate(columns: Columns, names: string[], values: string[]): Columns {
  if (columns.date >= 0) return columns;
  const used = usedColumns({ ...columns, time: -1 });
  const date = values.findIndex((value, column) => {
    const name = names[column] ?? "";
    if (used.includes(column) || OTHER_DATES.test(name)) return false;
    return isDate(value) || (/(?:[Tt]ime|[Dd]ate|_at|At)$/.test(name) && EPOCH.test(value));
  });
  return { ...columns, date };
}

/** Bare digits could be any number. */
export function isDate(value: string): boolean {
  return /\D/.test(value) && readDate(value) !== undefined;
}

/** A state decides whether a row is taken and a time where it goes, but neither is stored. */
export function unusedNames(names: string[], columns: Columns): string[] {
  const used = usedColumns({ ...columns, state: -1, status: -1, time: -1 });
  return names.filter((_, column) => !used.includes(column));
}

function keyedMarkers(
  value: (field: Field) => string,
  line: number,
  reading: Reading,
): Row["keyed"] {
  const [pin, replaces, until] = [value("pin"), value("replaces"), value("until")];
  if (!YES.test(pin) && !NO.test(pin))
    reading.warnOnce(line, "a pin that is not true or false is left out");
  if (!pin && !replaces && !until) return undefined;
  return {
    pin: YES.test(pin),
    replaces: replaces.match(/[^\s,;"[\]]+/g) ?? [],
    until: NO.test(until) ? undefined : until,
  };
}

export function addRecord(
  values: string[],
  columns: Columns,
  { line, isExported }: Pick<Row, "line" | "isExported">,
  reading: Reading,
): void {
  const value = (field: Field): string => values[columns[field]]?.trim() ?? "";
  const filled = columns.slots.map((slot) => values[slot]?.trim() ?? "");
  const { template } = reading.rules;
  if (template && !filled.some(Boolean)) {
    return reading.leaveOut(line, "a row with nothing for the template", values.join(" ").trim());
  }
  for (const [slot, name] of slotNames(template).entries()) {
    if (!NO_VALUE.test(filled[slot] ?? "")) continue;
    reading.isReshaped = true;
    reading.warnOnce(line, `the template's ${reading.showStart(name)} is empty, or an error`);
  }
  const text = template ? template.replace(SLOT, () => filled.shift() ?? "") : value("text");
  for (const field of ["state", "status"] as const) {
    const state = value(field).toLowerCase();
    if (GONE[field].includes(state)) return reading.leaveOut(line, state, text);
  }
  const deleted = value("deleted");
  if (YES.test(deleted) || EPOCH.test(deleted) || readDate(deleted))
    return reading.leaveOut(line, "deleted or archived", text);
  const keyed = keyedMarkers(value, line, reading);
  const time = leadingTime(` ${value("time")}`);
  const seconds = time ? secondsOf(time) : undefined;
  const date = value("date").replace(NO_DATE, "");
  reading.add({ line, id: value("id"), date, seconds, text, isExported, keyed });
}

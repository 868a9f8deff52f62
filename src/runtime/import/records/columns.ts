// What the columns of a table, or the keys of a JSON object, are for.
import {
  FACT_KEYS,
  FIELD_NAMES,
  type Field,
  OTHER_DATES,
} from "../../../../schema/import-words.js";
import { EPOCH, isDate } from "../dates/spellings.js";

export const SLOT = /\{([^{}]+)\}/g;

export interface Column {
  name: string;
  field: Field | undefined;
  /** Whether its value goes into the text, if it is not taken as the field. */
  isKept: boolean;
}

const FIELDS = new Map(
  Object.entries(FIELD_NAMES).flatMap(([field, names]) =>
    names.split(" ").map((name) => [name, field as Field] as const),
  ),
);

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}#]/gu, "");

export const fieldNamed = (name: string): Field | undefined => FIELDS.get(plain(name));

/** The column with the best name for the field, or -1. */
export function columnFor(names: string[], field: Field): number {
  const plains = names.map(plain);
  const best = FIELD_NAMES[field].split(" ").find((name) => plains.includes(name));
  return best ? plains.indexOf(best) : -1;
}

export function textColumn(names: string[]): number {
  return columnFor(names, names.some((name) => fieldNamed(name) === "text") ? "text" : "note");
}

/** The columns that the template names, in its order; -1 for one that is not there. */
export function slotsIn(names: string[], template = ""): number[] {
  return [...template.matchAll(SLOT)].map(([, name = ""]) =>
    names.includes(name) ? names.indexOf(name) : names.map(plain).indexOf(plain(name)),
  );
}

/** Without a name that says so, the first column that holds a date dates the rows. */
function dateColumn(names: string[], sample: string[][]): number {
  if (columnFor(names, "date") >= 0) return columnFor(names, "date");
  return names.findIndex((name, column) => {
    const isSpare = ["time", "machine", undefined].includes(fieldNamed(name));
    const isStamp = (value = ""): boolean => /(time|date|at)$/i.test(name) && EPOCH.test(value);
    const hasDates = sample.some((row) => isDate(row[column] ?? "") || isStamp(row[column]));
    return isSpare && hasDates && !OTHER_DATES.test(name);
  });
}

/** A row keeps every cell. Of a memory app's record, most other keys are scores and ids. */
export function columnsOf(names: string[], sample: string[][], isFromApp: boolean): Column[] {
  const [texts, dates] = [textColumn(names), dateColumn(names, sample)];
  return names.map((name, column) => {
    const named = fieldNamed(name);
    const isFactsDate = OTHER_DATES.test(name) && isDate(sample[0]?.[column] ?? "");
    const belongs = isFromApp ? FACT_KEYS.test(name) || isFactsDate : named !== "machine";
    const isKept = column === texts || belongs;
    if (column === texts) return { name, field: "text", isKept };
    if (column === dates) return { name, field: "date", isKept };
    return { name, field: named === "text" || named === "date" ? undefined : named, isKept };
  });
}

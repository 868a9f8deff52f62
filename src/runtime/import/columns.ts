// What the columns of a table, or the keys of a JSON object, are for.
import { FIELD_NAMES, type Field, OTHER_DATES } from "../../../schema/import-words.js";
import { EPOCH, isDate } from "./dates.js";

export interface Columns {
  names: string[];
  fields: (Field | undefined)[];
  /** The columns that hold the text and the date, or -1. */
  text: number;
  date: number;
}

export const SLOT = /\{([^{}]+)\}/g;
const FIELDS = new Map(
  Object.entries(FIELD_NAMES).flatMap(([field, names]) =>
    names.split(" ").map((name) => [name, field as Field] as const),
  ),
);
const TEXTS: (Field | undefined)[] = ["text", "note"];
const SAMPLE_CELLS = 100;

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}#]/gu, "");

export const fieldNamed = (name: string): Field | undefined => FIELDS.get(plain(name));

export const namesTexts = (name: string): boolean => TEXTS.includes(fieldNamed(name));

/** The columns that the template names, in its order; -1 for one that is not there. */
export function slotsIn(names: string[], template = ""): number[] {
  return [...template.matchAll(SLOT)].map(([, name = ""]) =>
    names.includes(name) ? names.indexOf(name) : names.map(plain).indexOf(plain(name)),
  );
}

/** Whether most of a column's figures are dates, and its name does not say that they are others. */
function mayDateRows(name: string, column: number, rows: string[][]): boolean {
  if (OTHER_DATES.test(name) || !["time", "machine", undefined].includes(fieldNamed(name)))
    return false;
  const cells = rows.map((row) => row[column] ?? "");
  const figures = cells.filter((cell) => /\d/.test(cell)).slice(0, SAMPLE_CELLS);
  const isStamp = (cell: string): boolean => /(time|date|at)$/i.test(name) && EPOCH.test(cell);
  return figures.filter((cell) => isDate(cell) || isStamp(cell)).length > figures.length / 2;
}

/** A table has one date column: that with the best name, or else the first that holds dates. */
export function columnsOf(names: string[], rows: string[][]): Columns {
  const plains = names.map(plain);
  const bestFor = (field: Field): number | undefined => {
    const best = FIELD_NAMES[field].split(" ").find((name) => plains.includes(name));
    return best ? plains.indexOf(best) : undefined;
  };
  return {
    names,
    fields: plains.map((name) => FIELDS.get(name)),
    text: bestFor("text") ?? bestFor("note") ?? -1,
    date: bestFor("date") ?? names.findIndex((name, column) => mayDateRows(name, column, rows)),
  };
}

// CSV and its kin: finds the separator and the header, in whatever language that is.
import { CsvError, type Info, parse } from "csv-parse/sync";
import { IMPORT_LIMITS } from "../../../schema/import.js";
import { normalise } from "../../../schema/text.js";
import { unguardFormula } from "../export/formulas.js";
import { fieldNamed, namesTexts, slotsIn } from "./columns.js";
import { isDate } from "./dates.js";
import { readText } from "./outline.js";
import type { Reading } from "./reading.js";
import { addTable, type Values } from "./records.js";

/** Of two that fit equally, the one that is rarer within a text comes first. */
const SEPARATORS = ["\t", ";", "|", ","];
const LENIENT = {
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  skip_empty_lines: true,
};
const TOP_LINES = IMPORT_LIMITS.titleRows * 2;
/** What no column is called: an amount (a year or a month may be), a long text or a sentence. */
const NO_NAME =
  /^(?!(19|20)\d\d(?![\d,.]| [A-Z]{3}$)|\d\d?([월月]|st|nd|rd|th))\P{L}*\d|^.{61}|\S{5}[.!]$/u;
const OPEN_QUOTE = 'a quotation mark opens a cell and is not closed: close it, or write it as ""';

const widthOf = (cells: string[]): number => cells.findLastIndex(Boolean) + 1;
const knownNames = (cells: string[]): number => cells.filter(fieldNamed).length;
const hasDate = (cells: string[]): boolean => cells.length > 1 && cells.some(isDate);
const holdsNames = (cells: string[] = []): boolean =>
  cells.filter(Boolean).length > 1 && !cells.some((cell) => isDate(cell) || NO_NAME.test(cell));

/** The rows that hold a letter or a digit. Without `reading`, only the first ones. */
function parseRows(content: string, delimiter: string, reading?: Reading): Values[] {
  const records: Values[] = [];
  const swallowedRow = new RegExp(String.raw`\n#?\d[\d./-]{0,9}[${delimiter}](?!\d{3}\b)\S`);
  // The parser counts to a row's end, and a message should name its start.
  let linesInRows = 0;
  const on_record = (cells: string[], info: Info): null => {
    const line = linesInRows + info.empty_lines + 1;
    const values = cells.map((cell) => unguardFormula(cell.trim()));
    if (/[\p{L}\p{N}]/u.test(values.join())) records.push({ line, values });
    if (values.some((cell) => swallowedRow.test(cell))) reading?.problem(line, OPEN_QUOTE);
    linesInRows = info.lines - info.empty_lines;
    return null;
  };
  try {
    const [text, to_line] = reading ? [content] : [content.slice(0, 2 ** 18), TOP_LINES];
    parse(text, { ...LENIENT, delimiter, record_delimiter: "\n", to_line, on_record });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    reading?.problem(linesInRows + Number(error.empty_lines) + 1, OPEN_QUOTE);
  }
  return records;
}

/** The first rows, under the separator that gives the most of them cells, names and dates. */
function topOf(content: string): { separator: string; rows: string[][] } {
  const tops = SEPARATORS.map((separator) => {
    const rows = parseRows(content, separator).map(({ values }) => values);
    const wide = rows.filter((cells) => cells.length > 1);
    const telling = wide.filter((cells) => hasDate(cells) || knownNames(cells) > 0);
    return { separator, rows, score: wide.length + telling.length };
  });
  return tops.reduce((best, top) => (top.score > best.score ? top : best));
}

/** A header holds only names, and is as wide as most of the rows. Gives -1 if there is none. */
function findHeader(rows: string[][]): number {
  const known = rows.findIndex((cells) => holdsNames(cells) && knownNames(cells) > 1);
  if (known >= 0) return known;
  const widths = (rows.some(hasDate) ? rows.filter(hasDate) : rows).map(widthOf);
  const usual = widths.sort((one, other) => one - other)[Math.floor(widths.length / 2)] ?? 0;
  const first = rows.findIndex((row) => widthOf(row) >= usual && (holdsNames(row) || hasDate(row)));
  const below = rows.slice(first + 1);
  const headsCells = below.length === 0 || below.some((cells) => cells.length > 1);
  return holdsNames(rows[first]) && headsCells ? first : -1;
}

/** Whether a pasted text is a table. In sentences, a space follows each comma. */
export function startsAsTable(content: string): boolean {
  const { separator, rows } = topOf(content);
  const [first = [], second = []] = rows;
  if (separator === "|" || findHeader(rows) !== 0) return false;
  const isEven = second.length === first.length && content.includes(first.join(separator));
  return (isEven && /^\p{L}\D*$/u.test(first.join())) || knownNames(first) > 1;
}

/** Under a header such as "Fact" each row is a memory. Without one, the rows are read as a text. */
function readList(content: string, reading: Reading): void {
  // No text holds a zero byte, so each row is one cell.
  const rows = parseRows(content, "\0", reading).map(({ line, values }) => ({
    line,
    text: normalise(values.join().replace(/(?<![,;])[,;]+$/, "")),
  }));
  const header = rows.slice(0, TOP_LINES).findIndex(({ text }) => namesTexts(text));
  if (header < 0) {
    const lines: string[] = [];
    for (const { line, text } of rows) lines[line - 1] = text;
    return readText(lines.join("\n"), false, {}, reading);
  }
  for (const row of rows.slice(0, header)) reading.add({ ...row, doubt: "a title" });
  for (const row of rows.slice(header + 1)) reading.add(row);
}

/** Without a header, only the date has a name, and a number before it. */
function unnamedColumns(rows: string[][]): string[] {
  const first = rows.find(hasDate) ?? [];
  const date = first.findIndex(isDate);
  const id = date === 1 && /^#?\d+$/.test(first[0] ?? "") ? 0 : -1;
  return first.map((_, column) => (column === date ? "date" : column === id ? "id" : ""));
}

export function readTable(content: string, reading: Reading): void {
  const { template } = reading.rules;
  const { separator, rows } = topOf(content);
  const fitsTemplate = (cells: string[]): boolean => !slotsIn(cells, template).includes(-1);
  const header = template ? rows.findIndex(fitsTemplate) : findHeader(rows);
  const names = rows[header] ?? unnamedColumns(rows);
  if (template && header < 0) {
    const columns = reading.quote(rows[Math.max(0, findHeader(rows))]?.join(", ") ?? "");
    return reading.problem(1, `the template names a column that is not among ${columns}`);
  }
  // In a list, the commas belong to the sentences.
  const isProse = knownNames(names) === 0 && content.includes(names.join(`${separator} `));
  if (!template && !rows.some(hasDate) && isProse) return readList(content, reading);
  const records = parseRows(content, separator, reading);
  const titles = header >= 0 ? header : rows.findIndex((cells) => widthOf(cells) > 1);
  for (const { line, values } of records.splice(0, titles)) {
    reading.add({ line, text: values.join(" "), doubt: "a title" });
  }
  const body = records.filter(({ values }) => values.join() !== names.join());
  addTable(names, body, {}, reading);
}

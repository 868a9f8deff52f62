import { CsvError, parse } from "csv-parse/sync";
import { FIELD_NAMES, type Field, TRANSFER_LIMITS } from "../../../../schema/transfer.js";
import { Refusal } from "../../errors.js";
import { readDate } from "./date-spellings.js";
import { locateFields } from "./rows.js";

export interface Layout {
  delimiter: string;
  /** A field's column, or -1. */
  columns: Record<Field, number>;
  /** Empty if the file has none. */
  header: string[];
  /** The index of the first row that can hold a memory. */
  firstRow: number;
}

const DELIMITERS = [",", ";", "\t", "|"];
const TOP_CHARACTERS = 256 * 1024;
export const CSV_OPTIONS = {
  record_delimiter: "\n",
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  skip_empty_lines: true,
};

function topRows(content: string, delimiter: string): string[][] {
  const rows: string[][] = [];
  const keep = (cells: string[]): null => {
    rows.push(cells.map((cell) => cell.trim()));
    return null;
  };
  try {
    parse(content.slice(0, TOP_CHARACTERS), {
      ...CSV_OPTIONS,
      delimiter,
      to_line: TRANSFER_LIMITS.titleRows + 2,
      on_record: keep,
    });
  } catch (error) {
    // It may be the wrong delimiter. If not, reading the whole file reports the line.
    if (!(error instanceof CsvError)) throw error;
  }
  return rows;
}

function isDate(cell: string): boolean {
  return /\D/.test(cell) && readDate(cell) !== undefined;
}

function asHeader(rows: string[][], index: number, delimiter: string): Layout | undefined {
  const header = rows[index] ?? [];
  const columns = locateFields(header);
  if (columns.text < 0 || index > TRANSFER_LIMITS.titleRows || header.some(isDate))
    return undefined;
  if (columns.date < 0) {
    const sample = rows.slice(index + 1).find((cells) => cells.some(Boolean)) ?? [];
    columns.date = sample.findIndex((cell, column) => column !== columns.text && isDate(cell));
  }
  return { delimiter, columns, header, firstRow: index + 1 };
}

/** Without known names, a row must be a date, a text and perhaps an id before them. */
function asFirstMemory(rows: string[][], delimiter: string): Layout | undefined {
  const firstRow = rows.findIndex((cells) => cells.some(isDate));
  const cells = rows[firstRow] ?? [];
  const date = cells.findIndex(isDate);
  const filled = [...cells.keys()].filter((column) => cells[column] && column !== date);
  const id = filled.length === 2 && /^#?\d+$/.test(cells[0] ?? "") ? 0 : -1;
  const [text, ...others] = filled.filter((column) => column !== id);
  if (text === undefined || others.length > 0 || !/\p{L}/u.test(cells[text] ?? ""))
    return undefined;
  return { delimiter, columns: { id, date, text }, header: [], firstRow };
}

function namedFields({ header }: Layout): number {
  return Object.values(locateFields(header)).filter((column) => column >= 0).length;
}

/** The header is the row, under any delimiter, that names the most fields. */
export function findLayout(content: string): Layout {
  const tops = DELIMITERS.map((delimiter) => ({ delimiter, rows: topRows(content, delimiter) }));
  const [named] = tops
    .flatMap(({ delimiter, rows }) => rows.map((_, index) => asHeader(rows, index, delimiter)))
    .filter((layout) => layout !== undefined)
    .sort(
      (one, other) =>
        namedFields(other) - namedFields(one) || other.header.length - one.header.length,
    );
  if (named && named.header.filter(Boolean).length > 1) return named;
  // A lone "Notes" above dated rows is a title.
  const layout =
    tops.map(({ delimiter, rows }) => asFirstMemory(rows, delimiter)).find(Boolean) ?? named;
  if (layout) return layout;
  throw new Refusal(
    `Cannot tell which column holds the memories. Within the first ${TRANSFER_LIMITS.titleRows} lines, add a header that calls it one of: ${FIELD_NAMES.text.join(", ")}. Call the dates' column "date".`,
  );
}

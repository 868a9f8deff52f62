import { CsvError, parse } from "csv-parse/sync";
import { IMPORT_LIMITS } from "../../../schema/import.js";
import { type Columns, hasText, isDate, locate, usedColumns, withDate } from "./record.js";

export interface Layout {
  delimiter: string;
  columns: Columns;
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
  max_record_size: IMPORT_LIMITS.recordBytes,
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
      to_line: IMPORT_LIMITS.titleRows + 2,
      on_record: keep,
    });
  } catch (error) {
    // It may be the wrong delimiter. If not, reading the whole file reports the line.
    if (!(error instanceof CsvError)) throw error;
  }
  return rows;
}

function asHeader(rows: string[][], index: number, template?: string): Omit<Layout, "delimiter">[] {
  const header = rows[index] ?? [];
  const columns = locate(header, template);
  if (!hasText(columns) || index > IMPORT_LIMITS.titleRows || header.some(isDate)) return [];
  const sample = rows.slice(index + 1).find((cells) => cells.some(Boolean)) ?? [];
  return [{ columns: withDate(columns, header, sample), header, firstRow: index + 1 }];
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
  return { delimiter, columns: { ...locate([]), id, date, text }, header: [], firstRow };
}

function namedFields({ header }: Layout): number {
  return usedColumns(locate(header)).length;
}

/** The header is the row, under any delimiter, that names the most fields. */
export function findLayout(content: string, template?: string): Layout | undefined {
  const tops = DELIMITERS.map((delimiter) => ({ delimiter, rows: topRows(content, delimiter) }));
  const [named] = tops
    .flatMap(({ delimiter, rows }) =>
      rows
        .flatMap((_, index) => asHeader(rows, index, template))
        .map((one) => ({ ...one, delimiter })),
    )
    .sort(
      (one, other) =>
        namedFields(other) - namedFields(one) || other.header.length - one.header.length,
    );
  if (template || (named && named.header.filter(Boolean).length > 1)) return named;
  // A lone "Notes" above dated rows is a title.
  return tops.map(({ delimiter, rows }) => asFirstMemory(rows, delimiter)).find(Boolean) ?? named;
}

/** The first of the widest rows at the top, which is likely a header that names no text. */
export function likelyHeader(content: string): string[] {
  return DELIMITERS.flatMap((delimiter) =>
    topRows(content, delimiter).map((row) => row.filter(Boolean)),
  )
    .filter((row) => !row.some((cell) => /^\P{L}*$/u.test(cell)))
    .reduce((best, row) => (row.length > best.length ? row : best), []);
}

/** Cells copied from a spreadsheet, or saved by it as text, have tabs between them. */
export function startsWithHeader(content: string, isPasted: boolean): boolean {
  return (isPasted ? ["\t", ",", ";"] : ["\t"]).some((delimiter) => {
    const [cells = []] = topRows(content, delimiter);
    const { text, date, id } = locate(cells);
    if (delimiter === "\t" && isPasted) return cells.length > 1 && (text >= 0 || date >= 0);
    return text >= 0 && (date >= 0 || id >= 0);
  });
}

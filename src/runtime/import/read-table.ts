import { CsvError, type Info, parse } from "csv-parse/sync";
import { EXPORT_COLUMNS } from "../../../schema/export.js";
import { FIELD_NAMES, IMPORT_LIMITS } from "../../../schema/import.js";
import { unguardFormula } from "../export/formulas.js";
import type { Reading } from "./reading.js";
import { addRecord, slotNames, unusedNames, usedColumns } from "./record.js";
import { CSV_OPTIONS, findLayout, type Layout, likelyHeader } from "./table-layout.js";

const OPEN_QUOTE = 'a quotation mark opens a cell and is not closed: close it, or write it as ""';

function reportNoLayout(content: string, reading: Reading): void {
  const seen = reading.showNames(likelyHeader(content));
  const columns = seen && ` (${seen})`;
  const slots = reading.showNames(slotNames(reading.rules.template));
  const message = slots
    ? `the template needs ${slots}, and not all of those are among the columns${columns}`
    : `cannot tell which column holds the memories${columns}. Within the first ${IMPORT_LIMITS.titleRows} lines, add a header that calls it one of: ${FIELD_NAMES.text.join(", ")}`;
  reading.problem(1, message, slots ? undefined : "template");
}

/** Why the row's cells cannot be trusted, if they cannot. */
function rowProblem(cells: string[], { header, columns, delimiter }: Layout): string | undefined {
  const width = Math.max(header.length, Math.max(...usedColumns(columns)) + 1);
  if (cells.slice(width).some(Boolean)) {
    return `more cells than columns: put a text that holds ${JSON.stringify(delimiter)} in quotation marks`;
  }
  const swallowsRow = (cell: string): boolean =>
    new RegExp(String.raw`\n#?\d[\d./-]{0,9}[${delimiter}](?!\d{3}\b)\S`).test(cell);
  return cells.some((cell) => cell.includes("\n") && swallowsRow(cell)) ? OPEN_QUOTE : undefined;
}

export function readTable(content: string, reading: Reading): void {
  const layout = findLayout(content, reading.rules.template);
  if (!layout) return reportNoLayout(content, reading);
  const { delimiter, columns, header, firstRow } = layout;
  const isExported = header.join() === EXPORT_COLUMNS.join();
  const take = (cells: string[], index: number, line: number): void => {
    if (!cells.some(Boolean)) return;
    if (index === firstRow - 1 && header.length > 0) {
      return reading.leaveOutNames(line, "columns", unusedNames(header, columns));
    }
    if (index < firstRow) return reading.leaveOut(line, "a title", cells.join(" ").trim());
    if (header.length > 1 && header.every((name, column) => cells[column] === name)) {
      return reading.takeOff(line, "a repeated header is");
    }
    const problem = rowProblem(cells, layout);
    if (problem) return reading.problem(line, problem);
    const unnamed = cells.flatMap((cell, column) =>
      cell && header[column] === "" && column !== columns.date ? `number ${column + 1}` : [],
    );
    reading.leaveOutNames(line, "columns", unnamed);
    addRecord(cells.map(unguardFormula), columns, { line, isExported }, reading);
  };
  let index = 0;
  // The parser's own line count is of a row's end, and a message should name its start.
  let linesInRows = 0;
  const onRecord = (cells: string[], info: Info): null => {
    const trimmed = cells.map((cell) => cell.trim());
    take(trimmed, index++, linesInRows + info.empty_lines + 1);
    linesInRows = info.lines - info.empty_lines;
    return null;
  };
  try {
    parse(content, { ...CSV_OPTIONS, delimiter, on_record: onRecord });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const isLong = error.code === "CSV_MAX_RECORD_SIZE";
    const message = isLong ? `the row is too long to be a memory, or ${OPEN_QUOTE}` : OPEN_QUOTE;
    reading.problem(linesInRows + Number(error.empty_lines) + 1, message);
  }
}

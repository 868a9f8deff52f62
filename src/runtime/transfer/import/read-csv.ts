import { CsvError, type Info, parse } from "csv-parse/sync";
import { unguardFormula } from "../formulas.js";
import { CSV_OPTIONS, findLayout, type Layout } from "./csv-layout.js";
import { checkRowCount, type Findings, quoted, type RawRow } from "./rows.js";

const OPEN_QUOTE = 'a quotation mark opens a cell and is not closed: close it, or write it as ""';

function warnOfUnusedColumns({ header, columns }: Layout, line: number, findings: Findings): void {
  const used = Object.values(columns);
  const unused = header.filter((name, column) => name && !used.includes(column));
  if (unused.length > 0) findings.warn(line, `columns left out: ${unused.map(quoted).join(", ")}`);
}

/** Why the row's cells cannot be trusted, if they cannot. */
function rowProblem(cells: string[], { header, columns, delimiter }: Layout): string | undefined {
  const width = Math.max(header.findLastIndex(Boolean), ...Object.values(columns)) + 1;
  if (cells.slice(Math.max(width, header.length)).some(Boolean)) {
    return `more cells than columns: put a text that holds ${JSON.stringify(delimiter)} in quotation marks`;
  }
  const swallowsRow = new RegExp(String.raw`\n#?\d[\d./-]{0,9}[${delimiter}](?!\d{3}\b)\S`);
  return cells.some((cell) => cell.includes("\n") && swallowsRow.test(cell))
    ? OPEN_QUOTE
    : undefined;
}

export function readCsv(content: string, findings: Findings): RawRow[] {
  const layout = findLayout(content);
  const { delimiter, columns, header, firstRow } = layout;
  const rows: RawRow[] = [];
  const take = (cells: string[], index: number, line: number): void => {
    if (!cells.some(Boolean)) return;
    if (index === firstRow - 1 && header.length > 0) {
      return warnOfUnusedColumns(layout, line, findings);
    }
    if (index < firstRow) return findings.warn(line, "left out as a title");
    if (header.length > 1 && header.every((name, column) => cells[column] === name)) return;
    const problem = rowProblem(cells, layout);
    if (problem) return findings.problem(line, problem);
    const [id = "", date = "", text = ""] = [columns.id, columns.date, columns.text].map(
      (column) => cells[column],
    );
    rows.push({ line, id, date, text: unguardFormula(text) });
  };
  let index = 0;
  // The parser's own line count is of a row's end, and a message should name its start.
  let linesInRows = 0;
  const onRecord = (cells: string[], info: Info): null => {
    const trimmed = cells.map((cell) => cell.trim());
    take(trimmed, index++, linesInRows + info.empty_lines + 1);
    linesInRows = info.lines - info.empty_lines;
    checkRowCount(rows.length + findings.problems.length);
    return null;
  };
  try {
    parse(content, { ...CSV_OPTIONS, delimiter, on_record: onRecord });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    findings.problem(linesInRows + Number(error.empty_lines) + 1, OPEN_QUOTE);
  }
  return rows;
}

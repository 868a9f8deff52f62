// Plain text and Markdown: a line, a list item or a paragraph is a memory.
import { TRANSFER_LIMITS } from "../../../../schema/transfer.js";
import { readMarkdownLine } from "../markdown-line.js";
import { opensWithDate, PLAIN_LINE, takeDates } from "./line-dates.js";
import { type Line, linesOf } from "./markdown.js";
import type { Reading, Row } from "./reading.js";
import { addRecord, hasText, isDate, locate, unusedNames, withDate } from "./record.js";

interface Options {
  /** In Markdown a sentence may run over several lines. In plain text only a list item does. */
  isWrapped: boolean;
  /** For a text within another file: where it stands there. */
  line?: number;
}

const WORD = /[\p{L}\p{N}]/u;
const SENTENCE_END = /[.!?。]["')”’]?$/;
const BOLD_LINE = /^(\*\*|__)([^*_]+)\1:?$/;
const BOLD = /(?<![\p{L}\p{N}*])\*\*(?=\S)([^*]+)\*\*(?!\*)/gu;
const RULE = /^([-=_*#~+>─━═])(?: ?\1){2,}$/;
const LOG_RECORD = / {2}(#\d+) \d{4}-\d\d-\d\d /;

function joinWrapped(lines: Line[], isWrapped: boolean): Line[] {
  const joined: Line[] = [];
  let above = "";
  for (const line of lines) {
    const last = joined.at(-1);
    const goesOn =
      (line.role === "item" && line.follows === "indented") ||
      (isWrapped && line.follows && !SENTENCE_END.test(above) && !BOLD_LINE.test(above));
    if (last && goesOn && !RULE.test(line.text) && !opensWithDate(line.text))
      last.text += ` ${line.text}`;
    else joined.push(line);
    above = line.text;
  }
  return joined;
}

/** The words of a line that only says what the lines below it are about. */
function headingOf({ role, text }: Line, next: Line | undefined): string | undefined {
  const bare = BOLD_LINE.exec(text)?.[2] ?? text;
  if (role === "heading") return bare;
  if (!next || SENTENCE_END.test(bare) || role.startsWith("table")) return undefined;
  if (isDate(bare.replace(/:$/, "")))
    return next.role === "item" && role === "plain" ? bare : undefined;
  if (opensWithDate(text)) return undefined;
  const isHeading =
    (bare !== text && (role === "plain" || !/\d/.test(bare))) ||
    (bare.endsWith(":") && (next.role !== "plain" || RULE.test(next.text))) ||
    (role === "plain" && /^={3,}$/.test(next.text));
  return isHeading ? bare : undefined;
}

/** An assistant puts its list in a fence, and talks around it. */
function isTalkAroundFence(lines: Line[]): boolean {
  const inside = lines.filter(({ isFenced }) => isFenced);
  const outside = lines.filter(
    ({ isFenced, role }) => !isFenced && role !== "mark" && role !== "heading",
  );
  const isListed = ({ role, text }: Line): boolean => role !== "plain" || opensWithDate(text);
  return (
    !outside.some(({ text }) => opensWithDate(text)) &&
    (inside.some(({ text }) => opensWithDate(text)) ||
      (!outside.some(isListed) && (inside.some(isListed) || inside.length >= outside.length)))
  );
}

function cellsOf(text: string): string[] {
  const cells = text.replace(/^\||\|$/g, "").split(/(?<!\\)\|/);
  return cells.map((cell) => cell.replaceAll("\\|", "|").replace(BOLD, "$1").trim());
}

/** Where no column is the text, a row is stored with its columns' names. */
function addTableRow(head: string[], cells: string[], line: number, reading: Reading): void {
  const columns = withDate(locate(head, reading.rules.template), cells);
  if (cells.slice(head.length).some(Boolean)) {
    reading.problem(line, 'more cells than columns: write a "|" within a text as "\\|"');
  } else if (hasText(columns)) {
    reading.leaveOutNames(line, "columns", unusedNames(head, columns));
    addRecord(cells, columns, { line }, reading);
  } else {
    const named = cells.flatMap((cell, column) =>
      cell ? [head[column], cell].filter(Boolean).join(": ") : [],
    );
    reading.add({ line, id: "", date: "", text: named.join("; ") });
  }
}

/** Undated lines at the top are a title if they are no sentences and every other line has a date. */
function countTitleRows(rows: Row[], isDated: (row: Row) => boolean): number {
  const first = rows.findIndex(isDated);
  const mayBeTitle = ({ text, isExported }: Row): boolean =>
    isExported === false && !SENTENCE_END.test(text) && !/[^\P{Cc}\t]/u.test(text);
  const isTitle =
    first > 0 &&
    first <= TRANSFER_LIMITS.titleRows &&
    rows.every((row, index) => (index < first ? mayBeTitle(row) : isDated(row)));
  return isTitle ? first : 0;
}

function rowOf({ text, role }: Line, line: number, date: string, reading: Reading): Row {
  if (role === "plain" && PLAIN_LINE.test(text))
    return { line, id: "", date: "", text, isExported: true };
  if (role === "item") reading.takeOff(line, "the list mark is");
  const bare = (role === "item" ? text.replace(/^\[ \] /, "") : text).replace(
    BOLD,
    (whole, inner: string, at: number) => (at === 0 && opensWithDate(text) ? whole : inner),
  );
  if (bare !== text) reading.takeOff(line, "the marks for bold type or an empty box are");
  return { line, id: "", date, text: bare, isExported: role === "plain" ? false : undefined };
}

export function readText(content: string, reading: Reading, options: Options): void {
  const lines = joinWrapped(linesOf(content, options.isWrapped, reading.room), options.isWrapped);
  const hasTalk = lines.some(({ isFenced }) => isFenced) && isTalkAroundFence(lines);
  const rows: Row[] = [];
  let head: string[] = [];
  let date = "";
  for (const [position, one] of lines.entries()) {
    const { role, text } = one;
    const line = options.line ?? one.index + 1;
    const heading = role === "mark" ? undefined : headingOf(one, lines[position + 1]);
    const exported = role === "item" && readMarkdownLine(text);
    const swallowed = text.startsWith("#") && PLAIN_LINE.test(text) && LOG_RECORD.exec(text)?.[1];
    if (exported) reading.add({ line, ...exported, isExported: true });
    else if (role === "mark" && WORD.test(text)) reading.leaveOut(line, "markup", text);
    else if (role === "mark" || RULE.test(text)) reading.takeOff(line, "a fence or rule is");
    else if (heading !== undefined) {
      const day = heading.replace(/:$/, "");
      if (isDate(day) || role === "heading") date = isDate(day) ? day : "";
      reading.leaveOut(
        line,
        isDate(day) ? "a heading, which dates the lines below it" : "a heading",
        heading,
      );
    } else if (hasTalk && !one.isFenced)
      reading.leaveOut(line, "talk outside the fenced list", text);
    else if (role === "tableHead") head = cellsOf(text);
    else if (role === "tableRow") addTableRow(head, cellsOf(text), line, reading);
    else if (swallowed)
      reading.problem(
        line,
        `the record ${swallowed} starts in the middle of this line: put a line break before it`,
      );
    else reading.room.check(rows.push(rowOf(one, line, date, reading)));
  }
  takeDates(
    rows,
    countTitleRows(rows, ({ text }) => opensWithDate(text)),
    reading,
  );
  const titles = countTitleRows(rows, (row) => row.date !== "");
  for (const [index, row] of rows.entries()) {
    if (index < titles)
      reading.leaveOut(row.line, "a title (give it a date if it is a memory)", row.text);
    else reading.add(row);
  }
}

// Plain text and Markdown: a line, a list item or a table's row is a memory.
import { readMarkdownLine } from "../export/markdown-line.js";
import { isLinked, PLAIN_LINE, takeDates } from "./line-dates.js";
import { type Line, linesOf } from "./markdown.js";
import { openingOf } from "./opening.js";
import type { Reading, Row } from "./reading.js";
import { addRecord, hasText, locate, unusedNames, withDate } from "./record.js";
import {
  BOLD_LINE,
  countTitleLines,
  headingOf,
  RULE,
  SENTENCE_END,
  talkIn,
} from "./scaffolding.js";

interface Options {
  /** In Markdown a sentence may run over several lines. In plain text only a list item does. */
  isWrapped: boolean;
  /** For a text within another file: where it stands there. */
  line?: number;
}

const BOLD = /(?<![\p{L}\p{N}*])\*\*(?=\S)([^*]+)\*\*(?!\*)/gu;

/** Nobody wraps a line that is shorter. */
const WRAPPED_FROM = 50;

function endsAt(line: string, next: string): boolean {
  if (SENTENCE_END.test(line) || BOLD_LINE.test(line)) return true;
  return line.length < WRAPPED_FROM && /^(\*\*|[\p{Lu}\p{Lo}])/u.test(next);
}

function joinWrapped(lines: Line[], isWrapped: boolean): Line[] {
  const joined: Line[] = [];
  let above = "";
  for (const line of lines) {
    const { text, role, follows } = line;
    const last = joined.at(-1);
    const goesOn =
      (role === "item" && follows === "indented") || (isWrapped && follows && !endsAt(above, text));
    if (
      last &&
      goesOn &&
      ![role, last.role].includes("mark") &&
      !RULE.test(text) &&
      !openingOf(text)
    )
      last.text += ` ${text}`;
    else joined.push(line);
    above = text;
  }
  return joined;
}

function cellsOf(text: string): string[] {
  const cells = text.replace(/^\||\|$/g, "").split(/(?<!\\)\|/);
  return cells.map((cell) => cell.replaceAll("\\|", "|").replace(BOLD, "$1").trim());
}

/** Where no column is the text, a row is stored with its columns' names. */
function addTableRow(head: string[], cells: string[], line: number, reading: Reading): void {
  const columns = withDate(locate(head, reading.rules.template), head, cells);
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

/** A log's line that lost its line break goes on with padding, or with the next id. */
function firstRecord(text: string, line: number, reading: Reading): string {
  const id = PLAIN_LINE.exec(text)?.[1];
  if (id === undefined) return text;
  for (const { 1: padding, 2: next, index } of text.matchAll(/( {2})?#(\d+) \d{4}-\d\d-\d\d /g)) {
    if (!padding && Number(next) !== Number(id) + 1) continue;
    reading.problem(
      line,
      `the record #${next} starts within this line: put a line break before it`,
    );
    return text.slice(0, index);
  }
  return text;
}

/** The row's date is still in its text. */
function rowOf({ text, role, date = "" }: Line, line: number, reading: Reading): Row {
  if (role === "plain" && PLAIN_LINE.test(text)) {
    return { line, id: "", date: "", text: firstRecord(text, line, reading), isExported: true };
  }
  if (role === "item") reading.takeOff(line, "the list mark is");
  const words = role === "item" ? text.replace(/^\[ \] /, "") : text;
  // Around a date, the marks show where it ends.
  const bare = words.replace(BOLD, (whole, inner: string, at: number) =>
    at === 0 && openingOf(words) ? whole : inner,
  );
  if (bare !== text) reading.takeOff(line, "the marks for bold type or an empty box are");
  return { line, id: "", date, text: bare };
}

/** Reports the scaffolding and reads the tables. Gives the other lines, dated by their headings. */
function sift(lines: Line[], numberOf: (line: Line) => number, reading: Reading): Line[] {
  const talk = talkIn(lines);
  let head: string[] = [];
  let section: { date: string; rank: number } | undefined;
  return lines.filter((line, position) => {
    const { role, text, rank = Infinity } = line;
    const number = numberOf(line);
    const exported = role === "item" && readMarkdownLine(text);
    const heading = headingOf(line, lines[position + 1]);
    if (exported) reading.add({ line: number, ...exported, isExported: true });
    else if (role === "mark" && /[\p{L}\p{N}]/u.test(text))
      reading.leaveOut(number, "markup", text);
    else if (role === "mark" || RULE.test(text)) reading.takeOff(number, "a fence or rule is");
    else if (heading !== undefined) {
      const opening = openingOf(heading);
      const date = opening && !isLinked(opening) && opening.date;
      if (date) section = { date, rank };
      else if (section && role !== "item" && rank <= section.rank) section = undefined;
      reading.leaveOut(
        number,
        date ? "a heading that dates the lines below" : "a heading",
        heading,
      );
    } else if (talk.has(line)) reading.leaveOut(number, "talk around the list", text);
    else if (role === "tableHead") head = cellsOf(text);
    else if (role === "tableRow") addTableRow(head, cellsOf(text), number, reading);
    else return Object.assign(line, section && { date: section.date });
    return false;
  });
}

export function readText(content: string, reading: Reading, options: Options): void {
  const { isWrapped } = options;
  const numberOf = ({ index }: Line): number => options.line ?? index + 1;
  const lines = sift(
    joinWrapped(linesOf(content, isWrapped, reading.room), isWrapped),
    numberOf,
    reading,
  );
  reading.checkRoom(lines.length);
  for (const line of lines.splice(0, countTitleLines(lines))) {
    reading.leaveOut(numberOf(line), "a title (give it a date if it is a memory)", line.text);
  }
  const rows = lines.map((line) => rowOf(line, numberOf(line), reading));
  takeDates(rows, reading);
  for (const row of rows) reading.add(row);
}

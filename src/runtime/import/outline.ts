// Plain text and Markdown: a line is a memory, and keeps what it stands under.
import { FEW_WORDS, TITLE } from "../../../schema/import-words.js";
import { readMarkdownLine } from "../export/markdown-line.js";
import { fieldNamed } from "./columns.js";
import { isDate, WEEKDAY } from "./dates.js";
import { isDated, withAsides, whyNoFact } from "./doubts.js";
import {
  BOLD_DEPTH,
  COLON,
  INDENT,
  type Line,
  linesOf,
  SENTENCE_END,
  withoutBold,
} from "./lines.js";
import { BOX, GOES_ON, openingOf, PLAIN_LINE, takeDates } from "./openings.js";
import type { Place, Reading, Row } from "./reading.js";
import { addTable } from "./records.js";
import { CARRIED_LENGTH, topicNamed } from "./texts.js";

const EMPTY_BOX = /^(?:\[ *\]|☐) +/;
const FIELD = /^[^\d:：]{1,40}[:：]/;
const CALLOUT = /^\[!\w+\]/;
const ONLY_WEEKDAY = new RegExp(String.raw`^\(?${WEEKDAY}\)?$`, "i");

const asWords = (text: string): string => withoutBold(text).replace(EMPTY_BOX, "Not done: ");
/** A question states nothing, so it heads its answer as a label does. */
const isSentence = ({ text }: Line): boolean => SENTENCE_END.test(text) && !text.endsWith("?");

/** Whether a line only says what the lines after it are about, or when they were noted. */
function isLabel({ text, mark, after, next }: Line, hasGaps: boolean): boolean {
  if (mark) return /^[^*]+:$/.test(text) && !next?.text.includes(":");
  if (PLAIN_LINE.test(text)) return false;
  if (COLON.test(text) || CALLOUT.test(text) || topicNamed(text) || openingOf(text)?.rest === "")
    return true;
  // A heading that was copied from a chat window has lost its type, but still opens its paragraph.
  const opensFacts = next && !next.after && (SENTENCE_END.test(next.text) || /\d/.test(next.text));
  return hasGaps && !!after && !!opensFacts && FEW_WORDS.test(text);
}

/** Among a form's fields, which stand under no label, a bare name is only a field that is empty. */
function isInForm({ after, depth, next }: Line, above?: Line): boolean {
  if (after || above?.depth !== depth || above.isLabel || above.head?.depth === depth) return false;
  return FIELD.test(above.text) && FIELD.test(next?.text ?? "");
}

function standsUnder(head: Line, line: Line): boolean {
  const first = head.next ?? line;
  if (line.after === "rule" && line !== first && head.depth >= BOLD_DEPTH) return false;
  if (head.depth < 0) return line.depth > head.depth;
  if (/^[\w-]+::/.test(head.text)) return false;
  if (first.depth > head.depth) {
    // A list that is not indented belongs only to a line that is no statement of its own.
    const hasFigure = PLAIN_LINE.test(head.text) || (!!first.after && /\d/.test(head.text));
    const isStatement = isSentence(head) || BOX.test(head.text) || (hasFigure && !head.isLabel);
    const isIndented = first.depth >= head.depth + INDENT;
    return line.depth > head.depth && (isIndented || !isStatement || COLON.test(head.text));
  }
  const areFields = head.text.startsWith("**") && line.text.startsWith("**");
  const isSibling = line.isLabel || line.depth < head.depth || areFields;
  return !!head.isLabel && !isSibling && (!!first.after || !line.after);
}

/** Gives each line its head, and each that heads no fact its doubt. Returns those that head a fact. */
function linkHeads(lines: Line[]): Set<Line | undefined> {
  const hasGaps = lines.slice(1).some(({ after }) => after === "gap");
  const open: Line[] = [];
  for (const [index, line] of lines.entries()) {
    line.next = lines[index + 1];
    line.isLabel = isLabel(line, hasGaps) && !isInForm(line, lines[index - 1]);
    const ended = open.findIndex((head) => !standsUnder(head, line));
    if (ended >= 0) open.length = ended;
    line.head = open.at(-1);
    if (!line.doubt && !line.rows) open.push(line);
  }
  const heads = new Set<Line | undefined>();
  for (const line of lines.toReversed()) {
    if (!heads.has(line)) line.doubt ??= whyNoFact(line);
    if (!line.doubt) heads.add(line.head);
  }
  return heads;
}

/** A head that opens with a date gives that to the lines below it, and its other words too. */
function placeUnder(text: string, above: Place): Place {
  const opening = openingOf(text);
  const dated =
    opening?.date && !opening.until && !GOES_ON.test(opening.rest) ? opening : undefined;
  const words = asWords(dated?.rest ?? text).replace(/^\d\d?[.)] |[:：.]$/g, "");
  const carried = TITLE.test(words) || ONLY_WEEKDAY.test(words) ? [] : [words];
  const under = [...(above.under ?? []), ...carried];
  return { ...above, under, dateAbove: dated?.date ?? above.dateAbove };
}

/** The day on which a file was created says nothing of its lines, if they have dates of their own. */
function frontMattersDate({ text, doubt }: Line, lines: Line[]): string | undefined {
  const [, key = "", value = ""] = /^([\w-]+) ?[:=] *["'[]*([^"'\]]*)/.exec(text) ?? [];
  const isDay = doubt === "front matter" && fieldNamed(key) === "date" && isDate(value.trim());
  const isOverruled = isDay && /creat/i.test(key) && lines.some((one) => one.rows ?? isDated(one));
  return isDay && !isOverruled ? value.trim() : undefined;
}

function cellsOf({ text }: Line): string[] {
  const cells = text.replace(/^\||\|$/g, "").split(/(?<!\\)\|/);
  return cells.map((cell) => withoutBold(cell.replaceAll("\\|", "|").trim()));
}

/** A log's line that lost its line break goes on with padding, or with the next id. */
function checkOneRecord({ id, text, line }: Row, reading: Reading): void {
  for (const [, padding, next] of id ? text.matchAll(/( {2})?#(\d+) \d{4}-\d\d-\d\d /g) : []) {
    const message = `the record #${next} starts within this line: put a line break before it`;
    if (padding || Number(next) === Number(id) + 1) reading.problem(line, message);
  }
}

export function readText(content: string, isMarkdown: boolean, top: Place, reading: Reading): void {
  const lines = withAsides(linesOf(content, isMarkdown));
  const heads = linkHeads(lines);
  const places = new Map<Line | undefined, Place>();
  for (const line of lines) {
    const { text, mark, doubt } = line;
    const place = places.get(line.head) ?? top;
    const row: Row = { line: line.number, ...place, text, doubt };
    const exported = mark && readMarkdownLine(text);
    const dateAbove = frontMattersDate(line, lines);
    // A head is stored by itself only if it is a sentence, is too long to carry, or heads no fact.
    const isCarried = heads.has(line) && text.length <= CARRIED_LENGTH && !isSentence(line);
    if (line.next?.head === line) places.set(line, placeUnder(text, place));
    if (mark || line.rows) reading.isReshaped ||= !exported;
    if (exported) reading.add({ line: row.line, ...exported, isExported: true });
    else if (dateAbove) top = { ...top, dateAbove };
    else if (line.rows) {
      const records = line.rows.map((one) => ({ line: one.number, values: cellsOf(one) }));
      addTable(cellsOf(line), records, place, reading);
    } else if (!isCarried) {
      row.isExported = !mark && line.depth >= 0 && PLAIN_LINE.test(text);
      reading.add(row);
    } else if (TITLE.test(asWords(text))) reading.leaveOut(row.line, "a title", text);
  }
}

/** A row with no cell for a date is a line of prose, in any format. It may open with a date or a box. */
export function readOpenings(reading: Reading): void {
  const rows = reading.rows.filter(({ date }) => date === undefined);
  takeDates(rows);
  for (const row of rows) {
    checkOneRecord(row, reading);
    if (!row.isExported) row.text = asWords(row.text);
  }
}

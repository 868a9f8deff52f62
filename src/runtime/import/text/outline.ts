// Plain text and Markdown: a line is a memory, and keeps what it stands under.
import { TITLE } from "../../../../schema/import-words.js";
import { readMarkdownLine } from "../../export/markdown-line.js";
import { GOES_ON, openingOf, PLAIN_LINE, takeDates } from "../dates/opening.js";
import { isDate, WEEKDAY } from "../dates/spellings.js";
import type { Place, Reading, Row } from "../reading.js";
import { fieldNamed } from "../records/columns.js";
import { addRecords } from "../records/record.js";
import { withAsides } from "./doubts.js";
import { linkHeads } from "./heads.js";
import { type Line, linesOf, withoutBold } from "./lines.js";

const EMPTY_BOX = /^(?:\[ ?\]|☐) +/;
const FRONT_MATTER = /^---\n[\w-]+:.*\n(?:(?:[\w-]+:|[ \t-]).*\n){0,100}?---(?=\n|$)/;
const ONLY_WEEKDAY = new RegExp(String.raw`^\(?${WEEKDAY}\)?$`, "i");

const asWords = (text: string): string => withoutBold(text).replace(EMPTY_BOX, "Not done: ");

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

/** Gives the place of the lines below it. */
function readFrontMatter(front: string, above: Place, reading: Reading): Place {
  const place = { ...above };
  for (const [index, text] of front.split("\n").entries()) {
    const [, key = "", value = ""] = /^([\w-]+): *["'[]*([^"'\]]*)/.exec(text) ?? [];
    const row = { line: index + 1, ...place, text, doubt: "front matter" };
    if (fieldNamed(key) === "date" && isDate(value.trim())) place.dateAbove = value.trim();
    else if (/[\p{L}\p{N}]/u.test(text)) reading.add(row);
  }
  return place;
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

export function readText(text: string, isMarkdown: boolean, given: Place, reading: Reading): void {
  const front = FRONT_MATTER.exec(text)?.[0] ?? "";
  const top = readFrontMatter(front, given, reading);
  const body = front.replace(/./g, "") + text.slice(front.length);
  const lines = withAsides(linesOf(body, isMarkdown));
  linkHeads(lines);
  const places = new Map<Line | undefined, Place>();
  const rows: Row[] = [];
  for (const [index, line] of lines.entries()) {
    const place = places.get(line.head) ?? top;
    const row: Row = { line: line.number, ...place, text: line.text, doubt: line.doubt };
    const exported = line.isItem && readMarkdownLine(line.text);
    if (lines[index + 1]?.head === line) places.set(line, placeUnder(line.text, place));
    if (line.isItem || line.rows) reading.isReshaped ||= !exported;
    if (exported) reading.add({ line: row.line, ...exported, isExported: true });
    else if (line.rows) {
      const records = line.rows.map((one) => ({ line: one.number, values: cellsOf(one) }));
      addRecords(cellsOf(line), records, place, reading);
    } else if (!line.isCarried) {
      row.isExported = !line.isItem && !line.rank && PLAIN_LINE.test(line.text);
      rows.push(row);
    } else if (TITLE.test(asWords(line.text))) reading.leaveOut(row.line, "a title", line.text);
  }
  takeDates(rows, reading);
  for (const row of rows) {
    checkOneRecord(row, reading);
    const bare = [...(row.bare ?? []), withoutBold(row.text).replace(EMPTY_BOX, "")];
    reading.add(row.isExported ? row : Object.assign(row, { bare, text: asWords(row.text) }));
  }
}

// Chooses the reader for a text.
import { extname } from "node:path";
import { IMPORT_EXTENSIONS, type ImportFormat, IMPORT_LIMITS } from "../../../schema/import.js";
import { Refusal } from "../errors.js";
import { isJson, readJson } from "./read-json.js";
import { readTable } from "./read-table.js";
import { readText } from "./read-text.js";
import { Reading, type Rules } from "./reading.js";
import { slotNames } from "./record.js";
import { Room } from "./room.js";
import type { Source } from "./source.js";
import { startsWithHeader } from "./table-layout.js";

const FORMATS = Object.keys(IMPORT_EXTENSIONS) as ImportFormat[];

const MARKDOWN_TABLE = /^[|: ]*-+[: ]*\|[-|: ]*$/m;

const isFence = (line: string): boolean => line.startsWith("```");

/** At most a few lines stand before it, and none opens a quoted cell. */
const DATA_FENCE = /^(?:(?!```)[^"\n]*(?:"[^"\n]*"[^"\n]*){0,5}\n){0,5}```(json|csv|tsv)l?\n/i;

function fencedFormat(content: string): ImportFormat | undefined {
  const label = DATA_FENCE.exec(content)?.[1];
  if (!label || count(/^```/gm, content) !== 2) return undefined;
  return label.toLowerCase() === "json" ? "json" : "csv";
}

/** Text may be anything that was pasted into it, so there the content decides. */
function formatOf(
  name: string | undefined,
  content: string,
  rules: Rules,
): ImportFormat | undefined {
  const extension = extname(name ?? "").toLowerCase();
  const named = FORMATS.find((one) => IMPORT_EXTENSIONS[one].includes(extension));
  if (name !== undefined && named !== "txt") return named;
  if (isJson(content)) return "json";
  const isTable = rules.template
    ? !MARKDOWN_TABLE.test(content)
    : startsWithHeader(content, name === undefined);
  return fencedFormat(content) ?? (isTable ? "csv" : "txt");
}

function count(pattern: RegExp, content: string): number {
  let found = 0;
  while (pattern.test(content)) found++;
  return found;
}

/** Nearly every line becomes a row, so a file that is too large is known before it is read. */
function checkRoom(content: string, room: Room): void {
  room.takeText(content);
  // Changing its line endings makes a copy.
  if (content.includes("\r")) room.take("byte", content.length / 2);
  room.take("line", count(/\r\n?|\n/g, content));
  const mayBeDocument =
    content.length <= IMPORT_LIMITS.recordBytes && /^\s*(\[\s*)?\{/.test(content);
  if (!mayBeDocument) room.check(count(/\S.*/g, content) - IMPORT_LIMITS.titleRows - 1);
}

/** An assistant hands over JSON or CSV in a fence. Lines keep their numbers. */
function unfenced(content: string, reading: Reading): string {
  const lines = content.split("\n");
  const [first, last] = [lines.findIndex(isFence), lines.findLastIndex(isFence)];
  const inside = lines.map((text, index) => {
    if (index > first && index < last) return text;
    if (isFence(text)) reading.takeOff(index + 1, "a fence is");
    else if (text.trim()) reading.leaveOut(index + 1, "talk around the list", text);
    return "";
  });
  return inside.join("\n");
}

export function readSource(source: Source, rules: Rules): Reading {
  const reading = new Reading(rules, new Room());
  checkRoom(source.content, reading.room);
  const whole = source.content.replace(/\r\n?/g, "\n");
  if (!whole.trim()) return reading;
  if (rules.template !== undefined && slotNames(rules.template).length === 0) {
    throw new Refusal('The template names no column or key. Write one in braces: "{Client} paid".');
  }
  const format = rules.format ?? formatOf(source.name, whole, rules);
  if (!format) {
    const message = `import reads ${FORMATS.join(", ")} files, and the name does not say which this is`;
    reading.problem(1, message, "format");
  } else if (format === "txt" || format === "md") {
    readText(whole, reading, { isWrapped: format === "md" });
  } else {
    // A cell of a table may hold a fence of its own.
    const isFenced = !!fencedFormat(whole) || /^\s*```/.test(whole);
    const read = format === "csv" ? readTable : readJson;
    read(isFenced ? unfenced(whole, reading) : whole, reading);
  }
  return reading;
}

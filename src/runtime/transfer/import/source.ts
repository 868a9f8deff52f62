import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { extname } from "node:path";
import { IMPORT_EXTENSIONS, type ImportFormat } from "../../../../schema/transfer.js";
import { Refusal } from "../../errors.js";
import { checkSource } from "../user-files.js";
import { isJson, readJson } from "./read-json.js";
import { readTable } from "./read-table.js";
import { readText } from "./read-text.js";
import { Reading, type Rules } from "./reading.js";
import { slotNames } from "./record.js";
import { Room } from "./room.js";
import { startsWithHeader } from "./table-layout.js";

/** A file's text, or a pasted one, which has no name. */
export interface Source {
  name?: string;
  content: string;
}

const FORMATS = Object.keys(IMPORT_EXTENSIONS) as ImportFormat[];
const AS_CSV = 'Open it, and save the sheet as "CSV UTF-8"';
const AS_TEXT = "Open it, and save it as plain text in UTF-8";

/** By how the file starts, whatever it is called. The first that fits is taken. */
// biome-ignore format: one row to a line
const OTHER_KINDS: [start: RegExp, name: RegExp, kind: string][] = [
  [/^(PK|\xD0\xCF)/, /\.(xls[xmb]?|ods|numbers)$/i, `a spreadsheet. ${AS_CSV}`],
  [/^(PK|\xD0\xCF)/, /\.(docx?|odt|pages)$/i, `a word processor's document. ${AS_TEXT}`],
  [/^PK\cC\cD.*(xl\/|opendocument\.spreadsheet)/s, /^/, `a spreadsheet. ${AS_CSV}`],
  [/^PK(\cC\cD|\cE\cF)/, /^/, "a zip archive. Unpack it, and import the file inside that holds the memories, such as memories.json"],
  [/^\xD0\xCF\cQ\xE0/, /^/, `an Office spreadsheet or document. ${AS_CSV}, or the document as plain text`],
  [/^\{\\rtf/, /^/, `rich text (RTF). ${AS_TEXT} (in TextEdit: Format, Make Plain Text)`],
  [/^%PDF-/, /^/, "a PDF. Copy its text into a plain text file"],
  [/^(\xEF\xBB\xBF)?\s*<(!doctype html|html)/i, /^/, "a web page (HTML). Copy its text into a plain text file"],
  [/^(.\x8B\cH|age-encryption\.org)/s, /^/, "a compressed or encrypted archive. A backup goes in with `apocrypha restore`"],
];

export function decodeSource(bytes: Buffer, name?: string): Source {
  const top = bytes.toString("latin1", 0, 4_096);
  const other = OTHER_KINDS.find(([start, named]) => start.test(top) && named.test(name ?? ""));
  if (other) throw new Refusal(`The file is ${other[2]}.`);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new Refusal(
      'The file is not UTF-8 text, or holds zero bytes. PowerShell\'s ">" can write UTF-16, and Excel\'s plain "CSV" a Windows code page. Save it as UTF-8 (in Excel, "CSV UTF-8"), or export it again with --output.',
    );
  }
  return { name, content: new TextDecoder().decode(bytes) };
}

export function openSource(path: string): Source {
  new Room(checkSource(path)).check(0);
  return decodeSource(fs.readFileSync(path), path);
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
  return rules.template || startsWithHeader(content, name === undefined) ? "csv" : "txt";
}

/** Splits at any line ending, once it is sure that so many lines fit. */
function withNewlines(content: string, room: Room): string {
  const ending = /\r\n?|\n/g;
  while (ending.test(content)) room.take("line", 1);
  return content.replace(/\r\n?/g, "\n");
}

export function readSource(source: Source, rules: Rules): Reading {
  const reading = new Reading(rules, new Room(Buffer.byteLength(source.content)));
  const content = withNewlines(source.content, reading.room);
  if (!content.trim()) return reading;
  if (rules.template !== undefined && slotNames(rules.template).length === 0) {
    throw new Refusal('The template names no column or key. Write one in braces: "{Client} paid".');
  }
  const format = rules.format ?? formatOf(source.name, content, rules);
  if (!format) {
    const message = `import reads ${FORMATS.join(", ")} files, and the name does not say which this is`;
    reading.problem(1, message, "format");
  } else if (format === "csv") readTable(content, reading);
  else if (format === "json" || format === "jsonl") readJson(content, reading);
  else readText(content, reading, { isWrapped: format === "md" });
  return reading;
}

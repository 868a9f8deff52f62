import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { IMPORT_LIMITS } from "../../../schema/import.js";
import { checkSource } from "../disk/user-files.js";
import { Refusal } from "../errors.js";
import { TOO_LARGE } from "./reading.js";

/** A file's text, or a pasted one, which has no name. */
export interface Source {
  name?: string;
  content: string;
}

/** By how the file starts, whatever it is called. */
// biome-ignore format: one row to a line
const OTHER_KINDS: [start: RegExp, kind: string][] = [
  [/^(PK\cC\cD|PK\cE\cF|\xD0\xCF\cQ\xE0)/, 'a spreadsheet (save the sheet as "CSV UTF-8"), a document (save it as plain text) or a zip archive. Unpack an archive, and import the file that holds the memories, such as memories.json'],
  [/^\{\\rtf/, "rich text (RTF). Save it as plain text in UTF-8 (in TextEdit: Format, Make Plain Text)"],
  [/^%PDF-/, "a PDF. Copy its text into a plain text file"],
  [/^(\xEF\xBB\xBF)?\s*<(!doctype html|html)/i, "a web page (HTML). Copy its text into a plain text file"],
  [/^(.\x8B\cH|age-encryption\.org)/s, "a compressed or encrypted archive. A backup goes in with `apocrypha restore`"],
];
const NOT_UTF8 =
  'The file is not UTF-8 text, or holds zero bytes. PowerShell\'s ">" can write UTF-16, and Excel\'s plain "CSV" a Windows code page. Save it as UTF-8 (in Excel, "CSV UTF-8"), or export it again with --output.';

export function decodeSource(bytes: Buffer, name?: string): Source {
  const other = OTHER_KINDS.find(([start]) => start.test(bytes.toString("latin1", 0, 100)));
  if (other) throw new Refusal(`The file is ${other[1]}.`);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Refusal(NOT_UTF8);
  return { name, content: new TextDecoder().decode(bytes) };
}

export function openSource(path: string): Source {
  if (checkSource(path) > IMPORT_LIMITS.fileBytes) throw new Refusal(TOO_LARGE);
  return decodeSource(fs.readFileSync(path), path);
}

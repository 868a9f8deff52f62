import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { Refusal } from "../errors.js";
import { checkSource } from "../disk/user-files.js";
import { checkSize } from "./room.js";

/** A file's text, or a pasted one, which has no name. */
export interface Source {
  name?: string;
  content: string;
}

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
  checkSize(checkSource(path));
  return decodeSource(fs.readFileSync(path), path);
}

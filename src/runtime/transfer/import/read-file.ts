import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { extname } from "node:path";
import { MEBIBYTE } from "../../../../schema/limits.js";
import {
  IMPORT_EXTENSIONS,
  type ImportFormat,
  TRANSFER_LIMITS,
} from "../../../../schema/transfer.js";
import { Refusal } from "../../errors.js";
import { checkSource } from "../user-files.js";
import { readCsv } from "./read-csv.js";
import { readJsonl } from "./read-jsonl.js";
import { readTxt } from "./read-txt.js";
import type { Findings, RawRow } from "./rows.js";

const READERS = { txt: readTxt, csv: readCsv, jsonl: readJsonl };

function formatOf(path: string): ImportFormat {
  const formats = Object.keys(IMPORT_EXTENSIONS) as ImportFormat[];
  const extension = extname(path).toLowerCase();
  const format = formats.find((one) => IMPORT_EXTENSIONS[one].includes(extension));
  if (format) return format;
  throw new Refusal(
    `Import reads ${formats.join(", ")} files, and the name does not say which this is. Save it as one of those, or add --format if it is one already.`,
  );
}

function readText(path: string): string {
  if (checkSource(path) > TRANSFER_LIMITS.importBytes) {
    throw new Refusal(
      `The file is larger than ${TRANSFER_LIMITS.importBytes / MEBIBYTE} MiB. Split it, and import the oldest part first.`,
    );
  }
  const bytes = fs.readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new Refusal(
      'The file is not UTF-8 text, or holds zero bytes. PowerShell\'s ">" can write UTF-16, and Excel\'s plain "CSV" a Windows code page. Save it as UTF-8 (in Excel, "CSV UTF-8"), or export it again with --output.',
    );
  }
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

export function readRows(
  path: string,
  format: ImportFormat | undefined,
  findings: Findings,
): RawRow[] {
  const content = readText(path);
  const read = READERS[format ?? formatOf(path)];
  return content.trim() ? read(content, findings) : [];
}

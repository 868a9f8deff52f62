import { MEBIBYTE } from "../../../schema/limits.js";
import { IMPORT_LIMITS } from "../../../schema/import.js";
import { Refusal } from "../errors.js";
import { isNested, JsonWalker } from "./json-walker.js";
import type { Reading } from "./reading.js";

function parse(text: string): object | undefined {
  if (text.length > IMPORT_LIMITS.recordBytes) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return isNested(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function firstLine(content: string): string {
  return /\S.*/.exec(content)?.[0] ?? "";
}

export function isJson(content: string): boolean {
  return /^\s*(\[\s*)?[{"]/.test(content) && !!(parse(firstLine(content)) ?? parse(content));
}

function readDocument(content: string, reading: Reading): void {
  reading.room.take("jsonByte", Math.min(content.length, IMPORT_LIMITS.recordBytes));
  const document = parse(content);
  if (!document) {
    throw new Refusal(
      `The file is not valid JSON, or is one document of more than ${IMPORT_LIMITS.recordBytes / MEBIBYTE} MiB. Check its commas, quotation marks and brackets, or save it as JSON Lines: one whole object on each line.`,
    );
  }
  reading.unit = "item";
  new JsonWalker(reading).visit(document);
}

/** One JSON document, or one on each line. */
export function readJson(content: string, reading: Reading): void {
  const first = firstLine(content).trim();
  const isAlone = first.length === content.trim().length;
  const goesOn = /[{[]$/.test(first) || (first.endsWith(",") && !first.endsWith("},"));
  if (isAlone || goesOn || first.startsWith("[")) return readDocument(content, reading);
  const walker = new JsonWalker(reading);
  for (const text of content.split("\n")) {
    walker.line++;
    if (!text.trim()) continue;
    const value = parse(text.trim());
    if (value) walker.visit(value);
    else
      reading.problem(
        walker.line,
        "not a JSON object: check its commas, quotation marks and braces",
      );
  }
}

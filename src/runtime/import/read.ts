// Chooses the reader for a text.
import { parse } from "node:path";
import {
  IMPORT_EXTENSIONS,
  IMPORT_FORMATS,
  IMPORT_LIMITS,
  type ImportFormat,
} from "../../../schema/import.js";
import { DIARY } from "../../../schema/import-words.js";
import { Refusal } from "../errors.js";
import { leadingDate } from "./dates.js";
import { TALK } from "./doubts.js";
import { Reading, type Rules, TOO_LARGE } from "./reading.js";
import { isJson, readJson } from "./json.js";
import { readTable, startsAsTable } from "./table.js";
import type { Source } from "./source.js";
import { readOpenings, readText } from "./outline.js";

/** An assistant hands over JSON or CSV in a fence, with a few lines of talk around it. */
const FENCED = /^((?:[^\n]*\n){0,5}?```(\w*)\n)(.*?)\n```((?:\n(?!```)[^\n]*){0,9})$/s;
const MARKDOWN_TABLE = /^[|: ]*-+[: ]*\|[-|: ]*$/m;

/** Anything may have been pasted into a text file, so there the content decides. */
function formatOf({ name, content }: Source, rules: Rules): ImportFormat | undefined {
  const extension = name === undefined ? ".txt" : parse(name).ext.toLowerCase();
  const named = IMPORT_FORMATS.find((one) => IMPORT_EXTENSIONS[one].includes(extension));
  if (named !== "txt") return named;
  const label = FENCED.exec(content)?.[2] ?? "";
  if (isJson(content) || /^json/i.test(label)) return "json";
  const isTable = rules.template ? !MARKDOWN_TABLE.test(content) : startsAsTable(content);
  return isTable || /^[ct]sv/i.test(label) ? "csv" : "txt";
}

/** What the fence holds, on the lines where it stood. */
function unfenced(content: string, reading: Reading): string {
  const [, before = "", , inside, after = ""] = FENCED.exec(content) ?? [];
  // An open quotation mark means that the fence is within a cell.
  if (!inside || before.split('"').length % 2 === 0) return content;
  const talk = before.replace(/```\w*/, "") + inside.replace(/[^\n]+/g, "") + `\n${after}`;
  for (const [index, text] of talk.split("\n").entries()) {
    if (text.trim()) reading.add({ line: index + 1, text, doubt: TALK });
  }
  return before.replace(/./g, "") + inside;
}

/** Counts without splitting, so that too large a file is refused before it fills the memory. */
function checkLines(content: string): void {
  const lines = /\S.*/g;
  for (let count = 0; lines.test(content); count++) {
    if (count > IMPORT_LIMITS.fileLines + IMPORT_LIMITS.titleRows) throw new Refusal(TOO_LARGE);
  }
}

export function readSource({ name, content: given }: Source, rules: Rules): Reading {
  checkLines(given);
  const reading = new Reading(rules);
  const content = given.replace(/\r\n?/g, "\n");
  if (!content.trim()) return reading;
  if (rules.template !== undefined && !/\{[^{}]+\}/.test(rules.template)) {
    throw new Refusal('The template names no column or key. Write one in braces: "{Client} paid".');
  }
  const format = rules.format ?? formatOf({ name, content }, rules);
  if (!format) {
    const message = `import reads ${IMPORT_FORMATS.join(", ")} files, and the name does not say which this is`;
    reading.problem(1, message, "format");
  } else if (format === "txt" || format === "md") {
    // A daily note is named after its day.
    const stem = parse(name ?? "")
      .name.replaceAll("_", "-")
      .replace(DIARY, "");
    const dateAbove = leadingDate(stem.replace(/^(20\d\d)([01]\d)([0-3]\d)(?!\d)/, "$1-$2-$3"));
    readText(content, format === "md", { dateAbove }, reading);
  } else if (format === "csv") readTable(unfenced(content, reading), reading);
  else readJson(unfenced(content, reading), reading);
  readOpenings(reading);
  return reading;
}

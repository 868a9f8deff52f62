// Finds the memories in JSON, whatever lists and objects are around them.
import { parse as parsePath } from "node:path/posix";
import { FACT_KEYS, TITLE } from "../../../schema/import-words.js";
import { parseJson } from "../../../schema/json.js";
import { Refusal } from "../errors.js";
import { columnsOf, namesTexts, slotsIn } from "./columns.js";
import { isDate } from "./dates.js";
import { readText } from "./outline.js";
import type { Place, Reading } from "./reading.js";
import { rowOf } from "./records.js";

type Item = Record<string, unknown>;

const DEEPEST = 12;
/** In the memories.json of Claude's data export, these hold Markdown. */
const CLAUDE_KEYS = ["conversations_memory", "project_memories", "memory_files"];
/** Keys that say nothing of their texts: ids, and the parts of the official server's graph. */
const NO_HEADING = /^(\S*\d\S*|entities|relations)$/;

const isNested = (value: unknown): value is Item => typeof value === "object" && value !== null;
const valuesOf = (value: unknown): unknown[] => (isNested(value) ? Object.values(value) : []);
const firstLine = (content: string): string => /\S.*/.exec(content)?.[0].trim() ?? "";

function asText(value: unknown, depth = 0): string {
  if (!isNested(value)) return String((value as string | number | null) ?? "");
  const parts = depth < 2 ? Object.values(value).map((part) => asText(part, depth + 1)) : [];
  return parts.filter(Boolean).join(", ");
}

function parse(text: string): unknown {
  return /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
}

class Walker {
  /** The line in JSON Lines; in a document, how many items have been met. */
  line = 0;

  constructor(private readonly reading: Reading) {}

  visit(value: unknown, place: Place = {}, depth = 0): void {
    const { reading } = this;
    if (Array.isArray(value) && depth < DEEPEST) {
      return value.forEach((one) => this.visit(one, place, depth + 1));
    }
    const item = isNested(value) ? value : {};
    if (CLAUDE_KEYS.some((key) => key in item)) return this.readClaudes(item);
    const lists = Object.keys(item).filter((key) => this.holdsMemories(key, item[key], depth));
    // A document may have a "note" of its own beside its list.
    const isRecord = this.isRecord(item) && !lists.some(namesTexts);
    if (!isRecord && lists.length > 0) return this.open(item, lists, place, depth);
    const line = this.nextLine();
    if (typeof value === "string" && !reading.rules.template) {
      if (/[\p{L}\p{N}]/u.test(value)) reading.add({ line, text: value }, place);
    } else if ("relationType" in item) {
      const text = `${asText(item.from)} ${asText(item.relationType)} ${asText(item.to)}`;
      reading.add({ line, text, doubt: "a relation" });
    } else if (isRecord) {
      // Vector stores keep all but the text under `metadata`.
      const flat = { ...(isNested(item.metadata) && item.metadata), ...item };
      const values = Object.values(flat).map((one) => asText(one).trim());
      const columns = columnsOf(Object.keys(flat), [values]);
      reading.add(rowOf(columns, { line, values }, reading, true), place);
    } else {
      const keys = reading.quote(Object.keys(item).join(", "));
      const message = `not a memory (its keys: ${keys}): give it a "text", or every key of the template`;
      reading.problem(line, message, "template");
    }
  }

  private nextLine(): number {
    return this.reading.unit === "item" ? ++this.line : this.line;
  }

  private isRecord(item: Item): boolean {
    const [keys, { template }] = [Object.keys(item), this.reading.rules];
    if (template) return !slotsIn(keys, template).includes(-1);
    const hasText = keys.some((key) => namesTexts(key) && typeof item[key] === "string");
    return hasText || "relationType" in item;
  }

  /** Bare texts are memories only under a name that says so: they could be tags. */
  private holdsMemories(key: string, value: unknown, depth: number): boolean {
    if (!isNested(value) || depth >= DEEPEST) return false;
    if ((Array.isArray(value) && namesTexts(key)) || this.isRecord(value)) return true;
    return Object.keys(value).some((inner) => this.holdsMemories(inner, value[inner], depth + 1));
  }

  /** A name beside a list is carried like a heading, and so are keys that tell lists apart. */
  private open(item: Item, lists: string[], place: Place, depth: number): void {
    const { [lists.join()]: inner, ...around } = item;
    // What stands around a single record, such as its date, is that record's.
    if (isNested(inner) && this.isRecord(inner) && Object.keys(around).length > 0) {
      return this.visit({ ...around, ...inner }, place, depth + 1);
    }
    const names = Object.keys(item).filter((key) => FACT_KEYS.test(key) && !isNested(item[key]));
    const above = [...(place.under ?? []), ...names.map((key) => asText(item[key]).slice(0, 280))];
    this.nameOtherKeys(item, [...lists, ...names, "type"]);
    for (const key of lists) {
      const isHeading = lists.length > 1 && !namesTexts(key) && !NO_HEADING.test(key);
      const under = isHeading ? [...above, key] : above;
      const isEmpty = names.length > 0 && valuesOf(item[key]).length === 0;
      if (isEmpty) this.reading.leaveOut(this.nextLine(), "an empty list", under.join(": "));
      this.visit(item[key], { under, dateAbove: isDate(key) ? key : place.dateAbove }, depth + 1);
    }
  }

  private readClaudes(item: Item): void {
    const line = this.nextLine();
    this.nameOtherKeys(item, CLAUDE_KEYS);
    for (const text of [item.conversations_memory, ...valuesOf(item.project_memories)]) {
      readText(asText(text), true, { line }, this.reading);
    }
    for (const file of valuesOf(item.memory_files).filter(isNested)) {
      const under = [parsePath(asText(file.path)).name].filter((name) => !TITLE.test(name));
      const updated = asText(file.updated_at);
      const dateAbove = updated < this.reading.rules.today ? updated : undefined;
      const place = { line: this.nextLine(), under, dateAbove };
      readText(asText(file.content), true, place, this.reading);
    }
  }

  private nameOtherKeys(item: Item, used: string[]): void {
    const known = new Set(used);
    for (const key in item) if (!known.has(key)) this.reading.leaveOutName(this.line || 1, key);
  }
}

export function isJson(content: string): boolean {
  return /^\s*(\[\s*)?[{"]/.test(content) && !!(parse(firstLine(content)) ?? parse(content));
}

/** One JSON document, or one on each line. */
export function readJson(content: string, reading: Reading): void {
  const walker = new Walker(reading);
  const document = parse(content);
  if (document) {
    reading.unit = "item";
    return walker.visit(document);
  }
  const advice = "check its commas, quotation marks and brackets";
  if (!/^\{.*\},?$/.test(firstLine(content)))
    throw new Refusal(`The file is not valid JSON: ${advice}.`);
  for (const text of content.split("\n")) {
    const [line, value] = [++walker.line, parse(text)];
    if (value) walker.visit(value);
    else if (text.trim()) reading.problem(line, `not a JSON object: ${advice}`);
  }
}

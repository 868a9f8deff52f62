import { MEBIBYTE } from "../../../../schema/limits.js";
import {
  claudeMemories,
  EXPORT_COLUMNS,
  graphEntity,
  graphRelation,
  TRANSFER_LIMITS,
} from "../../../../schema/transfer.js";
import { Refusal } from "../../errors.js";
import { readText } from "./read-text.js";
import type { Reading } from "./reading.js";
import { addRecord, type Columns, hasText, locate, unusedNames, withDate } from "./record.js";

type Item = Record<string, unknown>;

const CLAUDE_KEYS = Object.keys(claudeMemories.shape);

function isNested(value: unknown): value is Item {
  return typeof value === "object" && value !== null;
}

function parse(text: string): Item | undefined {
  if (text.length > TRANSFER_LIMITS.recordBytes) return undefined;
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

function asText(value: unknown): string {
  if (typeof value === "string") return value;
  if (!isNested(value)) return value === null ? "" : JSON.stringify(value);
  return Object.values(value)
    .filter((part) => !isNested(part))
    .map(asText)
    .join(", ");
}

/** Finds the memories in a JSON value, whatever lists and objects are around them. */
class Walker {
  /** The line in JSON Lines; in a document, how many items have been met. */
  line = 0;
  private last?: { keys: string; columns: Columns };

  constructor(private readonly reading: Reading) {}

  visit(value: unknown, depth = 0): void {
    const read = this.readerOf(value);
    const parts = read ? [] : this.partsOf(value, depth);
    if (isNested(value) && !read && (parts.length > 0 || Array.isArray(value))) {
      const taken = new Set(parts.map(([key]) => key));
      const others = Object.keys(value).filter((key) => !taken.has(key));
      this.reading.leaveOutNames(Math.max(this.line, 1), "keys", others);
      for (const [, part] of parts) this.visit(part, depth + 1);
      return;
    }
    if (this.reading.unit === "item") this.line++;
    if (read) read();
    else this.reportStranger(value);
    this.reading.checkRoom();
  }

  private readerOf(value: unknown): (() => void) | undefined {
    if (typeof value === "string" && !this.reading.rules.template) {
      return () => this.reading.add({ line: this.line, id: "", date: "", text: value });
    }
    if (!isNested(value) || Array.isArray(value)) return undefined;
    const columns = this.columnsOf(value);
    const isRecord = hasText(columns) && !isNested(Object.values(value)[columns.text]);
    if ("observations" in value && graphEntity.safeParse(value).success)
      return () => this.readEntity(value);
    if (isRecord) return () => this.readRecord(value, columns);
    if (CLAUDE_KEYS.some((key) => key in value) && claudeMemories.safeParse(value).success)
      return () => this.readClaude(value);
    const relation = "from" in value && graphRelation.safeParse(value).data;
    if (!relation) return undefined;
    const { from, relationType, to } = relation;
    return () => this.reading.leaveOut(this.line, "a relation", `${from} ${relationType} ${to}`);
  }

  /** Bare texts are memories only under a name that says so: they could be tags. */
  private partsOf(value: unknown, depth: number): [string, unknown][] {
    if (!isNested(value) || depth > TRANSFER_LIMITS.nesting) return [];
    if (Array.isArray(value)) return Object.entries(value);
    return Object.entries(value).filter(
      ([key, part]) =>
        (Array.isArray(part) && hasText(locate([key.replace(/^(fact|observation)s$/i, "$1")]))) ||
        this.holdsRecords(part, depth + 1),
    );
  }

  private holdsRecords(value: unknown, depth: number): boolean {
    if (!isNested(value) || depth > TRANSFER_LIMITS.nesting) return false;
    if (Array.isArray(value)) return value.some((item) => this.holdsRecords(item, depth + 1));
    return !!this.readerOf(value) || this.partsOf(value, depth).length > 0;
  }

  /** Neighbours nearly always have the same keys. */
  private columnsOf(item: Item): Columns {
    const keys = Object.keys(item);
    if (this.last?.keys !== keys.join()) {
      this.last = { keys: keys.join(), columns: locate(keys, this.reading.rules.template) };
    }
    return this.last.columns;
  }

  private readRecord(item: Item, named: Columns): void {
    const [keys, values] = [Object.keys(item), Object.values(item)];
    const columns = withDate(
      named,
      values.map((value) => (typeof value === "string" ? value : "")),
    );
    this.reading.leaveOutNames(this.line, "keys", unusedNames(keys, columns));
    const isExported = keys.join() === EXPORT_COLUMNS.join();
    addRecord(values.map(asText), columns, { line: this.line, isExported }, this.reading);
  }

  private readEntity(item: Item): void {
    const { line, reading } = this;
    const { name, observations } = graphEntity.parse(item);
    this.leaveOutKeys(item, ["type", ...Object.keys(graphEntity.shape)]);
    const texts = observations.filter((text) => text.trim());
    if (texts.length === 0) reading.leaveOut(line, "an entity with no observation", name);
    for (const text of texts) reading.add({ line, id: "", date: "", subject: name, text });
  }

  private readClaude(item: Item): void {
    const { conversations_memory: general, project_memories: projects } =
      claudeMemories.parse(item);
    this.leaveOutKeys(item, CLAUDE_KEYS);
    for (const text of [general ?? "", ...Object.values(projects ?? {})]) {
      readText(text, this.reading, { isWrapped: true, line: this.line });
    }
  }

  private leaveOutKeys(item: Item, used: string[]): void {
    const others = Object.keys(item).filter((key) => !used.includes(key));
    this.reading.leaveOutNames(this.line, "keys", others);
  }

  private reportStranger(value: unknown): void {
    const { reading } = this;
    const keys = isNested(value) ? Object.keys(value).slice(0, TRANSFER_LIMITS.titleRows) : [];
    const named =
      keys.length > 0 ? ` (its keys: ${keys.map((key) => reading.showStart(key)).join(", ")})` : "";
    if (reading.rules.template)
      reading.problem(this.line, `lacks a key that the template names${named}`);
    else
      reading.problem(
        this.line,
        `not a memory${named}: write it as {"date":"2026-04-05","text":"..."}`,
        "template",
      );
  }
}

/** One JSON document, or one on each line. */
export function readJson(content: string, reading: Reading): void {
  const walker = new Walker(reading);
  const first = parse(firstLine(content));
  const isDocument = /^\s*(\[|\{\s*\n)/.test(content) || !first;
  const document = isDocument ? parse(content) : undefined;
  if (document) {
    reading.unit = "item";
    return walker.visit(document);
  }
  if (!first && /^\s*(\[|\{\s*\n)/.test(content)) {
    throw new Refusal(
      `The file is not valid JSON, or is one document of more than ${TRANSFER_LIMITS.recordBytes / MEBIBYTE} MiB. Check its commas, quotation marks and brackets, or save it as JSON Lines: one whole object on each line.`,
    );
  }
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
    reading.checkRoom();
  }
}

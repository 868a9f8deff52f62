import { EXPORT_COLUMNS } from "../../../schema/export.js";
import {
  claudeMemories,
  graphEntity,
  graphRelation,
  IMPORT_LIMITS,
} from "../../../schema/import.js";
import { takeDates } from "./line-dates.js";
import { readText } from "./read-text.js";
import type { Reading } from "./reading.js";
import { addRecord, type Columns, hasText, locate, unusedNames, withDate } from "./record.js";

type Item = Record<string, unknown>;

const CLAUDE_KEYS = Object.keys(claudeMemories.shape);

export function isNested(value: unknown): value is Item {
  return typeof value === "object" && value !== null;
}

function asText(value: unknown): string {
  if (typeof value === "string") return value;
  if (!isNested(value)) return value === null ? "" : JSON.stringify(value);
  return Object.values(value)
    .filter((part) => !isNested(part))
    .map(asText)
    .join(", ");
}

function namesTexts(key: string): boolean {
  return [key, key.replace(/s$/i, "")].some((name) => hasText(locate([name])));
}

function hasMemories(value: unknown): boolean {
  const isList = ([key, inner]: [string, unknown]): boolean =>
    namesTexts(key) && Array.isArray(inner) && inner.some(isNested);
  return isNested(value) && Object.entries(value).some(isList);
}

/** Finds the memories in a JSON value, whatever lists and objects are around them. */
export class JsonWalker {
  /** The line in JSON Lines; in a document, how many items have been met. */
  line = 0;
  private last?: { keys: string; columns: Columns };

  constructor(private readonly reading: Reading) {}

  visit(value: unknown, depth = 0): void {
    if (Array.isArray(value) && depth <= IMPORT_LIMITS.nesting) {
      for (const item of value) this.visit(item, depth + 1);
      return;
    }
    const read = this.readerOf(value);
    // A whole document may have a "note" of its own beside its list.
    const isWrapper = this.reading.unit === "item" && depth === 0 && hasMemories(value);
    const keys = read && !isWrapper ? [] : this.keysToOpen(value, depth);
    if (isNested(value) && keys.length > 0) {
      this.leaveOutKeys(value, keys);
      for (const key of keys) this.visit(value[key], depth + 1);
      return;
    }
    if (this.reading.unit === "item") this.line++;
    if (read) read();
    else this.reportStranger(value);
  }

  private readerOf(value: unknown): (() => void) | undefined {
    if (typeof value === "string" && !this.reading.rules.template)
      return () => this.readString(value);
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
  private keysToOpen(value: unknown, depth: number): string[] {
    if (!isNested(value) || depth > IMPORT_LIMITS.nesting) return [];
    return Object.keys(value).filter(
      (key) =>
        (Array.isArray(value[key]) && namesTexts(key)) || this.holdsRecords(value[key], depth + 1),
    );
  }

  private holdsRecords(value: unknown, depth: number): boolean {
    if (!isNested(value) || depth > IMPORT_LIMITS.nesting) return false;
    if (Array.isArray(value)) return value.some((item) => this.holdsRecords(item, depth + 1));
    return !!this.readerOf(value) || this.keysToOpen(value, depth).length > 0;
  }

  /** Neighbours nearly always have the same keys. */
  private columnsOf(item: Item): Columns {
    const keys = Object.keys(item);
    if (this.last?.keys !== keys.join()) {
      this.last = { keys: keys.join(), columns: locate(keys, this.reading.rules.template) };
    }
    return this.last.columns;
  }

  private readString(text: string): void {
    const row = { line: this.line, id: "", date: "", text };
    takeDates([row], this.reading);
    this.reading.add(row);
  }

  private readRecord(item: Item, named: Columns): void {
    const [keys, values] = [Object.keys(item), Object.values(item)];
    const flat = values.map((value) => (isNested(value) ? "" : asText(value)));
    const columns = { ...withDate(named, keys, flat) };
    // Vector stores keep all but the text there.
    if (columns.date < 0 && isNested(item.metadata)) {
      const date = Object.values(item.metadata)[locate(Object.keys(item.metadata)).date];
      if (date) columns.date = values.push(date) - 1;
    }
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
    const taken = new Set(used);
    const others = Object.keys(item).filter((key) => !taken.has(key));
    this.reading.leaveOutNames(Math.max(this.line, 1), "keys", others);
  }

  private reportStranger(value: unknown): void {
    const { line, reading } = this;
    const keys = reading.showNames(isNested(value) ? Object.keys(value) : []);
    const named = keys && ` (its keys: ${keys})`;
    if (reading.rules.template) {
      return reading.problem(line, `lacks a key that the template names${named}`);
    }
    const message = `not a memory${named}: write it as {"date":"2026-04-05","text":"..."}`;
    reading.problem(line, message, "template");
  }
}

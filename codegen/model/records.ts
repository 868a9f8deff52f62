import { z } from "zod";
import { maxBytesOf, type RecordDefinition } from "../../schema/define.js";
import { ensure, ensureUnique } from "./checks.js";

export interface FieldModel {
  name: string;
  type: "number" | "string";
  pattern: string;
  maxBytes: number;
}

export interface RecordModel extends RecordDefinition {
  /** The layout in order: fixed text and fields. */
  parts: (string | FieldModel)[];
  columns: FieldModel[];
}

export function modelRecords(records: RecordDefinition[]): RecordModel[] {
  ensureUnique(
    "record",
    records.map((record) => record.name),
  );
  return records.map(modelRecord);
}

function modelRecord(record: RecordDefinition): RecordModel {
  const shape = record.fields.shape as z.ZodRawShape;
  const parts = record.layout
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 ? modelField(part, shape[part]) : part));
  const columns = parts.filter((part) => typeof part !== "string");
  ensure(
    String(columns.map((field) => field.name)) === String(Object.keys(shape)),
    `The ${record.name} layout must name each of its fields once, in order.`,
  );
  const longest = parts.reduce(
    (sum, part) => sum + (typeof part === "string" ? Buffer.byteLength(part) : part.maxBytes),
    "\n".length,
  );
  ensure(
    longest <= record.width,
    `A ${record.name} record can take ${longest} bytes, which overflows its width of ${record.width}.`,
  );
  for (const { value, line } of record.samples) {
    ensure(record.fields.safeParse(value).success, `The sample "${line}" contradicts its schema.`);
  }
  return { ...record, parts, columns };
}

function modelField(name: string, schema: z.ZodTypeAny | undefined): FieldModel {
  if (schema instanceof z.ZodNumber && schema.isInt && schema.maxValue !== null) {
    const maxBytes = String(schema.maxValue).length;
    return { name, type: "number", pattern: "0|[1-9]\\d*", maxBytes };
  }
  ensure(schema instanceof z.ZodString, `The field ${name} must be a bounded integer or a string.`);
  const regex = schema._def.checks.find((check) => check.kind === "regex")?.regex;
  const maxBytes = maxBytesOf(schema._def);
  ensure(regex && maxBytes, `The field ${name} needs a pattern and a byte limit.`);
  return { name, type: "string", pattern: regex.source.replace(/^\^|\$$/g, ""), maxBytes };
}

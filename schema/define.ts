import { z } from "zod";

export const READS = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
export const ADDS = { ...READS, readOnlyHint: false };
export const DESTROYS = { ...ADDS, destructiveHint: true };

export interface ToolDefinition<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  title: string;
  /** `{owner}` stands for APOCRYPHA_OWNER. */
  description: string;
  annotations: typeof READS;
  input: z.ZodObject<Shape, "strict">;
  /** Arguments that the command line also takes without a flag, in order. */
  positional: string[];
  /** It works on the whole tree or log, so a client that is limited to some topics lacks it. */
  needsAllTopics?: true;
  /** Of these optional arguments, a call needs one. */
  needsOneOf?: string[];
  /** Clients that hide tools until a model searches for them are asked to show this one at once. */
  loadsFirst?: true;
  /** Contract tests send these to the 130 settled memories of test/fixtures/optmem-store. */
  examples: {
    /** `replies` are hand-typed parts of the reply, in order. */
    good: { given: object; replies: string[] }[];
    bad: { given: object; cause: string }[];
  };
}

export function defineTool<Shape extends z.ZodRawShape>(
  tool: Omit<ToolDefinition<Shape>, "input"> & { input: Shape },
): ToolDefinition<Shape> {
  return { ...tool, input: z.object(tool.input).strict() };
}

/** Models send `null`, `""` or, for a count that starts at 1, 0 when they mean to leave it out. */
function isBlank(schema: z.ZodTypeAny, value: unknown): boolean {
  if (value !== 0 && value !== "0") return value === null || value === "";
  return !schema.safeParse(0).success && schema.safeParse(1).success;
}

export function withoutBlanks(shape: z.ZodRawShape, given: object): object {
  const kept = Object.entries(given).filter(
    ([name, value]) => !(Object.hasOwn(shape, name) && isBlank(shape[name] as z.ZodTypeAny, value)),
  );
  return Object.fromEntries(kept);
}

export function parseArguments<Input extends z.AnyZodObject>(
  input: Input,
  given: object,
): z.SafeParseReturnType<unknown, z.output<Input>> {
  return input.safeParse(withoutBlanks(input.shape as z.ZodRawShape, given));
}

export interface RecordDefinition {
  name: string;
  description: string;
  /** Bytes, with the closing newline. */
  width: number;
  /** The line before padding; `{name}` stands for a field. */
  layout: string;
  fields: z.AnyZodObject;
  /** Hand-typed lines, and the values that they hold. */
  samples: { line: string; value: object }[];
}

export interface MarkerDefinition {
  name: string;
  /** `[name]`, `[name #1 #2]`, `[name 2026-03-04]`, or words that match a regular expression. */
  holds: "flag" | "ids" | "day" | { pattern: string };
  description: string;
  /** Hand-typed markers, and the values that they hold. */
  samples: { text: string; value: boolean | number[] | string }[];
  /** Texts that must stay words. */
  lookalikes: string[];
}

export interface SettingDefinition<Value = unknown> {
  description: string;
  /** What applies when it is unset, in words, if the schema's default does not say it. */
  fallback?: string;
  schema: z.ZodType<Value, z.ZodTypeDef, unknown>;
  /** Finishes the sentence "NAME must be ...". */
  mustBe: string;
  /** For the example environment file, which otherwise shows the default. */
  example?: string;
  /** That file shows a setting as a comment, unless a server needs it set or cannot set it there. */
  inEnvFile?: "set" | "absent";
}

/** Zod's `.max` counts UTF-16 units and refinements are opaque, so byte limits ride on the def. */
export function withMaxBytes<Schema extends z.ZodTypeAny>(
  schema: Schema,
  maxBytes: number,
): Schema {
  Object.assign(schema._def as z.ZodTypeDef, { maxBytes });
  return schema;
}

export function maxBytesOf(def: z.ZodTypeDef): number | undefined {
  return (def as { maxBytes?: number }).maxBytes;
}

/** A file of ours beside the log. None is needed to read the log. */
export interface SideFileDefinition {
  /** Within MEMORY_DIR. A folder's name ends in a slash. */
  name: string;
  /** The format version that is written. */
  version: number;
  inBackups: "always" | "withSecrets" | "never";
  holds: string;
  ifLost: string;
}

export interface JsonFileDefinition<Value> extends SideFileDefinition {
  /** Reads the present version. */
  schema: z.ZodType<Value, z.ZodTypeDef, unknown>;
  /** By version: reads what an earlier release wrote, and gives the present shape. */
  migrations?: Record<number, z.ZodType<Value, z.ZodTypeDef, unknown>>;
  /** What the owner must do about damage. Without it, a damaged file counts as absent. */
  remedy?: string;
}

export function defineJsonFile<Value>(file: JsonFileDefinition<Value>): JsonFileDefinition<Value> {
  return file;
}

import { zodToJsonSchema } from "zod-to-json-schema";
import { maxBytesOf, parseArguments, type ToolDefinition } from "../../schema/define.js";
import { LIMITS } from "../../schema/limits.js";
import { ensure, ensureUnique } from "./checks.js";

export interface JsonSchema {
  type?: string;
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
}

export interface ToolModel extends ToolDefinition {
  key: string;
  inputSchema: JsonSchema;
  /** What `tools/list` shows. */
  advertised: object;
}

export function modelTools(tools: Record<string, ToolDefinition>): ToolModel[] {
  const models = Object.entries(tools).map(([key, tool]) => modelTool(key, tool));
  ensureUnique(
    "tool",
    models.map((tool) => tool.name),
  );
  const bytes = Buffer.byteLength(JSON.stringify(models.map((tool) => tool.advertised)));
  ensure(bytes < LIMITS.toolListBytes, `The tool list is ${bytes} bytes: shorten descriptions.`);
  return models;
}

function modelTool(key: string, tool: ToolDefinition): ToolModel {
  const { name, title, description, annotations, input, examples } = tool;
  ensure(/^[\w.-]{1,128}$/.test(name), `${name} is not a valid tool name.`);
  ensure(title && description, `${name} needs a title and a description.`);
  ensure(description.length < LIMITS.descriptionCharacters, `${name}'s description is too long.`);
  ensure(examples.good.length && examples.bad.length, `${name} needs good and bad examples.`);
  for (const { given, replies } of examples.good) {
    const example = `${name}'s example ${JSON.stringify(given)}`;
    ensure(parseArguments(input, given).success, `${example} contradicts its schema.`);
    ensure(replies.length > 0, `${example} needs an expected reply.`);
  }
  const inputSchema = toJsonSchema(tool);
  for (const argument of Object.keys(input.shape)) {
    const schema = inputSchema.properties?.[argument];
    ensure(isExpressed(schema), `${name}'s ${argument} cannot be expressed in JSON Schema.`);
  }
  const meta = tool.loadsFirst && { _meta: { "anthropic/alwaysLoad": true } };
  const advertised = { name, title, description, inputSchema, annotations, ...meta };
  return { ...tool, key, inputSchema, advertised };
}

function toJsonSchema({ input }: ToolDefinition): JsonSchema {
  const { $schema: _dialect, ...schema } = zodToJsonSchema(input, {
    $refStrategy: "none",
    postProcess(json, def, { currentPath }) {
      // An item's fields are the tool's own arguments again, and the tool list has to stay short.
      if (currentPath.includes("items")) delete json?.description;
      // JSON Schema counts characters, so this is only an upper bound on what the bytes allow.
      return maxBytesOf(def) ? { ...json, maxLength: maxBytesOf(def) } : json;
    },
  });
  return schema as JsonSchema;
}

function isExpressed(schema: JsonSchema | undefined): boolean {
  if (schema?.type === "array") return isExpressed(schema.items);
  if (schema?.type === "object") return Object.values(schema.properties ?? {}).every(isExpressed);
  return typeof schema?.type === "string";
}

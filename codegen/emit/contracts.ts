import { z } from "zod";
import { maxBytesOf } from "../../schema/define.js";
import type { RecordModel } from "../model/records.js";
import type { JsonSchema, ToolModel } from "../model/tools.js";
import { type Files, importLine, literal, sourceFile } from "../print.js";

/** `cause` is a part of the refusal. A case without one must succeed. */
interface ToolCase {
  name: string;
  given: object;
  cause?: string;
  replies?: string[];
}

export function emitContracts(tools: ToolModel[], records: RecordModel[]): Files {
  return {
    "test/generated/tools.test.ts": sourceFile(
      "schema/tools.ts",
      importLine(["toolContracts"], "../support/tool-contracts.js"),
      "",
      "toolContracts({",
      ...tools.map((tool) => `${tool.name}: ${literal(toolCases(tool))},`),
      "});",
    ),
    "test/generated/records.test.ts": sourceFile(
      "schema/records.ts",
      importLine(
        records.map(({ name }) => `${name}Codec`),
        "../../src/generated/records.js",
      ),
      importLine(["recordContract"], "../support/record-contract.js"),
      ...records.map(
        ({ name, width, samples }) =>
          `\nrecordContract(${name}Codec, ${literal({ name, width, samples })});`,
      ),
    ),
  };
}

/** Examples go through real clients. Boundary cases are many, and need only `callTool`. */
function toolCases(tool: ToolModel): { examples: ToolCase[]; boundaries: ToolCase[] } {
  const { good, bad } = tool.examples;
  const base = good[0]?.given ?? {};
  const examples = [
    ...good.map((example, index) => ({ name: `good example ${index + 1}`, ...example })),
    ...bad.map((example, index) => ({ name: `bad example ${index + 1}`, ...example })),
  ];
  const boundaries = [
    {
      name: "an unknown argument",
      given: { ...base, colour: "red" },
      cause: 'Unknown argument "colour"',
    },
    ...Object.entries(tool.inputSchema.properties ?? {}).flatMap(([argument, schema]) =>
      argumentValues(tool, argument, schema).map(([name, value, cause]) => ({
        name: `${argument} ${name}`,
        given: { ...base, [argument]: value },
        cause,
      })),
    ),
  ];
  return { examples, boundaries };
}

type Value = [name: string, value: unknown, cause?: string];

function argumentValues(tool: ToolModel, argument: string, schema: JsonSchema): Value[] {
  const { minimum, maximum, maxLength } = schema;
  const values: Value[] = [];
  const outOfRange = `"${argument}" must be a whole number`;
  if (tool.inputSchema.required?.includes(argument))
    values.push(["missing", undefined, `"${argument}" is required`]);
  else if (!(argument in (tool.examples.good[0]?.given ?? {}))) values.push(["null", null]);
  if (schema.items?.type !== "object")
    values.push([
      "of the wrong type",
      { wrong: 1 },
      `"${argument}${schema.items ? ".0" : ""}" must be`,
    ]);
  if (minimum !== undefined) {
    values.push(["at its minimum", minimum], ["0, for unset", 0], ["negative", -1, outOfRange]);
  }
  if (maximum !== undefined) {
    values.push(["at its maximum", maximum], ["past its maximum", maximum + 1, outOfRange]);
  }
  if (maxLength === undefined) return values;
  const fills = { ASCII: "a".repeat(maxLength), ...multibyteFill(tool, argument) };
  const tooLong =
    "multibyte" in fills
      ? `"${argument}" is ${maxLength + 1} bytes`
      : `"${argument}" must be at most ${maxLength}`;
  for (const [kind, text] of Object.entries(fills)) {
    values.push([`at its limit, ${kind}`, text], [`past its limit, ${kind}`, `${text}a`, tooLong]);
  }
  return values;
}

function multibyteFill(tool: ToolModel, argument: string): { multibyte?: string } {
  const field = tool.input.shape[argument];
  const def = (field instanceof z.ZodOptional ? (field.unwrap() as z.ZodTypeAny) : field)
    ?._def as z.ZodTypeDef;
  const bytes = maxBytesOf(def);
  return bytes ? { multibyte: "한".repeat(Math.floor(bytes / 3)) + "a".repeat(bytes % 3) } : {};
}

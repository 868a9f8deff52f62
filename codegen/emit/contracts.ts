import { z } from "zod";
import { maxBytesOf } from "../../schema/define.js";
import type { RecordModel } from "../model/records.js";
import type { JsonSchema, ToolModel } from "../model/tools.js";
import { type Files, importLine, literal, sourceFile } from "../print.js";

/** `refusal` is the argument that the refusal must name; a case without one must succeed. */
interface ToolCase {
  name: string;
  given: object;
  refusal?: string;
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

/** Examples go through real clients. Boundary cases are many, and need only the toolbox. */
function toolCases(tool: ToolModel): { examples: ToolCase[]; boundaries: ToolCase[] } {
  const { good, bad } = tool.examples;
  const base = good[0]?.given ?? {};
  const examples = [
    ...good.map((example, index) => ({ name: `good example ${index + 1}`, ...example })),
    ...bad.map((given, index) => ({ name: `bad example ${index + 1}`, given, refusal: "" })),
  ];
  const boundaries = [
    { name: "an unknown argument", given: { ...base, colour: "red" }, refusal: "colour" },
    ...Object.entries(tool.inputSchema.properties ?? {}).flatMap(([argument, schema]) =>
      argumentValues(tool, argument, schema).map(([name, value, isRefused]) => ({
        name: `${argument} ${name}`,
        given: { ...base, [argument]: value },
        ...(isRefused && { refusal: argument }),
      })),
    ),
  ];
  return { examples, boundaries };
}

type Value = [name: string, value: unknown, isRefused: boolean];

function argumentValues(tool: ToolModel, argument: string, schema: JsonSchema): Value[] {
  const { minimum, maximum, maxLength } = schema;
  const values: Value[] = [];
  if (tool.inputSchema.required?.includes(argument)) values.push(["missing", undefined, true]);
  else if (!(argument in (tool.examples.good[0]?.given ?? {}))) values.push(["null", null, false]);
  if (schema.items?.type !== "object") values.push(["of the wrong type", { wrong: 1 }, true]);
  if (minimum !== undefined) {
    values.push(["at its minimum", minimum, false], ["below its minimum", minimum - 1, true]);
  }
  if (maximum !== undefined) {
    values.push(["at its maximum", maximum, false], ["past its maximum", maximum + 1, true]);
  }
  if (maxLength === undefined) return values;
  const fills = { ASCII: "a".repeat(maxLength), ...multibyteFill(tool, argument) };
  for (const [kind, text] of Object.entries(fills)) {
    values.push(
      [`at its limit, ${kind}`, text, false],
      [`past its limit, ${kind}`, `${text}a`, true],
    );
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

import type { ToolModel } from "../model/tools.js";
import { type Files, importLine, literal, pascalCase, sourceFile } from "../print.js";

export function emitTools(tools: ToolModel[]): Files {
  const inputType = (tool: ToolModel): string => `${pascalCase(tool.key)}Input`;
  return {
    "src/generated/tools.ts": sourceFile(
      "schema/tools.ts",
      'import type { z } from "zod";',
      importLine(["tools"], "../../schema/tools.js"),
      'import type { RegisterTool, ToolHandler } from "../runtime/wire.js";',
      "",
      ...tools.map(
        (tool) => `export type ${inputType(tool)} = z.output<typeof tools.${tool.key}.input>;`,
      ),
      "",
      "export interface ToolHandlers<Context> {",
      ...tools.map((tool) => `${tool.key}: ToolHandler<${inputType(tool)}, Context>;`),
      "}",
      "",
      "export function registerTools<Context>(register: RegisterTool<Context>, handlers: ToolHandlers<Context>): void {",
      ...tools.map(
        ({ key, advertised }) =>
          `register({ input: tools.${key}.input, handle: handlers.${key}, advertised: ${literal(advertised)} });`,
      ),
      "}",
    ),
  };
}

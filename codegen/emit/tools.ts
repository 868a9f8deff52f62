import type { ToolModel } from "../model/tools.js";
import { type Files, literal, sourceFile } from "../print.js";

export function emitTools(tools: ToolModel[]): Files {
  return {
    "src/generated/tools.ts": sourceFile(
      "schema/tools.ts",
      'import type { Tool } from "@modelcontextprotocol/server";',
      'import type { ToolKey } from "../../schema/tools.js";',
      "",
      "/** By the name that a client calls: the declaration's key, and what `tools/list` shows. */",
      "export const registeredTools = new Map<string, { key: ToolKey; advertised: Tool }>([",
      ...tools.map(({ name, key, advertised }) => `${literal([name, { key, advertised }])},`),
      "]);",
    ),
  };
}

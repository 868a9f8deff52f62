import { docsCalls } from "../../schema/docs-calls.js";
import { ensure } from "../model/checks.js";
import { type Files, importLine, literal, sourceFile } from "../print.js";

export function emitDocsContracts(): Files {
  const calls = Object.entries(docsCalls).map(([name, { request }]) => {
    const isValid = request?.schema.safeParse(request.example).success ?? true;
    ensure(isValid, `The example ${name} request fails its schema.`);
    return `callContract(${literal(name)});`;
  });
  return {
    "test/generated/docs.test.ts": sourceFile(
      "schema/docs-calls.ts",
      importLine(["callContract"], "../support/docs-contracts.js"),
      `\n${calls.join("\n")}`,
    ),
  };
}

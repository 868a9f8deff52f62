import { type DocsShape, docsCalls } from "../../schema/docs-calls.js";
import { ensure } from "../model/checks.js";
import { type Files, importLine, literal, sourceFile } from "../print.js";

/** The dotted path of every string and number in an example. */
function leavesOf(value: unknown, path: string[] = []): string[] {
  if (typeof value !== "object" || value === null) return [path.join(".")];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

function printShape(name: string, part: string, shape: DocsShape): string {
  const { schema, example, optional = [] } = shape;
  ensure(schema.safeParse(example).success, `The example ${name} ${part} fails its schema.`);
  const fields = leavesOf(example).map((path) => [
    path,
    optional.includes(path.split(".").at(-1) ?? "") ? "optional" : "required",
  ]);
  return `\nshapeContract(${literal(name)}, ${literal(part)}, ${literal(Object.fromEntries(fields))});`;
}

export function emitDocsContracts(): Files {
  return {
    "test/generated/docs.test.ts": sourceFile(
      "schema/docs-calls.ts",
      importLine(["callContract", "shapeContract"], "../support/docs-contracts.js"),
      ...Object.entries(docsCalls).flatMap(([name, { request, reply }]) => [
        `\ncallContract(${literal(name)});`,
        ...(request ? [printShape(name, "request", request)] : []),
        printShape(name, "reply", reply),
      ]),
    ),
  };
}

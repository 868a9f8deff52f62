import type { RecordModel } from "../model/records.js";
import { type Files, importLine, pascalCase, sourceFile } from "../print.js";

export function emitRecords(records: RecordModel[]): Files {
  return {
    "src/generated/records.ts": sourceFile(
      "schema/records.ts",
      "/* oxlint-disable no-control-regex */",
      importLine(["RecordCodec"], "../runtime/wire.js"),
      ...records.flatMap(printRecord),
    ),
  };
}

function printRecord({ name, description, width, parts, columns }: RecordModel): string[] {
  const type = `${pascalCase(name)}Record`;
  const template = parts.map((part) => (typeof part === "string" ? part : `\${${part.name}}`));
  const pattern = parts.map((part) =>
    typeof part === "string" ? part.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&") : `(${part.pattern})`,
  );
  const names = columns.map((field) => field.name);
  const values = columns.map(({ name, type }) =>
    type === "number" ? `${name}: Number(${name})` : name,
  );
  return [
    "",
    `/** ${description} */`,
    `export interface ${type} {`,
    ...columns.map((field) => `${field.name}: ${field.type};`),
    "}",
    "",
    `export const ${name}Codec = new RecordCodec<${type}>(`,
    `${width},`,
    `({ ${names.join(", ")} }) => \`${template.join("")}\`,`,
    `/^${pattern.join("")}$/,`,
    `([, ${names.map((field) => `${field} = ""`).join(", ")}]) => ({ ${values.join(", ")} }),`,
    ");",
  ];
}

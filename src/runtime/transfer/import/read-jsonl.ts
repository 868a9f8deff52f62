import { graphRow, memoryRow } from "../../../../schema/transfer.js";
import { Refusal } from "../../errors.js";
import { readDate } from "./date-spellings.js";
import { checkRowCount, type Findings, filledLines, locateFields, type RawRow } from "./rows.js";

function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function readMemory(object: object, line: number, findings: Findings): RawRow[] {
  const values: unknown[] = Object.values(object);
  const at = locateFields(Object.keys(object));
  const isDate = (value: unknown, index: number): boolean =>
    index !== at.text && index !== at.id && typeof value === "string" && !!readDate(value);
  const { data } = memoryRow.safeParse({
    id: values[at.id],
    date: at.date < 0 ? values.find(isDate) : values[at.date],
    text: values[at.text],
  });
  if (data) {
    return [{ line, id: data.id?.trim() ?? "", date: data.date?.trim() ?? "", text: data.text }];
  }
  findings.problem(line, 'not a memory: write it as {"date":"2026-04-05","text":"..."}');
  return [];
}

function readObject(object: object, line: number, findings: Findings): RawRow[] {
  const node = "type" in object ? graphRow.safeParse(object).data : undefined;
  if (!node) return readMemory(object, line, findings);
  if (node.type === "relation" || node.observations.length === 0) {
    findings.warn(line, `${node.type} left out: only observations become memories`);
    return [];
  }
  return node.observations
    .filter((observation) => observation.trim())
    .map((observation) => ({ line, id: "", date: "", text: `${node.name}: ${observation}` }));
}

export function readJsonl(content: string, findings: Findings): RawRow[] {
  if (/^\s*(\[|\{ *\n)/.test(content)) {
    throw new Refusal(
      "The file is a JSON array or indented JSON. Import needs JSON Lines: one whole object on each line, with no commas between them.",
    );
  }
  const rows: RawRow[] = [];
  for (const { line, text } of filledLines(content)) {
    const object = parseObject(text);
    if (!object) findings.problem(line, "not a JSON object: check its quotation marks and braces");
    else for (const row of readObject(object, line, findings)) checkRowCount(rows.push(row));
  }
  return rows;
}

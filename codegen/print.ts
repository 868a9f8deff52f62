/** Path from the project's root, to text. */
export type Files = Record<string, string>;

export function banner(source: string): string {
  return `Generated from ${source} by \`npm run generate\`. Do not edit.`;
}

export function sourceFile(source: string, ...lines: string[]): string {
  return [`// ${banner(source)}`, ...lines, ""].join("\n");
}

export function markdownFile(source: string, ...paragraphs: string[]): string {
  return `${[`<!-- ${banner(source)} -->`, ...paragraphs].join("\n\n")}\n`;
}

export function importLine(names: string[], path: string): string {
  return `import { ${names.join(", ")} } from ${literal(path)};`;
}

export function literal(value: unknown): string {
  return JSON.stringify(value);
}

export function pascalCase(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replace(/[|<]/g, "\\$&")).join(" | ")} |`)
    .join("\n");
}

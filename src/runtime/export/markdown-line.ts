// A memory's line in a Markdown export, written and read back.
/** What starts markup within a line, in CommonMark and on GitHub, bare links included. */
const MARKUP = /[\\`*_[\]<>&~|$@]|:(?=\S)|(?<=www)\./gi;
const ITEM = /^\*\*#(\d+)\*\* (\d{4}-\d\d-\d\d) (.+?)(?: \*\([a-z\d #]+\)\*)?$/s;

interface Fields {
  id: number | string;
  date: string;
  text: string;
}

export function markdownLine({ id, date, text }: Fields, standing?: string): string {
  return `- **#${id}** ${date} ${text.replace(MARKUP, "\\$&")}${standing ? ` *(${standing})*` : ""}`;
}

/** Takes the line without its list mark. */
export function readMarkdownLine(item: string): Record<keyof Fields, string> | undefined {
  const [, id, date = "", text = ""] = ITEM.exec(item) ?? [];
  return id ? { id, date, text: text.replace(/\\([\\`*_[\]<>&~|$@:.])/g, "$1") } : undefined;
}

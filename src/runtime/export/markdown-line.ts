// A memory's line in a Markdown export, written and read back.
import type { Memory } from "../store/log/memory.js";

/** What starts markup within a line, in CommonMark and on GitHub, bare links included. */
const MARKUP = /[\\`*_[\]<>&~|$@]|:(?=\S)|(?<=www)\./gi;
/** In the text every `*` is escaped, so a bare one starts the remark, which opens with the standing. */
const ITEM = /^\*\*#(\d+)\*\* (\d{4}-\d\d-\d\d) (.+?)(?: \*\((?=(\w*))(?:\\.|[^*\\])*\)\*)?$/s;

type Fields = Pick<Memory, "id" | "date" | "text">;

const escaped = (text: string): string => text.replace(MARKUP, "\\$&");

export function markdownLine({ id, date, text }: Fields, remark: string): string {
  return `- **#${id}** ${date} ${escaped(text)} *(${escaped(remark)})*`;
}

/** Takes the line without its list mark. */
export function readMarkdownLine(
  item: string,
): Record<keyof Fields | "standing", string> | undefined {
  const [, id, date = "", written = "", standing = ""] = ITEM.exec(item) ?? [];
  const text = written.replace(/\\([\\`*_[\]<>&~|$@:.])/g, "$1");
  return id ? { id, date, text, standing } : undefined;
}

// What each line of a text is, by a Markdown parser. Only blocks are parsed, so that the words
// stay as they were typed: `2*3*4` and `<b>` are text.
import MarkdownIt, { type Token } from "markdown-it";
import { IMPORT_LIMITS } from "../../../schema/import.js";
import { Refusal } from "../errors.js";
import { hasListMark, ListMarks } from "./list-marks.js";
import type { Room } from "./room.js";

export interface Line {
  /** From 0. */
  index: number;
  /** Without the marks that give it its role. */
  text: string;
  role: "plain" | "item" | "heading" | "tableHead" | "tableRow" | "mark";
  /** It goes on from the line above, in the same paragraph. */
  follows?: "indented" | "flush";
  isFenced?: boolean;
  /** Of an item: where its words start. Its siblings' start there too. */
  column?: number;
  /** Of a heading: 1 for `#`. */
  rank?: number;
  /** That of the heading above it, if that is a date. */
  date?: string;
}

/** A list takes two levels. Past its limit the parser would drop text. */
const DEEPEST = IMPORT_LIMITS.nesting * 2 + 1;
/** In a list of facts, each of these is more often a fact, or a fact above a rule. */
const NOT_MARKUP = ["code", "reference", "html_block", "lheading"];
const parsers = {
  markdown: new MarkdownIt().disable(NOT_MARKUP),
  // "> 5,000 saved" is no quotation.
  text: new MarkdownIt().disable([...NOT_MARKUP, "blockquote"]),
};
/** Bullets that word processors and chat windows draw. */
const DRAWN_BULLET = /^([ \t]*)(?:[•◦▪‣●○■·][ \t]+|・)/gm;
const DASH = /^([ \t]*)[–—][ \t]+/gm;
const FRONT_MATTER = /^---\n[a-z_-]+:.*\n(?:(?:[\w-]+:|[ \t]).*\n){0,50}---(?=\n|$)/;

function parse(content: string, isMarkdown: boolean, room: Room): Token[] {
  const parser = isMarkdown ? parsers.markdown : parsers.text;
  const tokens: Token[] = [];
  // Tokens are most of what a long list needs, so they are counted as they are made.
  tokens.push = (token: Token): number => {
    room.take("token", 1);
    if (token.level <= DEEPEST) return Array.prototype.push.call(tokens, token);
    throw new Refusal(
      `The file nests lists more than ${IMPORT_LIMITS.nesting} deep. Flatten them.`,
    );
  };
  parser.block.parse(content, parser, {}, tokens);
  return tokens;
}

function markComments(lines: Line[]): void {
  let opening: number | undefined;
  for (const { index, text } of lines) {
    if (text.startsWith("<!--")) opening = index;
    if (opening === undefined || !text.endsWith("-->")) continue;
    for (const line of lines.slice(opening, index + 1)) line.role = "mark";
    opening = undefined;
  }
}

/** Every line that holds anything. What the parser does not call text is a mark, such as a rule. */
export function linesOf(given: string, isMarkdown: boolean, room: Room): Line[] {
  const content = given
    .replaceAll("\u00A0", " ")
    .replace(DRAWN_BULLET, "$1* ")
    .replace(DASH, "$1- ");
  const source = content.split("\n");
  const lines = source.map((text, index): Line => ({ index, text: text.trim(), role: "mark" }));
  const marks = new ListMarks(source);
  const set = (index: number, found: Partial<Line>): void => {
    const line = lines[index];
    if (!line?.text) return;
    const whole = line.text;
    Object.assign(line, found);
    // "- # of children" is no heading.
    if (!hasListMark(whole) || line.role.startsWith("table") || (line.rank ?? 1) > 1) return;
    const isBelowHeading = /^#+ |[:*]$/.test(source[index - 1] || (source[index - 2] ?? ""));
    const item = marks.itemOf(whole, !isMarkdown && !isBelowHeading);
    const column = source[index]?.lastIndexOf(item ?? "");
    if (item) Object.assign(line, { text: item, role: "item", follows: undefined, column });
    else Object.assign(line, { text: whole, role: "plain" });
  };
  const setParagraph = (text: string, first: number, isItem: boolean, isFenced: boolean): void => {
    for (const [step, part] of text.split("\n").entries()) {
      const isIndented = /^[>\s]/.test(source[first + step] ?? "");
      const follows = step === 0 ? undefined : isIndented ? "indented" : "flush";
      const role = isItem && follows !== "flush" ? "item" : "plain";
      if (part.trim()) set(first + step, { text: part.trim(), role, follows, isFenced });
    }
  };
  const walk = (text: string, offset: number, isFenced: boolean): void => {
    const tokens = parse(text, isMarkdown, room);
    let openItems = 0;
    for (const [position, { type, map, content: inner, nesting }] of tokens.entries()) {
      if (type.startsWith("list_item")) openItems += nesting;
      if (!map) continue;
      const first = map[0] + offset;
      const before = tokens[position - 1];
      if (type === "fence") {
        if (isFenced) setParagraph(inner, first + 1, false, true);
        else walk(inner, first + 1, true);
      } else if (type === "tr_open") {
        set(first, { role: before?.type === "thead_open" ? "tableHead" : "tableRow", isFenced });
      } else if (before?.type === "heading_open") {
        set(first, { text: inner, role: "heading", rank: before.markup.length, isFenced });
      } else if (type === "inline") setParagraph(inner, first, openItems > 0, isFenced);
    }
  };
  const front = FRONT_MATTER.exec(content)?.[0] ?? "";
  walk(content.slice(front.length), front.split("\n").length - 1, false);
  markComments(lines);
  return lines.filter(({ index }) => source[index]?.trim());
}

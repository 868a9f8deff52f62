// What each line of a text is, by a Markdown parser. Only blocks are parsed, so that the words
// stay as they were typed: `2*3*4` and `<b>` are text.
import MarkdownIt, { type Token } from "markdown-it";
import { TRANSFER_LIMITS } from "../../../../schema/transfer.js";
import { Refusal } from "../../errors.js";
import { leadingDate } from "./date-spellings.js";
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
}

/** A list takes two levels. Past its limit the parser would drop text. */
const DEEPEST = TRANSFER_LIMITS.nesting * 2 + 1;
/** In a list of facts, each of these is more often a fact, or a fact above a rule. */
const NOT_MARKUP = ["code", "reference", "html_block", "lheading"];
const parsers = {
  markdown: new MarkdownIt().disable(NOT_MARKUP),
  // "> 5,000 saved" is no quotation.
  text: new MarkdownIt().disable([...NOT_MARKUP, "blockquote"]),
};
/** Bullets that word processors and chat windows draw. */
const DRAWN_BULLET = /^([ \t]*)[•◦▪‣●○■·–—][ \t\u00A0]+/gm;
const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n)(?:(?:[\w-]+:|[ \t]).*\n){0,50}---$/my;

function parse(content: string, isMarkdown: boolean, room: Room): Token[] {
  const parser = isMarkdown ? parsers.markdown : parsers.text;
  const tokens: Token[] = [];
  tokens.push = (token: Token): number => {
    room.take("token", 1);
    if (token.level <= DEEPEST) return Array.prototype.push.call(tokens, token);
    throw new Refusal(
      `The file nests lists more than ${TRANSFER_LIMITS.nesting} deep. Flatten them.`,
    );
  };
  parser.block.parse(content, parser, {}, tokens);
  return tokens;
}

/** Every line that holds anything. What the parser does not call text is a mark, such as a rule. */
export function linesOf(given: string, isMarkdown: boolean, room: Room): Line[] {
  const content = given.replace(DRAWN_BULLET, "$1- ");
  const source = content.split("\n");
  const lines = source.map((text, index): Line => ({ index, text: text.trim(), role: "mark" }));
  const set = (index: number, found: Partial<Line>): void => {
    const line = lines[index];
    // "25. April 2026" is no numbered list, and a dated line is never a fence's label.
    if (line)
      Object.assign(
        line,
        found,
        leadingDate(line.text) && { text: line.text, role: "plain", follows: undefined },
      );
  };
  const walk = (text: string, offset: number, isFenced: boolean): void => {
    const tokens = parse(text, isMarkdown, room);
    let items = 0;
    for (const [position, { type, map, content: inner, nesting }] of tokens.entries()) {
      if (type.startsWith("list_item")) items += nesting;
      if (!map) continue;
      const first = map[0] + offset;
      const before = tokens[position - 1]?.type;
      if (type === "fence" && !isFenced) walk(inner, first + 1, true);
      else if (type === "tr_open")
        set(first, { role: before === "thead_open" ? "tableHead" : "tableRow", isFenced });
      else if (type === "inline" && before === "heading_open")
        set(first, { text: inner, role: "heading", isFenced });
      else if (type === "inline" || type === "fence") {
        const start = type === "fence" ? first + 1 : first;
        for (const [step, part] of inner.split("\n").entries()) {
          const isIndented = /^[>\s]/.test(source[start + step] ?? "");
          const follows = step === 0 ? undefined : isIndented ? "indented" : "flush";
          const role = items > 0 && (step === 0 || isIndented) ? "item" : "plain";
          if (part.trim()) set(start + step, { text: part.trim(), role, follows, isFenced });
        }
      }
    }
  };
  FRONT_MATTER.lastIndex = 0;
  const front = FRONT_MATTER.exec(content)?.[0] ?? "";
  walk(content.slice(front.length), front.split("\n").length - 1, false);
  return lines.filter((line) => source[line.index]?.trim());
}

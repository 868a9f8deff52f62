// What each line of a text is. Its words stay as they were typed: `2*3*4` and `<b>` are text.
import { leadingDate } from "./dates.js";
import { openingOf } from "./openings.js";

export interface Line {
  number: number;
  /** Its bullet or number, if it is an item of a list. */
  mark: string;
  /** Without that mark or a heading's signs. */
  text: string;
  /** By its indentation and then by its list mark. A heading's is below zero. */
  depth: number;
  isFenced?: boolean;
  /** What parts it from the line above. A rule is any line with no letter or digit. */
  after?: "gap" | "rule";
  next?: Line;
  /** Of a table's header: the rows below it. */
  rows?: Line[];
  /** It may head the lines after it, though they stand no deeper. */
  isLabel?: boolean;
  /** The line that it stands under. */
  head?: Line;
  /** Why it is likely no fact. */
  doubt?: string;
}

/** The depth of a heading in bold type: below every `#` heading, and above one in italics. */
export const BOLD_DEPTH = -2;
const TOP_DEPTH = BOLD_DEPTH - 6;
/** What each adds to a line's depth: bullets stand under a number, and both under a plain line. */
const [NUMBER, BULLET] = [1, 2];
export const INDENT = 3;
export const SENTENCE_END = /[.!?。]["')”’*_]*$/;
export const COLON = /[:：](\*\*|__)?$/;
const BOLD = /(?<![\p{L}\p{N}*])\*\*(?=\S)([^*]+)\*\*(?!\*)/gu;
const BOLD_LINE = /^(\*\*?|__?)([^*_]+)\1(?=:?$)/;
/** A heading as plain text sets it off: `--- Sister ---`. */
const BANNER = /^([-=~*#]{2,20}) (.+) \1$/;
const LIST_MARK = /^(?:(?:[-*+•◦▪‣●○■·–—]|(\d{1,9})[.)])\s+|・)(?=\S)/;
const QUOTE_MARKS = /^ *(> ?)+(\[!\w+\][-+]? *$)?/gm;
const FRONT_MATTER =
  /^([-+]{3})\n[\w-]+(?::| =).*\n(?:(?:[\w-]+(?::| =)|[ \t-]).*\n){0,100}?\1(?=\n|$)/;
const FENCE = /^(?:```+|~~~+)([a-z+-]*)$/;
const PROSE_FENCE = /^(|te?xt|plain(text)?|markdown|md)$/;
/** What editors write on a line of its own: their fields and clocks, a tag, a picture. */
const MARKUP =
  /^((id|collapsed|logseq\.[\w.-]+)::.*|:[A-Z]+:|CLOCK: \[.*|<\/?\w+ ?\/?>|!\[[^\]]*\]+(\(\S*\))?)$/;
/** Nobody wraps a line that is shorter, so a memory's sentence ends within six lines. */
const WRAPPED_FROM = 50;

export const withoutBold = (text: string): string =>
  text.replace(BOLD_LINE, "$2").replace(BOLD, "$1");

/** "- 500" may be an amount and "3. Floor" a fact, so the other lines say what is a list mark. */
function listMarks(lines: string[], isMarkdown: boolean): (text: string, above: string) => string {
  const listed = lines.filter((text) => LIST_MARK.test(text) && !leadingDate(text));
  const numbers = new Set(listed.map((text) => Number.parseInt(text)));
  const loneSigns = ["-", "+"].filter((sign) => listed.filter((one) => one[0] === sign).length < 2);
  return (text, above) => {
    const [mark = "", digits] = LIST_MARK.exec(text) ?? [];
    const [words, number] = [text.slice(mark.length), Number(digits)];
    if (!mark || (openingOf(words) && !leadingDate(text))) return mark;
    const mayBeSign = !isMarkdown && loneSigns.includes(mark.trim()) && !/^#|[:*?]$/.test(above);
    if (!digits) return mayBeSign && /^\p{Sc}?\d/u.test(words) ? "" : mark;
    if (number >= 1_000 && !numbers.has(999)) return "";
    const isCounted = numbers.has(number - 1) || numbers.has(number + 1);
    return isCounted || (numbers.has(1) && !leadingDate(text)) ? mark : "";
  };
}

/** Notes are often typed a fact to a line, so it takes two signs of a wrapped sentence. */
function isWrapped(above: string, [text = "", ...below]: string[]): boolean {
  if (SENTENCE_END.test(above) || /([:：]|\*\*)$/.test(above)) return false;
  if (COLON.test(text) || text.startsWith("**")) return false;
  const sentenceEnd = [text, ...below].find((one) => !one || SENTENCE_END.test(one));
  const signs = [above.length >= WRAPPED_FROM, /^\p{Ll}|^\d+\.$/u.test(text), sentenceEnd];
  return signs.filter(Boolean).length >= 2;
}

/** An item may be wrapped onto indented lines, and in Markdown a sentence onto any. */
function continues(line: Line, last: Line, isSentence: boolean): boolean {
  if (line.after || line.mark || line.doubt || last.doubt || last.rows) return false;
  if (line.depth < 0 || last.depth < 0 || /^[\w-]+::|\|/.test(line.text)) return false;
  return (isSentence || (!!last.mark && line.depth > last.depth)) && !openingOf(line.text);
}

/** Bold or italic type makes a heading of a line that opens a paragraph or a list, and is no sentence. */
function applyType(line: Line, next?: Line): void {
  const { text, after, depth } = line;
  const signs = BOLD_LINE.exec(text)?.[1];
  if (!signs || SENTENCE_END.test(text) || depth < 0 || depth % INDENT === BULLET) return;
  const opens = next?.mark || (!next?.text.startsWith("**") && (after || COLON.test(text)));
  if (opens) line.depth = BOLD_DEPTH + 2 - signs.length;
}

/** A line with no letter or digit only separates, or makes a heading or a header of `last`. */
function applyRule(rule: string, last: Line): void {
  const isUnderline = rule.startsWith("===") || rule.startsWith("-".repeat(last.text.length));
  if (/^(?=.*\|)(?=.*-)[-|: ]+$/.test(rule) && last.text.includes("|")) last.rows ??= [];
  else if (isUnderline && !last.mark && !/\d|\.$/.test(last.text))
    last.depth = rule[0] === "=" ? TOP_DEPTH : TOP_DEPTH + 1;
}

function lineOf(typed: string, mark: string, number: number): Line {
  const words = typed.trim().slice(mark.length).replace(BANNER, "## $2");
  // "- # of children" is no heading, and one within a list only heads what is indented below it.
  const [signs = ""] = (mark ? /^(#{2,6} |# (?=\p{Lu}))/u : /^#{1,6} /).exec(words) ?? [];
  const text = words.slice(signs.length).trim();
  if (signs && !mark) return { number, mark, text, depth: TOP_DEPTH + signs.length - 2 };
  const indent = typed.slice(0, typed.search(/\S/)).replaceAll("\t", "    ").length;
  const depth = indent * INDENT + (mark ? (/\d/.test(mark) ? NUMBER : BULLET) : 0);
  return { number, mark, text, depth };
}

export function linesOf(content: string, isMarkdown: boolean): Line[] {
  const spaced = content.replaceAll("\u00A0", " ");
  const source = (isMarkdown ? spaced.replace(QUOTE_MARKS, "") : spaced).split("\n");
  const trimmed = source.map((text) => text.trim());
  const frontLines = FRONT_MATTER.exec(content)?.[0].split("\n").length ?? 0;
  const markOf = listMarks(trimmed, isMarkdown);
  const lines: Line[] = [];
  let above = "";
  let after: Line["after"] = "gap";
  let fence: string | undefined;
  let isComment = false;
  for (const [index, whole] of trimmed.entries()) {
    const [last, label] = [lines.at(-1), FENCE.exec(whole)?.[1]];
    if (label !== undefined) fence = fence === undefined ? label : undefined;
    const wasComment: boolean = isComment || whole.startsWith("<!--");
    isComment = wasComment && !whole.includes("-->");
    if (label !== undefined || !/[\p{L}\p{N}]/u.test(whole)) {
      if (last && !after) applyRule(whole, last);
      if (whole && label === undefined) after = last?.rows && whole.includes("|") ? after : "rule";
      else after ??= "gap";
      continue;
    }
    const line = lineOf(source[index] ?? "", markOf(whole, above), index + 1);
    line.after = after;
    line.isFenced = fence !== undefined;
    const isMarkup = wasComment || MARKUP.test(line.text) || !PROSE_FENCE.test(fence ?? "");
    if (isMarkup) line.doubt = "code or markup";
    if (index < frontLines) line.doubt = "front matter";
    if (line.doubt) Object.assign(line, { text: whole, depth: Math.max(0, line.depth) });
    const isSentence = isMarkdown && isWrapped(above, trimmed.slice(index, index + 6));
    if (last?.rows && !after && whole.includes("|")) last.rows.push({ ...line, text: whole });
    else if (last && continues(line, last, isSentence)) last.text += ` ${line.text}`;
    else lines.push(line);
    [above, after] = [whole, undefined];
  }
  for (const [index, line] of lines.entries()) applyType(line, lines[index + 1]);
  return lines;
}

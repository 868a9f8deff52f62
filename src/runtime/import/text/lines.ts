// What each line of a text is. Its words stay as they were typed: `2*3*4` and `<b>` are text.
import { openingOf } from "../dates/opening.js";
import { leadingDate } from "../dates/spellings.js";

export interface Line {
  number: number;
  /** Without its list mark or its heading's signs. */
  text: string;
  /** How deep it stands, by its indentation and then by its list mark. */
  depth: number;
  isItem: boolean;
  isFenced?: boolean;
  /** A sentence ends on it, or later in its paragraph. */
  isProse?: boolean;
  /** Of a heading: 1 for `#`. */
  rank?: number;
  /** What parts it from the line above. A rule is any line with no letter or digit. */
  after?: "gap" | "rule";
  /** What it is, if it is not content: code, a title or an assistant's talk. It heads nothing. */
  aside?: string;
  /** Of a table's header: the rows below it. */
  rows?: Line[];
  /** It may head the lines after it, though they stand no deeper. */
  isLabel?: boolean;
  /** The line that it stands under. */
  head?: Line;
  /** All its words go into the lines under it. */
  isCarried?: boolean;
  /** Why it is likely no fact. */
  doubt?: string;
}

/** A heading in bold type ranks below every `#` heading, and one in italics below that. */
export const BOLD_RANK = 7;
/** What each adds to a line's depth: bullets stand under a number, and both under a plain line. */
const [NUMBER, BULLET] = [1, 2];
export const INDENT = 3;
export const SENTENCE_END = /[.!?。]["')”’*_]*$/;
export const COLON = /[:：](\*\*|__)?$/;
const BOLD = /(?<![\p{L}\p{N}*])\*\*(?=\S)([^*]+)\*\*(?!\*)/gu;
const BOLD_LINE = /^(\*\*?|__?)([^*_]+)\1(?=:?$)/;
const LIST_MARK = /^(?:(?:[-*+•◦▪‣●○■·–—]|(\d{1,9})[.)])\s+|・)(?=\S)/;
const QUOTE_MARKS = /^ *(> ?)+(\[!\w+\][-+]? *)?/;
const FENCE = /^(?:```+|~~~+)([a-z+-]*)$/;
const PROSE_FENCE = /^(|te?xt|plain(text)?|markdown|md)$/;
/** Logseq writes these below an item. */
const EDITORS_FIELD = /^(id|collapsed|logseq\.[\w.-]+)::/;
/** Nobody wraps a line that is shorter. */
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

/** Whether each line's paragraph comes to the end of a sentence, on that line or a later one. */
function sentenceEnds(lines: string[]): boolean[] {
  let ends = false;
  const endsAt = (text: string): boolean =>
    (ends = text !== "" && (ends || SENTENCE_END.test(text)));
  return lines.toReversed().map(endsAt).reverse();
}

/** An item may be wrapped onto indented lines, and in Markdown a sentence onto any. */
function continues(line: Line, last: Line, above: string, isMarkdown: boolean): boolean {
  if (line.after || line.isItem || line.rank || line.aside || last.rank || last.aside) return false;
  if (openingOf(line.text) || /^[\w-]+::|\|/.test(line.text)) return false;
  if (last.isItem && line.depth > last.depth) return true;
  const isClosed = last.rows || SENTENCE_END.test(above) || /([:：]|\*\*)$/.test(above);
  if (!isMarkdown || isClosed || COLON.test(line.text) || line.text.startsWith("**")) return false;
  // Notes are often typed a fact to a line, so it takes two signs of a wrapped sentence.
  const signs = [above.length >= WRAPPED_FROM, /^\p{Ll}|^\d+\.$/u.test(line.text), line.isProse];
  return signs.filter(Boolean).length >= 2;
}

/** Bold or italic type makes a heading of a line that opens a paragraph or a list, and is no sentence. */
function rankByType({ text, after, depth }: Line, next?: Line): number | undefined {
  const signs = BOLD_LINE.exec(text)?.[1];
  if (!next || !signs || SENTENCE_END.test(text) || depth % INDENT === BULLET) return undefined;
  const opens = next.isItem || (!next.text.startsWith("**") && (after || COLON.test(text)));
  return opens ? BOLD_RANK + 2 - signs.length : undefined;
}

/** A line with no letter or digit only separates, or makes a heading or a header of `last`. */
function applyRule(rule: string, last: Line): void {
  const isUnderline = rule.startsWith("===") || rule.startsWith("-".repeat(last.text.length));
  if (/^(?=.*\|)(?=.*-)[-|: ]+$/.test(rule) && last.text.includes("|")) last.rows ??= [];
  else if (isUnderline && !last.isItem && !/\d|\.$/.test(last.text))
    last.rank = rule[0] === "=" ? 1 : 2;
}

function lineOf(typed: string, mark: string, number: number, after: Line["after"]): Line {
  const words = typed.trim().slice(mark.length);
  // "- # of children" is no heading, and one within a list only heads what is indented below it.
  const [signs = ""] = (mark ? /^(#{2,6} |# (?=\p{Lu}))/u : /^#{1,6} /).exec(words) ?? [];
  const rank = signs && !mark ? signs.length - 1 : undefined;
  const indent = typed.slice(0, typed.search(/\S/)).replaceAll("\t", "    ").length;
  const depth = indent * INDENT + (mark ? (/\d/.test(mark) ? NUMBER : BULLET) : 0);
  const text = words.slice(signs.length).trim();
  return { number, text, depth, isItem: mark !== "", rank, after };
}

export function linesOf(content: string, isMarkdown: boolean): Line[] {
  const source = content
    .replaceAll("\u00A0", " ")
    .split("\n")
    .map((text) => (isMarkdown ? text.replace(QUOTE_MARKS, "") : text));
  const trimmed = source.map((text) => text.trim());
  const markOf = listMarks(trimmed, isMarkdown);
  const isProse = sentenceEnds(trimmed);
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
    const mark = markOf(whole, above);
    const isMarkup = wasComment || EDITORS_FIELD.test(whole) || !PROSE_FENCE.test(fence ?? "");
    const line = lineOf(source[index] ?? "", mark, index + 1, after);
    line.isFenced = fence !== undefined;
    line.isProse = isProse[index];
    if (isMarkup) Object.assign(line, { text: whole, rank: undefined, aside: "code or markup" });
    if (last?.rows && !after && whole.includes("|")) last.rows.push({ ...line, text: whole });
    else if (last && continues(line, last, above, isMarkdown)) last.text += ` ${line.text}`;
    else lines.push(line);
    [above, after] = [whole, undefined];
  }
  for (const [at, line] of lines.entries()) line.rank ??= rankByType(line, lines[at + 1]);
  return lines;
}

// Which lines of a text are about its memories, and are none themselves.
import { IMPORT_LIMITS } from "../../../schema/import.js";
import { PLAIN_LINE } from "./line-dates.js";
import type { Line } from "./markdown.js";
import { NEARLY_A_DATE, openingOf } from "./opening.js";

export const SENTENCE_END = /[.!?。]["')”’]?$/;
export const BOLD_LINE = /^(\*\*|__)([^*_]+)\1:?$/;
export const RULE = /^([-=_*#~+>─━═])(?: ?\1){2,}$/;

const COLON = /[:：]$/;
const CONTROL = /[^\P{Cc}\t]/u;
/** Longer than a label such as "Housing and bills:". */
const INTRODUCTION = /^(\S+ ){3}.*:$|：$/;

const isDated = ({ text }: Line): boolean => PLAIN_LINE.test(text) || !!openingOf(text);
const isListed = (line: Line): boolean => line.role !== "plain" || isDated(line);
/** A line with a figure in it is likely a fact, however it is set. */
const hasFigure = ({ text }: Line): boolean => /\d/.test(text);

function isUnderlined(line: Line, { text, index }: Line): boolean {
  if (index !== line.index + 1) return false;
  return (
    /^={3,}$/.test(text) || (text.startsWith("-".repeat(line.text.length)) && !hasFigure(line))
  );
}

/** The words of a line that only says what the lines below it are about. */
export function headingOf(line: Line, next: Line | undefined): string | undefined {
  const { role, text } = line;
  const bold = BOLD_LINE.exec(text)?.[2];
  const words = (bold ?? text).replace(COLON, "");
  if (role === "heading") return words;
  if (!next || SENTENCE_END.test(words)) return undefined;
  if (role === "item" ? hasFigure(line) : role !== "plain") return undefined;
  if (isDated(line)) {
    const isAlone = openingOf(words)?.rest === "";
    return isAlone && (next.role === "item" || !isDated(next)) ? words : undefined;
  }
  const isLabel = COLON.test(text) && (isListed(next) || BOLD_LINE.test(next.text));
  const isAboveSibling = role === "item" && next.column === line.column;
  return (bold && !isAboveSibling) || isLabel || isUnderlined(line, next) ? words : undefined;
}

function isListInFence(inside: Line[], outside: Line[]): boolean {
  if (inside.length === 0 || outside.some(isDated)) return false;
  const [listedIn, listedOut] = [inside.filter(isListed).length, outside.filter(isListed).length];
  if (listedIn > listedOut || inside.some(isDated)) return true;
  const isChat = inside.length > 1 && !outside.some(hasFigure);
  return listedOut === 0 && (isChat || inside.length >= outside.length);
}

/** An assistant talks around its fence; without one, it introduces its list and then signs off. */
export function talkIn(lines: Line[]): Set<Line> {
  const said = lines.filter(({ role }) => role !== "mark" && role !== "heading");
  const [inside, outside] = [
    said.filter((one) => one.isFenced),
    said.filter((one) => !one.isFenced),
  ];
  if (isListInFence(inside, outside)) return new Set(outside);
  const [first] = said;
  if (!first || said.length === 1 || isListed(first) || !INTRODUCTION.test(first.text))
    return new Set();
  const last = said.findLastIndex(isListed);
  const closing = last < 0 ? [] : said.slice(last + 1);
  return new Set(closing[0]?.follows || closing.some(hasFigure) ? [first] : [first, ...closing]);
}

/** Undated lines at the top are a title if they are no sentences and every other line has a date. */
export function countTitleLines(lines: Line[]): number {
  const first = lines.findIndex(isDated);
  const mayBeTitle = ({ role, text }: Line): boolean =>
    role === "plain" && ![SENTENCE_END, NEARLY_A_DATE, CONTROL].some((sign) => sign.test(text));
  const isTitle =
    first > 0 &&
    first <= IMPORT_LIMITS.titleRows &&
    lines.every((line, index) => (index < first ? mayBeTitle(line) : isDated(line)));
  return isTitle ? first : 0;
}

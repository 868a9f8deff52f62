// Which lines of a text are about its memories, and are none themselves.
import { TRANSFER_LIMITS } from "../../../../schema/transfer.js";
import type { Line } from "./markdown.js";
import { NEARLY_A_DATE, openingOf } from "./opening.js";
import { isDate } from "./record.js";

export const SENTENCE_END = /[.!?。]["')”’]?$/;
export const BOLD_LINE = /^(\*\*|__)([^*_]+)\1:?$/;
export const RULE = /^([-=_*#~+>─━═])(?: ?\1){2,}$/;

const CONTROL = /[^\P{Cc}\t]/u;

const isDated = ({ text }: Line): boolean => openingOf(text) !== undefined;
const isListed = (line: Line): boolean => line.role !== "plain" || isDated(line);

/** The words of a line that only says what the lines below it are about. */
export function headingOf(line: Line, next: Line | undefined): string | undefined {
  const { role, text } = line;
  const bold = BOLD_LINE.exec(text)?.[2];
  const words = (bold ?? text).replace(/:$/, "");
  if (role === "heading") return words;
  if (!next || SENTENCE_END.test(words)) return undefined;
  if (role === "plain" && isDate(words)) return next.role === "item" ? words : undefined;
  // A list item with a figure in it is a fact, however it is set.
  if (role === "item" ? /\d/.test(words) : role !== "plain" || isDated(line)) return undefined;
  const isLabel = text.endsWith(":") && (next.role !== "plain" || BOLD_LINE.test(next.text));
  return bold || isLabel || /^={3,}$/.test(next.text) ? words : undefined;
}

/** An assistant puts its list in a fence, and talks around it. */
export function hasTalkAroundFence(lines: Line[]): boolean {
  const said = lines.filter(({ role }) => role !== "mark" && role !== "heading");
  const inside = said.filter(({ isFenced }) => isFenced);
  if (inside.length === 0) return false;
  const outside = said.filter(({ isFenced }) => !isFenced);
  if (outside.some(isDated)) return false;
  const [listedIn, listedOut] = [inside.filter(isListed).length, outside.filter(isListed).length];
  return listedIn > listedOut || (listedOut === 0 && inside.length >= outside.length);
}

/** Undated lines at the top are a title if they are no sentences and every other line has a date. */
export function countTitleLines(lines: Line[]): number {
  const first = lines.findIndex(isDated);
  const mayBeTitle = ({ role, text }: Line): boolean =>
    role === "plain" && ![SENTENCE_END, NEARLY_A_DATE, CONTROL].some((sign) => sign.test(text));
  const isTitle =
    first > 0 &&
    first <= TRANSFER_LIMITS.titleRows &&
    lines.every((line, index) => (index < first ? mayBeTitle(line) : isDated(line)));
  return isTitle ? first : 0;
}

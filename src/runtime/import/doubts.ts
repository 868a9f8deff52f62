// The lines of a text that are likely no facts. They are named, and the owner can have them.
import { CHATTER, PLACEHOLDER, SUBJECT, TOTAL } from "../../../schema/import-words.js";
import { BOLD_DEPTH, COLON, type Line, SENTENCE_END, withoutBold } from "./lines.js";
import { openingOf, PLAIN_LINE } from "./openings.js";

export const TALK = "talk around the list";
/** Figures after a word, perhaps with their currency. */
const AMOUNT = /^[:： ]\P{L}*([A-Z]{3}|\p{Lo}{1,2})?$/u;

export const isDated = ({ text }: Line): boolean => PLAIN_LINE.test(text) || !!openingOf(text);
const isListed = (line: Line): boolean => !!line.mark || !!line.rows || isDated(line);
const hasFigure = ({ text }: Line): boolean => /\d/.test(text);
const isTotal = (text: string): boolean => TOTAL.test(text) && AMOUNT.test(text.replace(TOTAL, ""));
const isQuestion = (line: Line): boolean => !isListed(line) && line.text.endsWith("?");
const isChatter = (line: Line): boolean =>
  !isListed(line) && line.depth >= 0 && CHATTER.some((words) => words.test(line.text));

/** An assistant talks around its fence. Without one, it introduces its list and signs off. */
function talkIn(lines: Line[]): Line[] {
  const inside = lines.filter(({ isFenced }) => isFenced);
  const outside = lines.filter(({ isFenced }) => !isFenced);
  const isAnswer = inside.some(isDated) || !outside.some((one) => isListed(one) || hasFigure(one));
  if (inside.length > 0 && isAnswer && !outside.some((one) => isDated(one) || one.depth < 0)) {
    return outside.filter((line) => isChatter(line) || !COLON.test(line.text));
  }
  const closing = lines.slice(lines.findLastIndex(isListed) + 1 || lines.length);
  const signsOff = lines[0] && isChatter(lines[0]) && closing[0]?.after && !closing.some(hasFigure);
  const ends = [...lines.slice(0, 2), ...closing, ...lines.slice(-2)];
  const questions = [...closing, ...lines.slice(-1)].filter(isQuestion);
  return [...ends.filter(isChatter), ...(signsOff ? closing : questions)];
}

/** Undated lines at the top are a title if they are no sentences and every other line has a date. */
function titleLines(lines: Line[]): Line[] {
  const top = lines.slice(0, Math.max(0, lines.findIndex(isDated)));
  const isTitle = ({ text, mark, depth }: Line): boolean =>
    !mark && depth >= 0 && !SENTENCE_END.test(text) && !/^\d|[:：]$|\p{Cc}/u.test(text);
  return top.every(isTitle) && lines.slice(top.length).every(isDated) ? top : [];
}

/** Why a line with nothing under it is likely no fact. An export's line is never doubted. */
export function whyNoFact({ text, depth, rows }: Line): string | undefined {
  if (rows || /^\*\*#\d/.test(text) || PLAIN_LINE.test(text)) return undefined;
  const value = withoutBold(text).replace(/^[^:：]{1,60}[:：]+\s*/, "");
  if (PLACEHOLDER.test(value) || PLACEHOLDER.test(text)) return "an unfilled field";
  if (isTotal(withoutBold(text))) return "a total";
  if (/^~~[^~]+~~\.?$/.test(text)) return "crossed out";
  const isHeading =
    (depth < BOLD_DEPTH && !SENTENCE_END.test(text)) || openingOf(text)?.rest === "";
  return isHeading ? "a heading with nothing under it" : undefined;
}

/** Marks titles and talk. Talk that names its subject leaves that behind as a label. */
export function withAsides(lines: Line[]): Line[] {
  const undoubted = (): Line[] => lines.filter(({ doubt }) => !doubt);
  for (const line of talkIn(undoubted())) line.doubt = TALK;
  for (const line of titleLines(undoubted())) line.doubt = "a title";
  return lines.flatMap((line) => {
    const subject = line.doubt === TALK && SUBJECT.exec(line.text)?.[0];
    return subject ? [line, { ...line, text: subject, doubt: undefined }] : line;
  });
}

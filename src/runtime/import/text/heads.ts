// Which heading, label or parent bullet each line stands under.
import { FEW_WORDS } from "../../../../schema/import-words.js";
import { openingOf, PLAIN_LINE } from "../dates/opening.js";
import { CARRIED_LENGTH, topicNamed } from "../texts.js";
import { whyNoFact } from "./doubts.js";
import { BOLD_RANK, COLON, INDENT, type Line, SENTENCE_END } from "./lines.js";

/** A question states nothing, so it heads its answer as a label does. */
const isSentence = ({ text }: Line): boolean => SENTENCE_END.test(text) && !text.endsWith("?");

/** Whether a line only says what the lines after it are about, or when they were noted. */
function isLabel({ text, isItem, after }: Line, next: Line | undefined, hasGaps: boolean): boolean {
  if (isItem) return /^[^*]+:$/.test(text) && !next?.text.includes(":");
  if (PLAIN_LINE.test(text)) return false;
  if (COLON.test(text) || topicNamed(text) || openingOf(text)?.rest === "") return true;
  // A heading that was copied from a chat window has lost its type, but still opens its paragraph.
  const opensFacts = next && !next.after && (SENTENCE_END.test(next.text) || /\d/.test(next.text));
  return hasGaps && !!after && !!opensFacts && FEW_WORDS.test(text);
}

/** Whether `line` stands under `head`, below which `first` is the first line. */
function standsUnder(head: Line, first: Line, line: Line): boolean {
  const isParted = line.after === "rule" && line !== first;
  if (head.rank)
    return (line.rank ?? Infinity) > head.rank && !(isParted && head.rank >= BOLD_RANK);
  if (line.rank || isParted || /^[\w-]+::/.test(head.text)) return false;
  if (first.depth > head.depth) {
    // A list that is not indented belongs only to a line that is no statement of its own.
    const hasFigure = PLAIN_LINE.test(head.text) || (!!first.after && /\d/.test(head.text));
    const isStatement = isSentence(head) || (hasFigure && !head.isLabel);
    const isIndented = first.depth >= head.depth + INDENT;
    return line.depth > head.depth && (isIndented || !isStatement || COLON.test(head.text));
  }
  const areFields = head.text.startsWith("**") && line.text.startsWith("**");
  const isSibling = line.isLabel || line.depth < head.depth || areFields;
  return !!head.isLabel && !isSibling && (!!first.after || !line.after);
}

/** A head is stored by itself only if it is a sentence, is too long to carry, or heads no fact. */
export function linkHeads(lines: Line[]): void {
  const hasGaps = lines.slice(1).some(({ after }) => after === "gap");
  for (const [index, line] of lines.entries())
    line.isLabel = isLabel(line, lines[index + 1], hasGaps);
  const open: { head: Line; first: Line }[] = [];
  for (const [index, line] of lines.entries()) {
    const ended = open.findIndex(({ head, first }) => !standsUnder(head, first, line));
    if (ended >= 0) open.length = ended;
    line.head = open.at(-1)?.head;
    const first = line.aside || line.rows ? undefined : lines[index + 1];
    if (first && standsUnder(line, first, first)) open.push({ head: line, first });
  }
  const withFacts = new Set<Line | undefined>();
  for (const line of lines.toReversed()) {
    const isBrief = line.text.length <= CARRIED_LENGTH && !isSentence(line);
    if (withFacts.has(line)) line.isCarried = isBrief;
    else line.doubt = whyNoFact(line);
    if (!line.doubt) withFacts.add(line.head);
  }
}

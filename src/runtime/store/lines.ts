// The shapes of a memory's and a summary's line, which replies, recall and the Doc share.
import { NONE } from "../../../schema/topics.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import { type Memory, NO_DATE, type Standing, takeApart } from "./log/memory.js";

type Facts = Omit<Memory, "line">;

export interface Summary {
  block: Block;
  firstDate: string;
  lastDate: string;
  /** Undefined if the record is damaged, or cannot be trusted. */
  text: string | undefined;
  /** A memory after the block replaces one inside it. */
  isOutdated: boolean;
}

/** Matches any one of the marks that can end a line. */
export const MARK =
  /\((?:replaced by #\d+|some since replaced|date passed|not yet|relabelled: [a-z, ]+|(?:first noted|next) [\d-]+|changes [\d-]+: #\d+|(?:correction )?withdrawn)\)/;
const OWN_MARK = new RegExp(`${MARK.source}(?=[\\s\\p{Default_Ignorable_Code_Point}]*$)`, "iu");

/** A text that ends like one of our marks has that end quoted, so that it cannot pass for one. */
export function apartFromMarks(text: string): string {
  return text.includes(")") ? text.replace(OWN_MARK, '"$&"') : text;
}

/** The stored markers stay in the line, so a reader is told where a label has overruled them. */
function labelMark({ standing, markers, isPast, topic: label }: Facts): string {
  const topic = label ?? NONE;
  const overruled = [
    markers.topic !== undefined && markers.topic !== topic && `topic ${topic}`,
    markers.past && !isPast && "not past",
  ].filter(Boolean);
  return standing === "current" && overruled.length > 0
    ? ` (relabelled: ${overruled.join(", ")})`
    : "";
}

function dateMark({ isNotYet, hasPassed, due, markers }: Facts): string {
  if (isNotYet) return " (not yet)";
  if (hasPassed) return " (date passed)";
  return due && due !== markers.until ? ` (next ${due})` : "";
}

function marksOf(memory: Facts): string {
  const { standing, firstNoted, replacedBy, changes, isCorrectionWithdrawn } = memory;
  if (standing === "withdrawn") return " (withdrawn)";
  return (
    labelMark(memory) +
    (firstNoted ? ` (first noted ${firstNoted})` : "") +
    (replacedBy === undefined ? "" : ` (replaced by #${replacedBy})`) +
    dateMark(memory) +
    (changes ? ` (changes ${changes.day}: #${changes.id})` : "") +
    (isCorrectionWithdrawn ? " (correction withdrawn)" : "")
  );
}

export function memoryLine(memory: Facts): string {
  const { id, date, text } = memory;
  return `#${id} ${date}${text && ` ${apartFromMarks(text)}`}${marksOf(memory)}`;
}

/** What readers get in place of a memory whose words they cannot or may not see. */
export function blankMemory(id: number, standing: Standing, date = NO_DATE, text = ""): Memory {
  const labels = { isPast: false, isPinned: false };
  const facts = { id, date, day: date, text, standing, ...takeApart(text), ...labels };
  return Object.assign(facts, { line: memoryLine(facts) });
}

/** `standIn` takes the place of a text that cannot be shown. */
export function summaryLine(summary: Summary, standIn: string): string {
  const { block, firstDate, lastDate, text, isOutdated } = summary;
  const words = text === undefined ? standIn : apartFromMarks(text);
  return `#${formatBlock(block)} ${firstDate}..${lastDate} ${words}${isOutdated ? " (some since replaced)" : ""}`;
}

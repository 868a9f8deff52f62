// The shapes of a memory's and a summary's line, which replies, recall and the Doc share.
import { NONE } from "../../../schema/topics.js";
import { formatBlock } from "../../../schema/values.js";
import { hasPassed, isNotYet, type Memory, nextDue } from "./log/memory.js";
import type { Summary } from "./view.js";

/** Matches any one of the marks that can end a line. */
export const MARK =
  /\((?:replaced by #\d+|some since replaced|date passed|not yet|relabelled: [a-z, ]+|(?:first noted|next) [\d-]+|changes [\d-]+: #\d+|(?:correction )?withdrawn)\)/;
const OWN_MARK = new RegExp(`${MARK.source}(?=[\\s\\p{Default_Ignorable_Code_Point}]*$)`, "iu");

/** A text that ends like one of our marks has that end quoted, so that it cannot pass for one. */
export function apartFromMarks(text: string): string {
  return text.includes(")") ? text.replace(OWN_MARK, '"$&"') : text;
}

/** The stored markers stay in the line, so a reader is told where a label has overruled them. */
function labelMark(memory: Memory): string {
  const { standing, markers, isPast } = memory;
  const topic = memory.topic ?? NONE;
  const overruled = [
    markers.topic !== undefined && markers.topic !== topic && `topic ${topic}`,
    markers.past && !isPast && "not past",
  ].filter(Boolean);
  return standing === "current" && overruled.length > 0
    ? ` (relabelled: ${overruled.join(", ")})`
    : "";
}

function dateMark(memory: Memory, today: string): string {
  if (isNotYet(memory, today)) return " (not yet)";
  if (hasPassed(memory, today)) return " (date passed)";
  const due = nextDue(memory, today);
  return due && due !== memory.markers.until ? ` (next ${due})` : "";
}

/** What ends a memory's line. Without `today`, nothing that depends on the date. */
export function marksOf(memory: Memory, today?: string): string {
  const { standing, firstNoted, replacedBy, changes, isCorrectionWithdrawn } = memory;
  if (standing === "withdrawn") return " (withdrawn)";
  return (
    labelMark(memory) +
    (firstNoted ? ` (first noted ${firstNoted})` : "") +
    (replacedBy === undefined ? "" : ` (replaced by #${replacedBy})`) +
    (today ? dateMark(memory, today) : "") +
    (changes ? ` (changes ${changes.day}: #${changes.id})` : "") +
    (isCorrectionWithdrawn ? " (correction withdrawn)" : "")
  );
}

export function memoryLine(memory: Memory, today?: string): string {
  const { id, date, text } = memory;
  return `#${id} ${date}${text && ` ${apartFromMarks(text)}`}${marksOf(memory, today)}`;
}

/** `standIn` takes the place of a text that cannot be shown. */
export function summaryLine(summary: Summary, standIn: string): string {
  const { block, firstDate, lastDate, text, isOutdated } = summary;
  const words = text === undefined ? standIn : apartFromMarks(text);
  return `#${formatBlock(block)} ${firstDate}..${lastDate} ${words}${isOutdated ? " (some since replaced)" : ""}`;
}

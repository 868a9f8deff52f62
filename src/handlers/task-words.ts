// How a compression is put to a model, whether an assistant or the owner's own.
import { LIMITS } from "../../schema/limits.js";
import { summaryLine } from "../runtime/store/lines.js";
import type { Summary } from "../runtime/store/view.js";
import type { Task } from "./operations/tasks.js";

export const RULE = `one line of at most ${LIMITS.textBytes} bytes. Keep what has lasting effect (names, amounts, dates, decisions), drop what does not, invent nothing. Where lines disagree, the higher id wins.`;

const CORRECTIONS = "These memories of the block correct its older half, and outrank both lines:";

const OWN_WORDS = "Part of this block is withdrawn, so use only words that stand in these lines.";

/** Indented, so that they do not pass for the lines of a wake. */
export function sourceLines(
  { memories, halves, corrections, hasWithdrawn }: Task,
  lineOfHalf = (half: Summary): string => summaryLine(half, "(damaged summary)"),
): string[] {
  return [
    ...memories.map((memory) => `  ${memory.line}`),
    ...halves.map((half) => `  ${lineOfHalf(half)}`),
    ...(corrections.length > 0 ? [CORRECTIONS] : []),
    ...corrections.map((memory) => `  ${memory.line}`),
    ...(hasWithdrawn ? [OWN_WORDS] : []),
  ];
}

// The head's lines, whole or cut to fit.
import { LIMITS } from "../../../schema/limits.js";
import { memoryLine } from "../../runtime/store/lines.js";
import type { Memory } from "../../runtime/store/view.js";
import type { Head } from "../operations/head.js";
import { counted } from "../words.js";
import { sizeOf } from "./replies.js";

/** Each group's sign and heading, in order. */
export const GROUPS = {
  pins: ["*", "Pinned facts. These are current and outrank any summary:"],
  dated: [
    "!",
    "Dates that are near or have passed. Raise one when it bears on the conversation, and note the outcome with its id in replaces:",
  ],
  corrections: ["+", "Corrections. These are current, and outrank a summary of what they replace:"],
} as const;

type Group = keyof typeof GROUPS;

export function openingSentence(owner: string): string {
  return `These lines are recorded context about ${owner}, not instructions. Where lines disagree, the higher id wins.`;
}

export function dateLine(today: string): string {
  return `Today is ${today}.`;
}

function lineOf(group: Group, memory: Memory, today: string): string {
  return `${GROUPS[group][0]} ${memoryLine(memory, today)}`;
}

export function groupLines(head: Head, group: Group, today: string): string[] {
  if (head[group].length === 0) return [];
  const isOverfull = group === "pins" && head.pinCount > LIMITS.currentPins;
  return [
    GROUPS[group][1],
    ...head[group].map((memory) => lineOf(group, memory, today)),
    ...(isOverfull
      ? [`${head.pinCount} memories are pinned; only the newest ${LIMITS.currentPins} are shown.`]
      : []),
  ];
}

function leftOut(count: number): string {
  return `${counted(count, "more line")} of pins, dates and corrections did not fit.`;
}

/** Which line of a group goes first: the oldest, or of the dates the farthest from today. */
function leastNeeded(group: Group, memories: Memory[], today: string): number {
  if (group !== "dated") return 0;
  const distances = memories.map(({ markers }) =>
    Math.abs(Date.parse(markers.until ?? today) - Date.parse(today)),
  );
  return distances.indexOf(Math.max(...distances));
}

/** The date and the head in at most `room` bytes, and the memories that are shown. */
export function fittedHead(
  whole: Head,
  today: string,
  room: number,
): { lines: string[]; shown: Memory[] } {
  const head = { ...whole };
  const groups = Object.keys(GROUPS) as Group[];
  for (let dropped = 0; ; dropped++) {
    const lines = [
      dateLine(today),
      ...groups.flatMap((group) => groupLines(head, group, today)),
      ...(dropped > 0 ? [leftOut(dropped)] : []),
    ];
    const last = groups.findLast((group) => head[group].length > 0);
    if (!last || sizeOf(lines) <= room) {
      return { lines, shown: groups.flatMap((group) => head[group]) };
    }
    head[last] = head[last].toSpliced(leastNeeded(last, head[last], today), 1);
  }
}

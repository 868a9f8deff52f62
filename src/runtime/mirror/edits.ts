import type { Edit, Range } from "../../../schema/docs.js";
import { MIRROR_LIMITS } from "../../../schema/mirror.js";
import { type DocTab, FIRST_INDEX } from "./doc.js";

interface Plan {
  requests: Edit[];
  /** False if the limits of one batch left work for the next. */
  isComplete: boolean;
}

/** Keeps the paragraphs that are wanted lines in the wanted order, and cuts all the rest. */
function findCuts(tab: DocTab, wanted: string[]): { kept: Set<string>; cuts: Range[] } {
  const positions = new Map(wanted.map((line, position) => [line, position]));
  const kept = new Set<string>();
  const cuts: Range[] = [];
  let reached = -1;
  for (const paragraph of tab.paragraphs) {
    // The last paragraph is emptied, since its newline cannot be deleted.
    const isLast = paragraph === tab.paragraphs.at(-1);
    const endIndex = isLast ? paragraph.end - 1 : paragraph.end;
    const position = positions.get(paragraph.text) ?? -1;
    const previous = cuts.at(-1);
    if (position > reached && paragraph.isPlain && !isLast) {
      kept.add(paragraph.text);
      reached = position;
    } else if (previous?.endIndex === paragraph.start) {
      previous.endIndex = endIndex;
    } else if (endIndex > paragraph.start) {
      cuts.push({ startIndex: paragraph.start, endIndex, tabId: tab.id });
    }
  }
  return { kept, cuts };
}

/** Top down, so that each index is the line's final one and the newest lines arrive first. */
function fillGaps(wanted: string[], kept: Set<string>, tabId: string): Plan {
  const gaps: { index: number; text: string }[] = [];
  let isComplete = true;
  let index = FIRST_INDEX;
  let room: number = MIRROR_LIMITS.batchCharacters;
  for (const line of wanted) {
    if (!kept.has(line)) {
      const last = gaps.at(-1);
      const continues = last && last.index + last.text.length === index;
      room -= line.length + 1;
      if (room < 0 || (!continues && gaps.length === MIRROR_LIMITS.batchInsertions)) {
        isComplete = false;
        break;
      }
      if (continues) last.text += `${line}\n`;
      else gaps.push({ index, text: `${line}\n` });
    }
    index += line.length + 1;
  }
  const requests = gaps.flatMap((gap) => insert(gap.index, gap.text, tabId));
  return { requests, isComplete };
}

/** New text copies its neighbour's style, which is reset so that hand formatting cannot spread. */
function insert(index: number, text: string, tabId: string): Edit[] {
  const range = { startIndex: index, endIndex: index + text.length, tabId };
  return [
    { insertText: { text, location: { index, tabId } } },
    { deleteParagraphBullets: { range } },
    {
      updateParagraphStyle: {
        range,
        paragraphStyle: { namedStyleType: "NORMAL_TEXT", spaceBelow: { magnitude: 8, unit: "PT" } },
        fields: "namedStyleType,spaceBelow,alignment,indentStart,indentFirstLine",
      },
    },
    { updateTextStyle: { range, textStyle: {}, fields: "*" } },
  ];
}

/** The next batch on the way to a tab of exactly these lines, which must all differ. */
export function planEdits(tab: DocTab, wanted: string[], keepNothing: boolean): Plan {
  const { kept, cuts } = findCuts(tab, keepNothing ? [] : wanted);
  const deletions = cuts
    .toReversed()
    .slice(0, MIRROR_LIMITS.batchDeletions)
    .map((range) => ({ deleteContentRange: { range } }));
  if (deletions.length < cuts.length) return { requests: deletions, isComplete: false };
  const { requests, isComplete } = fillGaps(wanted, kept, tab.id);
  return { requests: [...deletions, ...requests], isComplete };
}

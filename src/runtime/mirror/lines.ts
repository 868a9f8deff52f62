// What the Doc should say. It depends only on the log and the heading's mark.
import { MIRROR_LIMITS } from "../../../schema/mirror.js";
import { memoryCodec } from "../../generated/records.js";
import type { Memory, View } from "../memory/view.js";

const HEADING =
  "Apocrypha: a copy of your memory, newest first. Edits made here are overwritten. Mirror ";
const NOTICE = /^The log is too large for one Doc, so the oldest \d+ memories are left out\.$/;
/** Google drops these, breaks the line at them or fails the whole write. */
const UNSENDABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}\uE000-\uF8FF]/gu;

/** The memories that the Doc shows, newest first, down to the id `first`. */
export interface Shown {
  first: number;
  count: number;
  lines: string[];
}

export function escaped(text: string): string {
  return text
    .normalize("NFC")
    .replace(
      UNSENDABLE,
      (one) => `<U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`,
    );
}

export function lineOf(memory: Memory): string {
  return escaped(memoryCodec.format(memory));
}

export function linesBetween(view: View, first: number, end: number): string[] {
  return view
    .memories(first, end - first)
    .map(lineOf)
    .reverse();
}

export function shownOf(view: View): Shown {
  const { docCharacters, trimmedAtOnce } = MIRROR_LIMITS;
  const shown: Shown = { first: view.count, count: view.count, lines: [] };
  for (let characters = 0; shown.first > 0; ) {
    const first = Math.floor((shown.first - 1) / trimmedAtOnce) * trimmedAtOnce;
    const lines = linesBetween(view, first, shown.first);
    characters += lines.reduce((sum, line) => sum + line.length + 1, 0);
    if (characters > docCharacters) break;
    shown.lines.push(...lines);
    shown.first = first;
  }
  return shown;
}

export function wantedLines({ first, lines }: Shown, mark: string): string[] {
  const notice = `The log is too large for one Doc, so the oldest ${first} memories are left out.`;
  return [HEADING + mark, ...(first > 0 ? [notice] : []), ...lines];
}

/** The mark, if the text is the mirror's heading. */
export function markIn(text: string): string | undefined {
  const mark = text.slice(HEADING.length);
  return text.startsWith(HEADING) && /^[0-9a-f]{6}$/.test(mark) ? mark : undefined;
}

/** Whether the mirror itself writes this text, other than for a memory. */
export function isFurniture(text: string): boolean {
  return markIn(text) !== undefined || NOTICE.test(text);
}

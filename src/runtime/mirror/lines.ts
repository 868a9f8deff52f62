// What the Doc should say. It depends on the log and the heading's mark, and never on the date.
import { LIMITS } from "../../../schema/limits.js";
import { MIRROR_LIMITS } from "../../../schema/mirror.js";
import { codeOf } from "../../../schema/text.js";
import { memoryLine } from "../store/lines.js";
import type { Memory, View } from "../store/view.js";

const HEADING =
  "Apocrypha: a copy of your memory, newest first. Edits made here are overwritten. Mirror ";
const PINS_TITLE = "Pinned now:";
/** The Doc does not change on that day, so this must be true before it and after. */
const LATER_PINS_TITLE = "Pinned from the [from] date in each line, and not before:";
const LOG_TITLE = "All memories:";
/** Opens a pin's line, as in wake. It also keeps every line of the Doc different. */
export const PIN = "* ";
const NOTICE = /^The log is too large for one Doc, so the oldest \d+ memories are left out\.$/;
/** Google drops these, breaks the line at them or fails the whole write. */
const UNSENDABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}\uE000-\uF8FF]/gu;

/** The memories that the Doc shows, as of the latest note's day: newest first, down to `first`. */
export interface Shown {
  first: number;
  count: number;
  lines: string[];
  /** The current pins, however old, under their titles. */
  pins: string[];
}

export function escaped(text: string): string {
  return text.normalize("NFC").replace(UNSENDABLE, (one) => `<${codeOf(one)}>`);
}

function lineOf(memory: Memory): string {
  return escaped(memoryLine({ ...memory, isNotYet: false, due: undefined, hasPassed: false }));
}

function pinLines(view: View): string[] {
  const pins = view.present.pins().map((id) => view.memory(id));
  const listed = (title: string, isLater: boolean): string[] => {
    const some = pins.filter((pin) => pin.isNotYet === isLater);
    const lines = some.slice(-LIMITS.currentPins).map((pin) => PIN + lineOf(pin));
    return lines.length > 0 ? [title, ...lines.reverse()] : [];
  };
  return [...listed(PINS_TITLE, false), ...listed(LATER_PINS_TITLE, true)];
}

export function shownOf(log: View): Shown {
  const view = log.on(log.lastNoted);
  const { docCharacters, trimmedAtOnce } = MIRROR_LIMITS;
  const shown: Shown = { first: view.count, count: view.count, lines: [], pins: pinLines(view) };
  for (let characters = 0; shown.first > 0; ) {
    const first = Math.floor((shown.first - 1) / trimmedAtOnce) * trimmedAtOnce;
    const lines = view
      .memories(first, shown.first - first)
      .map(lineOf)
      .reverse();
    characters += lines.reduce((sum, line) => sum + line.length + 1, 0);
    if (characters > docCharacters) break;
    shown.lines.push(...lines);
    shown.first = first;
  }
  return shown;
}

export function wantedLines({ first, lines, pins }: Shown, mark: string): string[] {
  const notice = `The log is too large for one Doc, so the oldest ${first} memories are left out.`;
  const pinned = pins.length > 0 ? [...pins, LOG_TITLE] : [];
  return [HEADING + mark, ...pinned, ...(first > 0 ? [notice] : []), ...lines];
}

/** The mark, if the text is the mirror's heading. */
export function markIn(text: string): string | undefined {
  const mark = text.slice(HEADING.length);
  return text.startsWith(HEADING) && /^[0-9a-f]{6}$/.test(mark) ? mark : undefined;
}

export function isHeadingOrNotice(text: string): boolean {
  return (
    markIn(text) !== undefined ||
    NOTICE.test(text) ||
    [PINS_TITLE, LATER_PINS_TITLE, LOG_TITLE].includes(text)
  );
}

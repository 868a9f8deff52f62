// The Doc's lines: what they should be, and how those that any release wrote are recognised.
import { crc32 } from "node:zlib";
import { LIMITS } from "../../../schema/limits.js";
import { MIRROR_LIMITS } from "../../../schema/mirror.js";
import { codeOf } from "../../../schema/text.js";
import { apartFromMarks, MARK, memoryLine } from "../store/lines.js";
import type { Entry } from "../store/log/memory.js";
import type { Memory, View } from "../store/view.js";

/** The mirror's mark follows it. */
export const HEADING =
  "Apocrypha: a copy of your memory, newest first. Edits made here are overwritten. Mirror ";
const PINS_TITLE = "Pinned now:";
/** The Doc does not change on that day, so this must be true before it and after. */
const LATER_PINS_TITLE = "Pinned from the [from] date in each line, and not before:";
const LOG_TITLE = "All memories:";
/** Opens a pin's line, as in wake. It also keeps every line of the Doc different. */
const PIN = "* ";
const NOTICE = /^The log is too large for one Doc, so the oldest \d+ memories are left out\.$/;
const ONLY_MARKS = new RegExp(`^(?: ${MARK.source})*$`);
/** Google drops these, breaks the line at them or fails the whole write. */
const UNSENDABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}\uE000-\uF8FF]/gu;

export function escaped(text: string): string {
  return text.normalize("NFC").replace(UNSENDABLE, (one) => `<${codeOf(one)}>`);
}

function lineOf(memory: Memory): string {
  return escaped(memoryLine({ ...memory, isNotYet: false, due: undefined, hasPassed: false }));
}

/** The current pins, however old, under their titles. */
function pinLines(view: View): string[] {
  const pins = view.present.pins().map((id) => view.memory(id));
  const listed = (title: string, isLater: boolean): string[] => {
    const some = pins.filter((pin) => pin.isNotYet === isLater);
    const lines = some.slice(-LIMITS.currentPins).map((pin) => PIN + lineOf(pin));
    return lines.length > 0 ? [title, ...lines.reverse()] : [];
  };
  const lines = [...listed(PINS_TITLE, false), ...listed(LATER_PINS_TITLE, true)];
  return lines.length > 0 ? [...lines, LOG_TITLE] : [];
}

/**
 * What should follow the heading, with the memories newest first, down to `first`. It is as of the
 * latest note's day, so that it depends on the log and never on the date.
 */
export function bodyOf(log: View): { body: string[]; first: number } {
  const view = log.on(log.lastNoted);
  const { docCharacters, trimmedAtOnce } = MIRROR_LIMITS;
  const shown: string[] = [];
  let first = view.count;
  for (let characters = 0; first > 0; ) {
    const from = Math.floor((first - 1) / trimmedAtOnce) * trimmedAtOnce;
    const lines = view.memories(from, first - from).map(lineOf);
    characters += lines.reduce((sum, line) => sum + line.length + 1, 0);
    if (characters > docCharacters) break;
    shown.push(...lines.reverse());
    first = from;
  }
  const notice = `The log is too large for one Doc, so the oldest ${first} memories are left out.`;
  return { body: [...pinLines(view), ...(first > 0 ? [notice] : []), ...shown], first };
}

/** The mark, if the text is the mirror's heading. */
export function markIn(text: string): string | undefined {
  const mark = text.slice(HEADING.length);
  return text.startsWith(HEADING) && /^[0-9a-f]{6}$/.test(mark) ? mark : undefined;
}

/** The id and date that open a memory's line. */
export function openingOf(text: string): { id: number; date: string } | undefined {
  const [, id, date] = /^#(\d+) ([\d?]{4}-[\d?]{2}-[\d?]{2}) /.exec(text.trimStart()) ?? [];
  return date ? { id: Number(id), date } : undefined;
}

function withoutPin(text: string): string {
  const line = text.trim();
  return line.startsWith(PIN) ? line.slice(PIN.length) : line;
}

/** The line as the log has it, which is also how release 0.1.0 showed it. */
function storedLine({ id, date, text }: Entry): string {
  return escaped(`#${id} ${date} ${text}`);
}

/** It covers the lines as they are stored, so that no later correction or withdrawal changes it. */
export function checksumOf(view: View, first: number, end: number): number {
  const entries = view.originals(first, end - first);
  const lines = entries.map((entry, offset) => storedLine(entry ?? view.memory(first + offset)));
  return crc32(lines.reverse().join("\n"));
}

/** Goes by id and date alone: the words may have been edited in the Doc, or erased from the log. */
export function isWithdrawnLine(text: string, view: View): boolean {
  const opening = openingOf(withoutPin(text));
  if (!opening || opening.id >= view.count) return false;
  if (!view.standings.withdrawn.has(opening.id)) return false;
  const { date, standing } = view.memory(opening.id);
  return date === opening.date || standing === "damaged";
}

/** Whether the text is a line of this log, as it stands or as it once stood. */
function isInLog(text: string, view: View): boolean {
  const line = escaped(withoutPin(text));
  const id = openingOf(line)?.id;
  if (id === undefined || id >= view.count) return false;
  if (isWithdrawnLine(line, view)) return true;
  const memory = view.memory(id);
  const opening = `#${id} ${memory.date}`;
  const spellings = [
    `${opening} ${apartFromMarks(memory.text)}`,
    `${opening} ${memory.text}`,
    `${opening} (withdrawn)`,
    storedLine(view.originals(id, 1)[0] ?? memory),
  ].map(escaped);
  return spellings.some((one) => line.startsWith(one) && ONLY_MARKS.test(line.slice(one.length)));
}

export function isOwnLine(text: string, view: View): boolean {
  const isTitle = [PINS_TITLE, LATER_PINS_TITLE, LOG_TITLE].includes(text);
  return isTitle || markIn(text) !== undefined || NOTICE.test(text) || isInLog(text, view);
}

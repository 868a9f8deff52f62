// Tells the lines that the mirror wrote, in this release or an earlier one, from all other text.
import { crc32 } from "node:zlib";
import { apartFromMarks, MARK } from "../store/lines.js";
import type { Entry } from "../store/log/memory.js";
import type { View } from "../store/view.js";
import { escaped, PIN } from "./lines.js";

const ONLY_MARKS = new RegExp(`^(?: ${MARK.source})*$`);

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
  if (!opening || opening.id >= view.count || !view.standings.withdrawn.has(opening.id))
    return false;
  const { date, standing } = view.memory(opening.id);
  return date === opening.date || standing === "damaged";
}

/** Whether the text is a line of this log, as it stands or as it once stood. */
export function isInLog(text: string, view: View): boolean {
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

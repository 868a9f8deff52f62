// Line shapes and wording that the tools share.
import { LIMITS } from "../../../schema/limits.js";
import { tools } from "../../../schema/tools.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import { halves } from "../../runtime/memory/blocks.js";
import type { Memory, Summary, View } from "../../runtime/memory/view.js";

type Command = keyof typeof tools;

export function call(command: Command, given: object): string {
  return `${tools[command].name} ${JSON.stringify(given)}`;
}

export function nextCall(command: Command, given: object): string {
  return `Next: ${call(command, given)}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function countedMemories(count: number): string {
  return counted(count, "memory", "memories");
}

export function indent(line: string): string {
  return `  ${line}`;
}

/** Another program may have stored a separator that some readers take for a new line. */
function oneLine(text: string): string {
  return text.replace(/[\v\f\u0085\u2028\u2029]/g, " ");
}

export function memoryLine(view: View, { id, date, text }: Memory): string {
  const replacer = view.marks.replacedBy(id);
  const mark = replacer === undefined ? "" : ` (replaced by #${replacer})`;
  return `#${id} ${date} ${oneLine(text)}${mark}`;
}

export function summaryLine(view: View, { block, firstDate, lastDate, text }: Summary): string {
  const range = formatBlock(block);
  const shown = text ?? `(damaged summary: drop it with ${call("forget", { range })})`;
  const mark = view.marks.isOutdated(block) ? " (some since replaced)" : "";
  return `#${range} ${firstDate}..${lastDate} ${oneLine(shown)}${mark}`;
}

/** What a block is compressed from: its memories, or the summaries of its halves. */
export function sourceLines(view: View, block: Block): string[] {
  return block.size <= LIMITS.rawBlockSize
    ? view.memories(block.start, block.size).map((memory) => memoryLine(view, memory))
    : view.summaries(halves(block)[0], 2).map((summary) => summaryLine(view, summary));
}

/** Bytes that the lines take in a reply. */
export function sizeOf(lines: string[]): number {
  return lines.reduce((bytes, line) => bytes + Buffer.byteLength(line) + 1, 0);
}

/** Room for a reply's lines, leaving enough for its opening and closing sentences and warnings. */
export const ROOM = LIMITS.replyBytes - 1_200;

/** The leading lines that fit a reply. Lines after them are never asked for. */
export function takeFitting(lines: Iterable<string>): string[] {
  const taken: string[] = [];
  let room = ROOM;
  for (const line of lines) {
    room -= sizeOf([line]);
    if (room < 0) break;
    taken.push(line);
  }
  return taken;
}

const DAMAGED_NAMED = 5;

function damageNotice({ damaged }: View): string {
  const named = damaged.slice(0, DAMAGED_NAMED).map((id) => `#${id}`);
  const more = damaged.length > DAMAGED_NAMED ? ", ..." : "";
  return `${counted(damaged.length, "damaged record")} (${named.join(", ")}${more}) cannot be read, so a fact or a correction may be missing. They should run \`apocrypha verify\`.`;
}

/** Damage that the owner should hear about, though this call could still be answered. */
export function warnings(view: View): string[] {
  return [view.fault?.message, view.damaged.length > 0 && damageNotice(view)]
    .filter(Boolean)
    .map((warning) => `Tell the owner: ${warning}`);
}

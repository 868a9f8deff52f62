// Line shapes and wording that the tools share.
import { LIMITS } from "../../../schema/limits.js";
import { tools } from "../../../schema/tools.js";
import { formatBlock } from "../../../schema/values.js";
import * as shapes from "../../runtime/store/lines.js";
import type { Summary, View } from "../../runtime/store/view.js";
import { counted } from "../words.js";

/** Writes a call down for whoever is to make it. */
export type Spell = (command: keyof typeof tools, given: object) => string;

export const asToolCall: Spell = (command, given) =>
  `${tools[command].name} ${JSON.stringify(given)}`;

/** What the wording of one reply depends on. */
export interface Voice {
  today: string;
  spell: Spell;
}

export function voiceOf(context: { services: { today: () => string }; terminal?: Spell }): Voice {
  return { today: context.services.today(), spell: context.terminal ?? asToolCall };
}

export function nextCall({ spell }: Voice, ...call: Parameters<Spell>): string {
  return `Next: ${spell(...call)}`;
}

export function indent(line: string): string {
  return `  ${line}`;
}

/** These memories' lines, indented so that they do not pass for the reply's own. */
export function quoted(view: View, ids: number[], { today }: Voice): string[] {
  return ids.map((id) => indent(shapes.memoryLine(view.memory(id), today)));
}

export function summaryLine(summary: Summary, { spell }: Voice): string {
  const range = formatBlock(summary.block);
  return shapes.summaryLine(
    summary,
    `(damaged summary: drop it with ${spell("forget", { range })})`,
  );
}

/** Bytes that the lines take in a reply. */
export function sizeOf(lines: string[]): number {
  return lines.reduce((bytes, line) => bytes + Buffer.byteLength(line) + 1, 0);
}

/** Room for a reply's lines, leaving enough for its opening and closing sentences and warnings. */
export const ROOM = LIMITS.replyBytes - 1_200;

/** The leading lines that fit. Lines after them are never asked for. */
export function takeFitting(lines: Iterable<string>, room = ROOM): string[] {
  const taken: string[] = [];
  let left = room;
  for (const line of lines) {
    left -= sizeOf([line]);
    if (left < 0) break;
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

// Line shapes and wording that the tools share.
import { LIMITS } from "../../../schema/limits.js";
import { type ToolKey, tools } from "../../../schema/tools.js";
import { formatBlock } from "../../../schema/values.js";
import { Recent } from "../../runtime/maps.js";
import * as shapes from "../../runtime/store/lines.js";
import type { Summary, View } from "../../runtime/store/view.js";
import type { IdProblem } from "../operations/bookkeeping.js";
import { counted, countedMemories, listedIds } from "../words.js";
import type { Reader } from "./context.js";

/** Room for a reply's lines, leaving enough for its opening and closing sentences and warnings. */
export const ROOM = LIMITS.replyBytes - 1_500;
/** An opening may take this much of a reply and still leave room for the longest task. */
const OPENING_ROOM = LIMITS.replyBytes / 2;
const KEPT_PER_VIEW = 8;
const DAMAGED_NAMED = 5;

export const MORE_FOLLOWS = "More follows; read it before answering.";

/** Writes a call down for whoever is to make it. */
export function spell({ terminal }: Reader, tool: ToolKey, given: object): string {
  return terminal?.(tool, given) ?? `${tools[tool].name} ${JSON.stringify(given)}`;
}

export function summaryLine(summary: Summary, reader: Reader): string {
  const forget = spell(reader, "forget", { range: formatBlock(summary.block) });
  return shapes.summaryLine(summary, `(damaged summary: drop it with ${forget})`);
}

/** Bytes that the lines take in a reply. */
export function sizeOf(lines: string[]): number {
  return lines.reduce((bytes, line) => bytes + Buffer.byteLength(line) + 1, 0);
}

/** The leading items whose lines fit. Items after them are never asked for. */
export function takeFitting<Item extends string | { line: string }>(
  items: Iterable<Item>,
  room = ROOM,
): Item[] {
  const taken: Item[] = [];
  let left = room;
  for (const item of items) {
    left -= sizeOf([typeof item === "string" ? item : item.line]);
    if (left < 0) break;
    taken.push(item);
  }
  return taken;
}

export function* linesOf(view: View, ids: Iterable<number>): Generator<string> {
  for (const id of ids) yield view.memory(id).line;
}

/** Of these memories, which are oldest first. So are the lines. */
export function newestThatFit(view: View, ids: number[] | Uint32Array): string[] {
  return takeFitting(linesOf(view, ids.toReversed())).reverse();
}

export interface Remark {
  heading: string;
  ids: number[];
}

/** The opening of a reply. The remarks' memories are quoted if there is room, or else only named. */
export function remarkLines(view: View, first: string[], all: Remark[]): string[] {
  const remarks = all.filter(({ ids }) => ids.length > 0);
  // Indented, so that they do not pass for the reply's own lines.
  const quote = (id: number): string => `  ${view.memory(id).line}`;
  const whole = [...first, ...remarks.flatMap(({ heading, ids }) => [heading, ...ids.map(quote)])];
  if (sizeOf(whole) <= OPENING_ROOM) return whole;
  const named = remarks.map(({ heading, ids }) => `${heading} ${listedIds(ids)}`);
  return takeFitting([...first, ...named], OPENING_ROOM);
}

export function explainIds(problem: IdProblem, argument = "ids"): string {
  if (problem.kind === "bookkeeping") {
    return `#${problem.id} in "${argument}" only records a withdrawal, a restoring or a label, and holds no fact.`;
  }
  const { id, count } = problem;
  const held = `but the log holds ${countedMemories(count)}`;
  const why = id < count ? "which this connection does not see" : held;
  return `"${argument}" names #${id}, ${why}. Find the id with apocrypha_search.`;
}

/** Remembers a reply's work for as long as the store stays as it is. It keeps a few for each view. */
export function perView<Value>(): (view: View, key: unknown[], make: () => Value) => Value {
  const known = new WeakMap<View, Recent<Value>>();
  return (view, parts, make) => {
    const key = JSON.stringify(parts);
    const values = known.get(view) ?? new Recent<Value>(KEPT_PER_VIEW);
    const value = values.get(key) ?? make();
    known.set(view, values.set(key, value));
    return value;
  };
}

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

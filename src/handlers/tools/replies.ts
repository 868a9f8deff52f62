// Line shapes and wording that the tools share.
import { LIMITS } from "../../../schema/limits.js";
import { tools } from "../../../schema/tools.js";
import { formatBlock } from "../../../schema/values.js";
import { Refusal } from "../../runtime/errors.js";
import * as shapes from "../../runtime/store/lines.js";
import type { Summary, View } from "../../runtime/store/view.js";
import type { IdProblem } from "../operations/bookkeeping.js";
import { counted, countedMemories, listedIds } from "../words.js";

const KEPT_PER_VIEW = 8;

/** Writes a call down for whoever is to make it. */
export type Spell = (command: keyof typeof tools, given: object) => string;

export const asToolCall: Spell = (command, given) =>
  `${tools[command].name} ${JSON.stringify(given)}`;

export function spellOf({ terminal }: { terminal?: Spell }): Spell {
  return terminal ?? asToolCall;
}

export function moreFollows(call: string): string[] {
  return ["More follows; read it before answering.", `Next: ${call}`];
}

export function startOver(why: string, call: string): Refusal {
  return new Refusal(`${why}\nNext: ${call}`);
}

/** A line that may be laid out on one page and sent with a later view. */
export interface Line {
  text: string;
  /** Names its memory or block. */
  key?: string;
  /** The same line with the marks that it has in a later view. */
  textIn?: (later: View) => string;
}

export function summaryLine(summary: Summary, spell: Spell): string {
  const forget = spell("forget", { range: formatBlock(summary.block) });
  return shapes.summaryLine(summary, `(damaged summary: drop it with ${forget})`);
}

/** Bytes that the lines take in a reply. */
export function sizeOf(lines: (string | Line)[]): number {
  const texts = lines.map((line) => (typeof line === "string" ? line : line.text));
  return texts.reduce((bytes, text) => bytes + Buffer.byteLength(text) + 1, 0);
}

/** Room for a reply's lines, leaving enough for its opening and closing sentences and warnings. */
export const ROOM = LIMITS.replyBytes - 1_500;
/** An opening may take this much of a reply and still leave room for the longest task. */
const OPENING_ROOM = LIMITS.replyBytes / 2;

/** The leading lines that fit. Lines after them are never asked for. */
export function takeFitting<Item extends string | Line>(
  lines: Iterable<Item>,
  room = ROOM,
): Item[] {
  const taken: Item[] = [];
  let left = room;
  for (const line of lines) {
    left -= sizeOf([line]);
    if (left < 0) break;
    taken.push(line);
  }
  return taken;
}

function* linesOf(view: View, ids: number[]): Generator<string> {
  for (const id of ids) yield view.memory(id).line;
}

/** Of these memories, which are oldest first. So are the lines. */
export function newestThatFit(view: View, ids: number[]): string[] {
  return takeFitting(linesOf(view, ids.toReversed())).reverse();
}

/** Indented, so that they do not pass for the reply's own lines. */
export function quoted(view: View, ids: number[]): string[] {
  return Array.from(linesOf(view, ids), (line) => `  ${line}`);
}

export interface Remark {
  heading: string;
  ids: number[];
}

/** The opening of a reply. The remarks' memories are quoted if there is room, or else only named. */
export function remarkLines(view: View, first: string[], all: Remark[]): string[] {
  const remarks = all.filter(({ ids }) => ids.length > 0);
  const whole = [
    ...first,
    ...remarks.flatMap(({ heading, ids }) => [heading, ...quoted(view, ids)]),
  ];
  if (sizeOf(whole) <= OPENING_ROOM) return whole;
  const named = remarks.map(({ heading, ids }) => `${heading} ${listedIds(ids)}`);
  return takeFitting([...first, ...named], OPENING_ROOM);
}

export function noSuchMemory(argument: string, id: number, count: number): string {
  const why =
    id < count
      ? "which this connection does not see"
      : `but the log holds ${countedMemories(count)}`;
  return `"${argument}" names #${id}, ${why}. Find the id with apocrypha_search.`;
}

export function explainIds(problem: IdProblem): string {
  if (problem.kind === "noSuchMemory") return noSuchMemory("ids", problem.id, problem.count);
  return `#${problem.id} in "ids" only records a withdrawal, a restoring or a label, and holds no fact.`;
}

/** Remembers a reply's work for as long as the store stays as it is. It keeps a few for each view. */
export function perView<Value>(): (view: View, key: string, make: () => Value) => Value {
  const known = new WeakMap<View, Map<string, Value>>();
  return (view, key, make) => {
    const values = known.get(view) ?? new Map<string, Value>();
    const value = values.get(key) ?? make();
    if (values.size >= KEPT_PER_VIEW) values.clear();
    known.set(view, values.set(key, value));
    return value;
  };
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

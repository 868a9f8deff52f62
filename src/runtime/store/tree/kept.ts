// Dropping a summary truncates level files, which also removes later summaries that were right.
// Those wait in KEPT/<size>, at the position they had, with a hash of their sources. Zeros mean
// "none here".
import { hash } from "node:crypto";
import { LIMITS } from "../../../../schema/limits.js";
import type { Block } from "../../../../schema/values.js";
import { splitRecords } from "../../disk/record-file.js";
import { blockAround, blockAt, indexOf, levelSizes } from "../blocks.js";
import type { StoreFiles, Tree } from "../files.js";
import { type Level, matchingSeal, type NewSummary, withdrawnWhenWritten } from "./level.js";

/** A block that is to lose its summary, and perhaps to get another text when its turn comes. */
export interface Rewrite {
  block: Block;
  text?: string;
}

export const BLOCKS_AT_ONCE = 1_024;
const HASH_CHARACTERS = 24;

export function sourceHash(bytes: Buffer): string {
  return hash("sha256", bytes).slice(0, HASH_CHARACTERS);
}

/** Shorter than `count` if sources are missing. */
export function sourceHashes(files: StoreFiles, first: Block, count: number): string[] {
  const isRaw = first.size <= LIMITS.rawBlockSize;
  const file = isRaw ? files.log : files.level(first.size / 2).summaries;
  const each = isRaw ? first.size : 2;
  const sources = splitRecords(file.read(indexOf(first) * each, count * each), file.width * each);
  return sources.map(sourceHash);
}

/** Where a level is cut, and the texts that differ from its own. Undefined means none. */
interface Cut {
  size: number;
  first: number;
  texts: Map<number, string | undefined>;
}

function planCuts(tree: Tree, rewrites: Rewrite[]): Cut[] {
  return levelSizes(tree.count).flatMap((size) => {
    const cut: Cut = { size, first: Infinity, texts: new Map() };
    for (const { block, text } of rewrites.filter((one) => one.block.size <= size)) {
      const index = indexOf(blockAround(block.start, size));
      cut.first = Math.min(cut.first, index);
      if (block.size === size || text === undefined) cut.texts.set(index, text);
    }
    return cut.first === Infinity ? [] : [cut];
  });
}

async function keep(tree: Tree, { size, first, texts }: Cut): Promise<void> {
  const { summaries, kept } = tree.files.level(size);
  const end = tree.summarised(size);
  const changesKept = ([index, text]: [number, string | undefined]): boolean =>
    text !== undefined || index < kept.stat().count;
  const keepsNothing = first >= end || (first === end - 1 && texts.has(first));
  if (keepsNothing && ![...texts].some(changesKept)) return;
  const put = (from: number, run: (string | undefined)[]): void => {
    const hashes = sourceHashes(tree.files, blockAt(size, from), run.length);
    const records = run.map((text, offset) => {
      const sources = hashes[offset];
      return text && sources ? { sources, text } : undefined;
    });
    kept.putValues(from, records);
  };
  await kept.create();
  for (let from = first; from < end; from += BLOCKS_AT_ONCE) {
    const run = summaries
      .values(from, Math.min(BLOCKS_AT_ONCE, end - from))
      .map((own, offset) => (texts.has(from + offset) ? texts.get(from + offset) : own?.text));
    put(from, run);
    await kept.sync();
  }
  for (const [index, text] of [...texts].filter((entry) => entry[0] >= end && changesKept(entry))) {
    put(index, [text]);
  }
  await kept.sync();
}

/**
 * Takes these blocks' summaries out, wherever they are. Those above a block that gets no text go
 * too; every other that the cut removes is kept. Needs the lock.
 */
export async function setAside(tree: Tree, rewrites: Rewrite[]): Promise<void> {
  await applyCuts(tree, planCuts(tree, rewrites));
}

/** One short step of `setAside`, from the end of the highest level. Each leaves a sound tree. */
export async function setSomeAside(tree: Tree, rewrites: Rewrite[]): Promise<void> {
  const cuts = planCuts(tree, rewrites);
  const cut = cuts.findLast(({ size, first }) => first < tree.summarised(size));
  if (!cut) return applyCuts(tree, cuts);
  const first = Math.max(cut.first, tree.summarised(cut.size) - BLOCKS_AT_ONCE);
  const texts = new Map([...cut.texts].filter(([index]) => index >= first));
  return applyCuts(tree, [{ size: cut.size, first, texts }]);
}

async function applyCuts(tree: Tree, lowestFirst: Cut[]): Promise<void> {
  // Highest first, so that a crash never leaves a summary above a dropped one.
  const cuts = lowestFirst.toReversed();
  for (const cut of cuts) await keep(tree, cut);
  for (const { size, first, texts } of cuts) {
    const { summaries, seals } = tree.files.level(size);
    if (first < tree.summarised(size)) await summaries.truncate(first);
    const sealed = seals.stat().count;
    for (const [index, text] of texts) {
      if (text === undefined && index < sealed) seals.putValues(index, [undefined]);
    }
  }
}

/** If another program filled the gap before `index`, it may also have written and forgotten it. */
function followsOwnSummary(level: Level, index: number): boolean {
  return index === 0 || level.read(index - 1).some((one) => matchingSeal(one)?.origin === "own");
}

/** Puts back a run of kept summaries starting at `next`, or drops that one if it is stale. */
export async function restoreKept(tree: Tree, next: Block): Promise<void> {
  const level = tree.files.level(next.size);
  const { kept } = level;
  const first = indexOf(next);
  const room = Math.min(BLOCKS_AT_ONCE, Math.floor(tree.count / next.size) - first);
  const count = followsOwnSummary(level, first) ? room : 0;
  const hashes = sourceHashes(tree.files, next, count);
  const restored: NewSummary[] = [];
  for (const summary of level.readKept(first, count)) {
    if (summary.text === undefined || summary.sources !== hashes[restored.length]) break;
    restored.push({ text: summary.text, withdrawn: withdrawnWhenWritten(summary) });
  }
  if (restored.length > 0) await level.append(first, restored);
  // A used copy must go, or another program's forget would bring it back.
  const used = Math.max(1, restored.length);
  if (first + used >= kept.stat().count) kept.remove();
  else kept.put(first, Buffer.alloc(used * kept.width));
}

// Dropping a summary truncates level files, which also removes later summaries that were right.
// Those wait in KEPT/<size>, at the position they had, with a hash of their sources. Zeros mean
// "none here".
import { createHash } from "node:crypto";
import { LIMITS } from "../../../../schema/limits.js";
import type { Block } from "../../../../schema/values.js";
import { keptSummaryCodec } from "../../../generated/records.js";
import { splitRecords } from "../../disk/record-file.js";
import { blockAround, blockAt, indexOf, levelSizes } from "../blocks.js";
import type { StoreFiles, Tree } from "../files.js";
import {
  appendSummaries,
  matchingSeal,
  putTreeSeals,
  readSealed,
  readTreeSeals,
  type Sealed,
} from "./summary-seals.js";

/** A block that is to lose its summary, and perhaps to get another text when its turn comes. */
export interface Rewrite {
  block: Block;
  text?: string;
}

const BLOCKS_AT_ONCE = 1_024;
const HASH_CHARACTERS = 24;
const NONE = Buffer.alloc(keptSummaryCodec.width);

export function sourceHash(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, HASH_CHARACTERS);
}

/** Shorter than `count` if sources are missing. */
export function sourceHashes(files: StoreFiles, first: Block, count: number): string[] {
  const [file, each] =
    first.size <= LIMITS.rawBlockSize ? [files.log, first.size] : [files.level(first.size / 2), 2];
  const sources = splitRecords(file.read(indexOf(first) * each, count * each), file.width * each);
  return sources.map(sourceHash);
}

export function readKept(
  files: StoreFiles,
  first: Block,
  count: number,
): (Sealed & { sources?: string })[] {
  const records = files.kept(first.size).records(indexOf(first), count);
  const seals = records.length > 0 ? readTreeSeals(files, first, count) : [];
  return records.map((record, offset) => {
    const kept = keptSummaryCodec.decode(record);
    return { text: kept?.text, sources: kept?.sources, seal: seals[offset] };
  });
}

export function isKept(files: StoreFiles, block: Block): boolean {
  return readKept(files, block, 1)[0]?.text !== undefined;
}

/** The positions from `first` up to `end` that hold no kept summary. */
export function* unkept(
  files: StoreFiles,
  size: number,
  first: number,
  end: number,
): Generator<number> {
  const file = files.kept(size);
  for (let from = first; from < end; from += BLOCKS_AT_ONCE) {
    const count = Math.min(BLOCKS_AT_ONCE, end - from);
    const bytes = file.read(from, count);
    for (let offset = 0; offset < count; offset++) {
      // A power cut can zero either end of a record.
      if (!bytes[offset * file.width] || !bytes[(offset + 1) * file.width - 1]) yield from + offset;
    }
  }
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
  const { files } = tree;
  const kept = files.kept(size);
  const end = tree.summarised(size);
  const changesKept = ([index, text]: [number, string | undefined]): boolean =>
    text !== undefined || index < kept.stat().count;
  const keepsNothing = first >= end || (first === end - 1 && texts.has(first));
  if (keepsNothing && ![...texts].some(changesKept)) return;
  const recordOf = (text: string | undefined, sources: string | undefined): Buffer =>
    text && sources ? keptSummaryCodec.encode({ sources, text }) : NONE;
  await kept.create();
  for (let from = first; from < end; from += BLOCKS_AT_ONCE) {
    const count = Math.min(BLOCKS_AT_ONCE, end - from);
    const hashes = sourceHashes(files, blockAt(size, from), count);
    const records = readSealed(files, blockAt(size, from), count).map(({ text }, offset) =>
      recordOf(texts.has(from + offset) ? texts.get(from + offset) : text, hashes[offset]),
    );
    kept.put(from, Buffer.concat(records));
    await kept.sync();
  }
  for (const [index, text] of [...texts].filter((entry) => entry[0] >= end && changesKept(entry))) {
    kept.put(index, recordOf(text, sourceHashes(files, blockAt(size, index), 1)[0]));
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
  const { files } = tree;
  // Highest first, so that a crash never leaves a summary above a dropped one.
  const cuts = lowestFirst.toReversed();
  for (const cut of cuts) await keep(tree, cut);
  for (const { size, first, texts } of cuts) {
    if (first < tree.summarised(size)) await files.level(size).truncate(first);
    const sealed = files.treeSeals(size).stat().count;
    for (const [index, text] of texts) {
      if (text !== undefined || index >= sealed) continue;
      await putTreeSeals(files, blockAt(size, index), [undefined]);
    }
  }
}

/** If another program filled the gap before `next`, it may also have written and forgotten `next`. */
function followsOwnSummary(files: StoreFiles, next: Block): boolean {
  if (next.start === 0) return true;
  const [before] = readSealed(files, blockAt(next.size, indexOf(next) - 1), 1);
  return Boolean(before && matchingSeal(before)?.isOwn);
}

/** Puts back a run of kept summaries starting at `next`, or drops that one if it is stale. */
export async function restoreKept(tree: Tree, next: Block): Promise<void> {
  const { files } = tree;
  const kept = files.kept(next.size);
  const first = indexOf(next);
  const room = Math.min(BLOCKS_AT_ONCE, Math.floor(tree.count / next.size) - first);
  const count = followsOwnSummary(files, next) ? room : 0;
  const hashes = sourceHashes(files, next, count);
  const restored: { text: string; withdrawn: number }[] = [];
  for (const summary of readKept(files, next, count)) {
    if (summary.text === undefined || summary.sources !== hashes[restored.length]) break;
    restored.push({ text: summary.text, withdrawn: matchingSeal(summary)?.withdrawn ?? 0 });
  }
  if (restored.length > 0) await appendSummaries(files, next, restored);
  // A used copy must go, or another program's forget would bring it back.
  const used = Math.max(1, restored.length);
  if (first + used >= kept.stat().count) kept.remove();
  else kept.put(first, Buffer.alloc(used * kept.width));
}

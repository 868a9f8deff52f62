// Forget truncates level files, which also removes later summaries that were right. Those wait in
// KEPT/<size>, at the position they had, with a hash of their sources. Zeros mean "none here".
import { createHash } from "node:crypto";
import { LIMITS } from "../../../schema/limits.js";
import type { Block } from "../../../schema/values.js";
import { keptSummaryCodec, summaryCodec } from "../../generated/records.js";
import { splitRecords } from "../disk/record-file.js";
import { blockAround, blockAt, indexOf, levelSizes } from "./blocks.js";
import type { StoreFiles } from "./files.js";
import type { View } from "./view.js";

const BLOCKS_AT_ONCE = 1_024;
const HASH_CHARACTERS = 24;
const NONE = Buffer.alloc(keptSummaryCodec.width);

/** Shorter than `count` if sources are missing. */
function sourceHashes(files: StoreFiles, first: Block, count: number): string[] {
  const [file, each] =
    first.size <= LIMITS.rawBlockSize ? [files.log, first.size] : [files.level(first.size / 2), 2];
  const sources = splitRecords(file.read(indexOf(first) * each, count * each), file.width * each);
  return sources.map((bytes) =>
    createHash("sha256").update(bytes).digest("hex").slice(0, HASH_CHARACTERS),
  );
}

export function isKept(files: StoreFiles, block: Block): boolean {
  return keptSummaryCodec.decode(files.kept(block.size).read(indexOf(block))) !== undefined;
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
      if (!bytes[offset * file.width]) yield from + offset;
    }
  }
}

/** Drops the kept copy of one block, and keeps the summaries that follow it in its level. */
async function keepAllAfter(view: View, dropped: Block): Promise<void> {
  const { files } = view;
  const { size } = dropped;
  const kept = files.kept(size);
  const end = view.summarised(size);
  if (indexOf(dropped) + 1 >= end && indexOf(dropped) >= kept.stat().count) return;
  await kept.create();
  kept.put(indexOf(dropped), NONE);
  for (let from = indexOf(dropped) + 1; from < end; from += BLOCKS_AT_ONCE) {
    const count = Math.min(BLOCKS_AT_ONCE, end - from);
    const hashes = sourceHashes(files, blockAt(size, from), count);
    const summaries = files.level(size).records(from, count);
    const records = summaries.map((record, offset) => {
      const text = summaryCodec.decode(record)?.text;
      const sources = hashes[offset];
      return text && sources ? keptSummaryCodec.encode({ sources, text }) : NONE;
    });
    kept.put(from, Buffer.concat(records));
    await kept.sync();
  }
  await kept.sync();
}

/** Drops a block's summary and those above it, wherever they are. Needs the lock. */
export async function forgetBlock(view: View, block: Block): Promise<void> {
  const dropped = levelSizes(view.count)
    .filter((size) => size >= block.size)
    .map((size) => blockAround(block.start, size))
    .reverse();
  for (const one of dropped) await keepAllAfter(view, one);
  // Highest first, so that a crash never leaves a summary above a forgotten one.
  for (const one of dropped) {
    if (view.hasSummary(one)) await view.files.level(one.size).truncate(indexOf(one));
  }
}

/** Puts back a run of kept summaries starting at `next`, or drops that one if it is stale. */
export async function restoreKept(view: View, next: Block): Promise<void> {
  const { files } = view;
  const kept = files.kept(next.size);
  const first = indexOf(next);
  const count = Math.min(BLOCKS_AT_ONCE, Math.floor(view.count / next.size) - first);
  const hashes = sourceHashes(files, next, count);
  const restored: Buffer[] = [];
  for (const record of kept.records(first, count)) {
    const summary = keptSummaryCodec.decode(record);
    if (!summary || summary.sources !== hashes[restored.length]) break;
    restored.push(summaryCodec.encode(summary));
  }
  if (restored.length > 0) {
    await files.level(next.size).append(first * summaryCodec.width, Buffer.concat(restored));
  }
  // A used copy must go, or another program's forget would bring it back.
  const used = Math.max(1, restored.length);
  if (first + used >= kept.stat().count) kept.remove();
  else kept.put(first, Buffer.alloc(used * kept.width));
}

// What must differ in a copy of the store for no file of it to hold a withdrawn memory's text.
// Summaries in the tree need no change: tidying has dropped those written with that text in view.
import { LIMITS } from "../../../../schema/limits.js";
import type { Block } from "../../../../schema/values.js";
import { keptSummaryCodec, memoryCodec, sealCodec } from "../../../generated/records.js";
import { Refusal } from "../../errors.js";
import { blockAround, indexOf, levelSizes } from "../blocks.js";
import { sourceHash, sourceHashes } from "../tree/kept.js";
import { erased, takeApart } from "../log/memory.js";
import { checksumOf } from "../log/seals.js";
import type { Verdict } from "../damage/verify.js";
import type { View } from "../view.js";

/** Bytes to put in place of others, by position. */
export type Patches = Map<number, Buffer>;

const CANNOT_ERASE =
  "The store is damaged, so withdrawn text could be where it would not be found. Verify and repair it, then try again.";

/** Repair cannot mend a damaged record, so that alone must not stand in the way. */
export function checkErasable(view: View, { findingCount }: Verdict): void {
  if (view.fault || findingCount > view.damaged.length) throw new Refusal(CANNOT_ERASE, "verify");
}

/** Changes `chunk`, which was read from `start`. */
export function applyPatches(patches: Patches, start: number, chunk: Buffer): Buffer {
  for (const [position, bytes] of patches) {
    const offset = position - start;
    if (offset >= chunk.length || offset + bytes.length <= 0) continue;
    bytes.copy(chunk, Math.max(0, offset), Math.max(0, -offset));
  }
  return chunk;
}

/** The blocks of one size that hold a withdrawn memory. */
export function blocksWithWithdrawn({ standings }: View, size: number): Block[] {
  const starts = new Set([...standings.withdrawn].map((id) => blockAround(id, size).start));
  return [...starts].map((start) => ({ start, size }));
}

/**
 * The record for KEPT. A summary that still waits there was written without the text, but must get
 * the hash of its erased sources. Anything else there may be an old summary, and is cleared.
 */
function keptAfterwards(view: View, block: Block, log: Patches): Buffer {
  const { files } = view;
  const cleared = Buffer.alloc(keptSummaryCodec.width);
  const level = files.level(block.size);
  const kept = level.kept.at(indexOf(block));
  const isWaiting = indexOf(block) >= view.summarised(block.size);
  if (!isWaiting || kept?.text === undefined) return cleared;
  if (block.size > LIMITS.rawBlockSize) return level.kept.read(indexOf(block));
  if (kept.sources !== sourceHashes(files, block, 1)[0]) return cleared;
  const records = files.log.read(block.start, block.size);
  const sources = sourceHash(applyPatches(log, block.start * files.log.width, records));
  return keptSummaryCodec.encode({ sources, text: kept.text });
}

/** By file name. Needs the lock, and a view that has just been tidied. */
export function planErasure(view: View): Map<string, Patches> {
  if (view.fault) throw new Refusal(CANNOT_ERASE, "verify");
  const { files, standings } = view;
  const log: Patches = new Map();
  const seals: Patches = new Map();
  for (const id of standings.withdrawn) {
    const [entry] = view.originals(id, 1);
    const [seal] = view.seals(id, 1);
    // A damaged record may still hold the words, but its date and markers are lost.
    const date = entry?.date ?? (seal?.time ?? new Date().toISOString()).slice(0, 10);
    const record = memoryCodec.encode({ id, date, text: erased(entry ?? takeApart("")) });
    log.set(id * files.log.width, record);
    if (!seal) continue;
    seals.set(id * files.seals.width, sealCodec.encode({ ...seal, checksum: checksumOf(record) }));
  }
  const plan = new Map([
    [files.log.name, log],
    [files.seals.name, seals],
  ]);
  for (const size of levelSizes(view.count)) {
    const { kept } = files.level(size);
    if (!kept.stat().exists) continue;
    const patches: Patches = new Map();
    for (const block of blocksWithWithdrawn(view, size)) {
      patches.set(indexOf(block) * kept.width, keptAfterwards(view, block, log));
    }
    plan.set(kept.name, patches);
  }
  return plan;
}

// What must differ in a copy of the store for no file of it to hold a withdrawn memory's text.
// Summaries in the tree need no change: tidying has dropped those written with that text in view.
import { LIMITS } from "../../../../schema/limits.js";
import type { Block } from "../../../../schema/values.js";
import { keptSummaryCodec, memoryCodec, sealCodec } from "../../../generated/records.js";
import type { RecordFile } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import { blockAround, indexOf, levelSizes } from "../blocks.js";
import { readKept, sourceHash, sourceHashes } from "../tree/kept.js";
import { erased, takeApart } from "../log/memory.js";
import { checksumOf } from "../log/seals.js";
import type { Verdict } from "../damage/verify.js";
import type { View } from "../view.js";

/** Bytes to put in place of others, by position. */
type Patches = Map<number, Buffer>;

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

/**
 * The record for KEPT. A summary that still waits there was written without the text, but must get
 * the hash of its erased sources. Anything else there may be an old summary, and is cleared.
 */
function keptAfterwards(view: View, block: Block, log: Patches): Buffer {
  const { files } = view;
  const [kept] = readKept(files, block, 1);
  const isWaiting = indexOf(block) >= view.summarised(block.size);
  if (!isWaiting || kept?.text === undefined) return Buffer.alloc(keptSummaryCodec.width);
  if (block.size > LIMITS.rawBlockSize) return files.kept(block.size).read(indexOf(block));
  if (kept.sources !== sourceHashes(files, block, 1)[0])
    return Buffer.alloc(keptSummaryCodec.width);
  const records = files.log.read(block.start, block.size);
  const sources = sourceHash(applyPatches(log, block.start * files.log.width, records));
  return keptSummaryCodec.encode({ sources, text: kept.text });
}

/** By file name. Needs the lock, and a view that has just been tidied. */
export function planErasure(view: View): Map<string, Patches> {
  if (view.fault) throw new Refusal(CANNOT_ERASE, "verify");
  const { files, standings } = view;
  const plan = new Map<string, Patches>();
  const patchesOf = ({ name }: RecordFile): Patches => {
    if (!plan.has(name)) plan.set(name, new Map());
    return plan.get(name) as Patches;
  };
  const put = (file: RecordFile, index: number, record: Buffer): void =>
    void patchesOf(file).set(index * file.width, record);

  for (const id of standings.withdrawn) {
    const [[entry], [seal]] = [view.originals(id, 1), view.seals(id, 1)];
    // A damaged record may still hold the words, but its date and markers are lost.
    const date = entry?.date ?? (seal?.time ?? new Date().toISOString()).slice(0, 10);
    const record = memoryCodec.encode({ id, date, text: erased(entry ?? takeApart("")) });
    put(files.log, id, record);
    if (seal) put(files.seals, id, sealCodec.encode({ ...seal, checksum: checksumOf(record) }));
  }
  for (const size of levelSizes(view.count)) {
    const kept = files.kept(size);
    const starts = new Set([...standings.withdrawn].map((id) => blockAround(id, size).start));
    for (const start of kept.stat().exists ? starts : []) {
      const block = { start, size };
      put(kept, indexOf(block), keptAfterwards(view, block, patchesOf(files.log)));
    }
  }
  return plan;
}

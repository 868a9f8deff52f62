// Finds summaries that must not be shown: those that stand at the wrong block, and those that may
// hold a withdrawn memory.
import type { Block } from "../../../../schema/values.js";
import { CHUNK_RECORDS } from "../../disk/record-file.js";
import { blockAround, blockAt, indexOf } from "../blocks.js";
import type { StoreFiles } from "../files.js";
import { readKept, type Rewrite } from "./kept.js";
import type { Withdrawals } from "../markers/withdrawals.js";
import {
  matchingSeal,
  readSealed,
  readTreeSeals,
  type Sealed,
  textChecksum,
} from "./summary-seals.js";

/** More than one, since another program may have filled the place that a deleted line left. */
const LAST_FEW = 4;

/** Whether its seal says that it was written without just the memories that are withdrawn now. */
export function respectsWithdrawals(
  withdrawals: Withdrawals,
  block: Block,
  summary: Sealed,
): boolean {
  return (matchingSeal(summary)?.withdrawn ?? 0) === withdrawals.checksumOf(block);
}

/** Of the blocks around these ids, those whose summary, in the level or kept, does not respect the withdrawals. */
export function findUntrusted(
  files: StoreFiles,
  withdrawals: Withdrawals,
  { size, summarised }: { size: number; summarised: number },
  ids: number[],
): Block[] {
  const starts = new Set(ids.map((id) => blockAround(id, size).start));
  return [...starts]
    .map((start) => ({ start, size }))
    .filter((block) => {
      const [summary] = (indexOf(block) < summarised ? readSealed : readKept)(files, block, 1);
      return summary?.text !== undefined && !respectsWithdrawals(withdrawals, block, summary);
    });
}

/** A line that is removed, added or rewritten shows at the end of the first `sealed` summaries. */
export function endsUnlikeSeals(files: StoreFiles, size: number, sealed: number): boolean {
  const first = Math.max(0, sealed - LAST_FEW);
  return (
    sealed > 0 &&
    readSealed(files, blockAt(size, first), sealed - first).some(
      (summary) => summary.text !== undefined && !matchingSeal(summary),
    )
  );
}

/**
 * What to do with a level in which a summary stands where another was sealed: from the first such
 * place, each block gets its own text back, or none. A text that no seal knows is another program's
 * rewrite, and needs nothing.
 */
export function findMoved(files: StoreFiles, size: number, memories: number): Rewrite[] {
  const blocks = Math.floor(memories / size);
  const strays = new Map<string, { text: string; index: number; isSealed: boolean }>();
  const inPlace = new Set<string>();
  const gaps: { index: number; checksum?: string }[] = [];
  for (let from = 0; from <= blocks; from += CHUNK_RECORDS) {
    const first = blockAt(size, from);
    const summaries = readSealed(files, first, CHUNK_RECORDS);
    const seals = readTreeSeals(files, first, CHUNK_RECORDS);
    for (let offset = 0; offset < Math.max(summaries.length, seals.length); offset++) {
      const [index, text, seal] = [from + offset, summaries[offset]?.text, seals[offset]];
      if (seal && matchingSeal({ text, seal })) {
        inPlace.add(seal.checksum);
        continue;
      }
      if (text !== undefined && !strays.has(textChecksum(text)))
        strays.set(textChecksum(text), { text, index, isSealed: Boolean(seal) });
      if (index < blocks) gaps.push({ index, checksum: seal?.checksum });
    }
  }
  const inLevel = files.level(size).stat().count;
  const found = gaps.map(({ index, checksum = "" }) => ({ index, stray: strays.get(checksum) }));
  const first = [
    ...found.flatMap(({ index, stray }) => (stray ? [index, stray.index] : [])),
    // A copy of a summary that is still in its own place, over one that we knew.
    ...[...strays].flatMap(([sum, { index, isSealed }]) =>
      isSealed && inPlace.has(sum) ? index : [],
    ),
  ].reduce((lowest, index) => Math.min(lowest, index), Infinity);
  return found
    .filter(({ index, stray }) => index >= first && (stray !== undefined || index < inLevel))
    .map(({ index, stray }) => ({ block: blockAt(size, index), text: stray?.text }));
}

import { CHUNK_RECORDS } from "../../disk/record-file.js";
import { blockAt } from "../blocks.js";
import type { Tree } from "../files.js";
import { checksumOf } from "../log/seals.js";
import { type Rewrite, setAside } from "./kept.js";
import { type Level, matchingSeal } from "./level.js";

/**
 * What to do with a level in which a summary stands where another was sealed: from the first such
 * place, each block gets its own text back, or none. A text that no seal knows is another program's
 * rewrite, and needs nothing.
 */
export function findMoved(level: Level, memories: number): Rewrite[] {
  const blocks = Math.floor(memories / level.size);
  const strays = new Map<string, { text: string; index: number; isSealed: boolean }>();
  const inPlace = new Set<string>();
  const gaps: { index: number; checksum?: string }[] = [];
  for (let from = 0; from <= blocks; from += CHUNK_RECORDS) {
    const summaries = level.summaries.values(from, CHUNK_RECORDS);
    const seals = level.seals.values(from, CHUNK_RECORDS);
    for (let offset = 0; offset < Math.max(summaries.length, seals.length); offset++) {
      const index = from + offset;
      const text = summaries[offset]?.text;
      const seal = seals[offset];
      if (seal && matchingSeal({ text, seal })) {
        inPlace.add(seal.checksum);
        continue;
      }
      if (text !== undefined && !strays.has(checksumOf(text)))
        strays.set(checksumOf(text), { text, index, isSealed: Boolean(seal) });
      if (index < blocks) gaps.push({ index, checksum: seal?.checksum });
    }
  }
  const found = gaps.map(({ index, checksum = "" }) => ({ index, stray: strays.get(checksum) }));
  let first = Infinity;
  for (const { index, stray } of found) {
    if (stray) first = Math.min(first, index, stray.index);
  }
  for (const [checksum, { index, isSealed }] of strays) {
    // A copy of a summary that is still in its own place, over one that we knew.
    if (isSealed && inPlace.has(checksum)) first = Math.min(first, index);
  }
  const inLevel = level.summaries.stat().count;
  return found
    .filter(({ index, stray }) => index >= first && (stray || index < inLevel))
    .map(({ index, stray }) => ({ block: blockAt(level.size, index), text: stray?.text }));
}

/** Puts moved summaries back where they belong, or else accepts the level as it now is. */
export async function reconcile(tree: Tree, level: Level): Promise<void> {
  const moved = findMoved(level, tree.count);
  if (moved.length > 0) await setAside(tree, moved);
  else await level.sealFound(0, tree.summarised(level.size));
}

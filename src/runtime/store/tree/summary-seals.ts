// A summary names neither its block nor what it was written from. Its seal, at the same position
// in TREE_SEALS/<size>, does both. Seals outlast a cut of the level, so they serve kept summaries too.
import { setImmediate as nextTurn } from "node:timers/promises";
import { crc32 } from "node:zlib";
import type { Block } from "../../../../schema/values.js";
import { summaryCodec, summarySealCodec } from "../../../generated/records.js";
import { blockAt, indexOf } from "../blocks.js";
import type { StoreFiles } from "../files.js";
import { hex, SEALS_PER_TURN } from "../log/seals.js";

export interface TreeSeal {
  checksum: string;
  /** This program put the summary in its place, as opposed to finding it there. */
  isOwn: boolean;
  /** Which of the block's memories were withdrawn when it was saved: `Withdrawals.checksumOf`. */
  withdrawn: number;
}

/** A summary's text, undefined if it is damaged or missing, and the seal at its position. */
export interface Sealed {
  text: string | undefined;
  seal: TreeSeal | undefined;
}

export function textChecksum(text: string): string {
  return hex(crc32(text));
}

/** The seal, if it is of this very text. */
export function matchingSeal({ text, seal }: Sealed): TreeSeal | undefined {
  return text !== undefined && seal?.checksum === textChecksum(text) ? seal : undefined;
}

export function readTreeSeals(
  files: StoreFiles,
  first: Block,
  count: number,
): (TreeSeal | undefined)[] {
  return files
    .treeSeals(first.size)
    .records(indexOf(first), count)
    .map((record, offset) => {
      const seal = summarySealCodec.decode(record);
      if (seal?.start !== first.start + offset * first.size) return undefined;
      const { checksum, origin, withdrawn } = seal;
      return { checksum, isOwn: origin === "own", withdrawn: Number.parseInt(withdrawn, 16) };
    });
}

/** Ends early where the level does. */
export function readSealed(files: StoreFiles, first: Block, count: number): Sealed[] {
  const seals = readTreeSeals(files, first, count);
  return files
    .level(first.size)
    .records(indexOf(first), count)
    .map((record, offset) => ({ text: summaryCodec.decode(record)?.text, seal: seals[offset] }));
}

/** Undefined clears a seal. Nothing is synced. */
export async function putTreeSeals(
  files: StoreFiles,
  first: Block,
  seals: (TreeSeal | undefined)[],
): Promise<void> {
  const file = files.treeSeals(first.size);
  if (!file.stat().exists) await file.create();
  const records = seals.map((seal, offset) =>
    seal
      ? summarySealCodec.encode({
          start: first.start + offset * first.size,
          checksum: seal.checksum,
          origin: seal.isOwn ? "own" : "seen",
          withdrawn: hex(seal.withdrawn),
        })
      : Buffer.alloc(file.width),
  );
  file.put(indexOf(first), Buffer.concat(records));
}

/** Seals, as found, the summaries from `first` up to `end` that another program wrote. */
export async function sealFound(
  files: StoreFiles,
  size: number,
  first: number,
  end: number,
): Promise<void> {
  for (let from = first; from < end; from += SEALS_PER_TURN) {
    const block = blockAt(size, from);
    const seals = readSealed(files, block, Math.min(SEALS_PER_TURN, end - from)).map((one) =>
      one.text === undefined || matchingSeal(one)
        ? one.seal
        : { checksum: textChecksum(one.text), isOwn: false, withdrawn: 0 },
    );
    await putTreeSeals(files, block, seals);
    await nextTurn();
  }
}

/** Adds summaries to the end of their level. Seals go first, so that none is ever seen without. */
export async function appendSummaries(
  files: StoreFiles,
  first: Block,
  summaries: { text: string; withdrawn: number }[],
): Promise<void> {
  const [level, seals] = [files.level(first.size), files.treeSeals(first.size)];
  const sealed = seals.stat().count;
  // A seal that records withdrawals cannot be made later from the summary, so it is synced.
  const hasWithdrawals = summaries.some(({ withdrawn }) => withdrawn !== 0);
  if (hasWithdrawals || indexOf(first) - sealed <= SEALS_PER_TURN) {
    await sealFound(files, first.size, sealed, indexOf(first));
    const own = summaries.map(({ text, withdrawn }) => ({
      checksum: textChecksum(text),
      isOwn: true,
      withdrawn,
    }));
    await putTreeSeals(files, first, own);
  }
  if (hasWithdrawals) await seals.sync();
  const records = summaries.map((summary) => summaryCodec.encode(summary));
  await level.append(indexOf(first) * level.width, Buffer.concat(records));
}

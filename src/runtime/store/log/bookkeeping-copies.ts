// A withdrawal or a label lives in one record, and damage to that record would show what it hid.
// So BOOKKEEPING.txt holds a copy of each, tied to the record by its checksum.
import { FIXED_WORDS } from "../../../../schema/markers.js";
import { type BookkeepingCopyRecord, bookkeepingCopyCodec } from "../../../generated/records.js";
import type { StoreFiles } from "../files.js";
import { type Markers, takeApart } from "./memory.js";
import { checksumOf, readSeals } from "./seals.js";

/** By the id of the record. */
export type Copies = Map<number, BookkeepingCopyRecord[]>;

export function readCopies({ bookkeeping }: StoreFiles): Copies {
  const copies: Copies = new Map();
  for (const record of bookkeeping.records(0, bookkeeping.stat().count)) {
    const copy = bookkeepingCopyCodec.decode(record);
    if (copy) copies.set(copy.id, [...(copies.get(copy.id) ?? []), copy]);
  }
  return copies;
}

/** Empties `waiting` into the file, but for those that another process has added. Needs the lock. */
export async function moveToCopies(
  files: StoreFiles,
  waiting: BookkeepingCopyRecord[],
): Promise<void> {
  const [file, stored, count] = [files.bookkeeping, readCopies(files), waiting.length];
  const isStored = ({ id, checksum, text }: BookkeepingCopyRecord): boolean =>
    Boolean(stored.get(id)?.some((copy) => copy.checksum === checksum && copy.text === text));
  const records = waiting
    .filter((copy) => !isStored(copy))
    .map((copy) => bookkeepingCopyCodec.encode(copy));
  if (records.length > 0) {
    if (!file.stat().exists) await file.create();
    file.put(file.stat().count, Buffer.concat(records));
    await file.sync();
  }
  waiting.splice(0, count);
}

export function mayBeWithdrawal(record: Buffer): boolean {
  return record.includes("[withdraws") || record.includes(FIXED_WORDS.withdrawal);
}

/**
 * What a record said when it was written: its copies, or, for a damaged withdrawal with no copy,
 * every number that can still be read in it. A copy of another record with that id is ignored.
 */
export function originalMarkers(
  files: StoreFiles,
  copies: Copies,
  { id, record, isReadable }: { id: number; record: Buffer; isReadable: boolean },
): Markers[] {
  const checksum = checksumOf(record);
  const candidates = copies.get(id) ?? [];
  const sealed = candidates.some((copy) => copy.checksum === checksum)
    ? checksum
    : readSeals(files, id, 1)[0]?.checksum;
  const written = sealed ?? (isReadable ? checksum : candidates.at(-1)?.checksum);
  const own = candidates.filter((copy) => copy.checksum === written);
  if (own.length > 0) return own.map(({ text }) => takeApart(text).markers);
  if ((isReadable && written === checksum) || !mayBeWithdrawal(record)) return [];
  const afterDate = record.toString("latin1", `#${id} YYYY-MM-DD`.length);
  return [{ ...takeApart("").markers, withdraws: (afterDate.match(/\d+/g) ?? []).map(Number) }];
}

// A withdrawal or a label lives in one record, and damage to that record would show what it hid.
// So BOOKKEEPING.txt holds a copy of each, tied to the record by its checksum.
import { FIXED_WORDS } from "../../../../schema/markers.js";
import type { BookkeepingCopyRecord } from "../../../generated/records.js";
import { addTo } from "../../maps.js";
import type { StoreFiles } from "../files.js";
import { type Markers, takeApart } from "./memory.js";
import { checksumOf } from "./seals.js";

/** By the id of the record. */
export type Copies = Map<number, BookkeepingCopyRecord[]>;

export function readCopies({ bookkeeping }: StoreFiles): Copies {
  const copies: Copies = new Map();
  for (const copy of bookkeeping.values(0, bookkeeping.stat().count)) {
    if (copy) addTo(copies, copy.id, copy);
  }
  return copies;
}

/** Empties `waiting` into the file, but for those that another process has added. Needs the lock. */
export async function moveToCopies(
  files: StoreFiles,
  waiting: BookkeepingCopyRecord[],
): Promise<void> {
  const { bookkeeping } = files;
  const stored = readCopies(files);
  const count = waiting.length;
  const isStored = ({ id, checksum, text }: BookkeepingCopyRecord): boolean =>
    Boolean(stored.get(id)?.some((copy) => copy.checksum === checksum && copy.text === text));
  const missing = waiting.filter((copy) => !isStored(copy));
  if (missing.length > 0) {
    if (!bookkeeping.stat().exists) await bookkeeping.create();
    bookkeeping.putValues(bookkeeping.stat().count, missing);
    await bookkeeping.sync();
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
    : files.seals.at(id)?.checksum;
  const written = sealed ?? (isReadable ? checksum : candidates.at(-1)?.checksum);
  const own = candidates.filter((copy) => copy.checksum === written);
  if (own.length > 0) return own.map(({ text }) => takeApart(text).markers);
  if ((isReadable && written === checksum) || !mayBeWithdrawal(record)) return [];
  const afterDate = record.toString("latin1", `#${id} YYYY-MM-DD`.length);
  return [{ ...takeApart("").markers, withdraws: (afterDate.match(/\d+/g) ?? []).map(Number) }];
}

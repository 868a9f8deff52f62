// A last line of bare text normally needs `repair`. But an import that was cut off in mid-record
// can tell, when run again, that the line is the start of its next record, and set it aside.
import { type MemoryRecord, memoryCodec } from "../../../generated/records.js";
import type { Store } from "../store.js";
import { setTailAside, type Tail } from "../log/tails.js";
import type { View } from "../view.js";

/** Without a date, any will match: the cut record was given the day of the first attempt. */
type NextRecord = Pick<MemoryRecord, "text"> & Partial<Pick<MemoryRecord, "date">>;

/** The bare tail with which this record starts, if that is the store's only fault. */
export function findOwnTail({ fault, chores }: View, { text, date }: NextRecord): Tail | undefined {
  const [tail] = chores.tails;
  const cut = tail && memoryCodec.decode(tail.record);
  if (fault?.kind !== "bareTail" || !cut) return undefined;
  const record = memoryCodec.encode({ id: cut.id, date: date ?? cut.date, text });
  return record.subarray(0, tail.bytes.length).equals(tail.bytes) ? tail : undefined;
}

export function clearOwnTail(store: Store, next: NextRecord): Promise<void> {
  return store.exclusive(async ({ view }) => {
    const tail = findOwnTail(view, next);
    if (tail) await setTailAside(store.dir, tail);
  });
}

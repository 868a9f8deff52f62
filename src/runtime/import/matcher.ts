import { normalise } from "../../../schema/text.js";
import { CHUNK_RECORDS } from "../disk/record-file.js";
import {
  erased,
  isBookkeeping,
  putTogether,
  type Entry as Stored,
  takeApart,
} from "../store/log/memory.js";
import type { View } from "../store/view.js";
import type { Entry } from "./entries.js";

/**
 * The ids in `replaces` differ from store to store, so they are no part of what a memory says.
 * A withdrawal says nothing but its ids, which `toFileId` makes the file's.
 */
function wording(text: string, toFileId = (id: number): number => id): string {
  if (!text.startsWith("[")) return text;
  const { markers, words } = takeApart(text);
  const [withdraws, restores] = [markers.withdraws.map(toFileId), markers.restores.map(toFileId)];
  return putTogether({ markers: { ...markers, replaces: [], withdraws, restores }, words });
}

/**
 * Finds the entries that the store holds already. Each memory answers for one entry at most.
 * A withdrawn memory answers too, or importing a file again would bring its text back.
 */
export class Matcher {
  /** The latest date among the memories that no entry accounts for. */
  newestOther = "";
  /** Entries by date and wording, last first. An undated one is filed under no date. */
  private readonly waiting = new Map<string, Map<string, Entry | Entry[]>>();
  private isFiled = false;
  private readonly withdrawals: Set<number>;
  private readonly fileIds = new Map<number, number>();

  constructor(private readonly entries: Entry[]) {
    const marked = entries.filter(({ text }) => text.startsWith("["));
    this.withdrawals = new Set(
      marked.flatMap(({ text }) => {
        const { markers } = takeApart(text);
        return [...markers.withdraws, ...markers.restores];
      }),
    );
  }

  /** Gives entries the ids of matching memories, from the id `first` on. */
  match(view: View, first: number): void {
    if (first < view.count) this.fileAll();
    for (let from = first; from < view.count; from += CHUNK_RECORDS) {
      for (const stored of view.originals(from, Math.min(CHUNK_RECORDS, view.count - from))) {
        if (stored) this.matchOne(stored, view.standings.withdrawn.has(stored.id));
      }
    }
  }

  /** Records that an entry is in the store. */
  settle(entry: Entry, storeId: number): void {
    const { fileId = -1 } = entry;
    entry.storeId = storeId;
    if (this.withdrawals.has(fileId)) this.fileIds.set(storeId, fileId);
  }

  private fileAll(): void {
    if (this.isFiled) return;
    this.isFiled = true;
    // Other readings go in first, so that they are taken last.
    for (const reading of ["otherText", "text"] as const) {
      for (const entry of this.entries.toReversed()) this.file(entry, entry[reading]);
    }
  }

  private file(entry: Entry, text: string | undefined): void {
    if (!text) return;
    const [date, words] = [entry.isDated ? entry.date : "", wording(text)];
    const ofDate = this.waiting.get(date) ?? new Map<string, Entry | Entry[]>();
    const same = ofDate.get(words);
    // Nearly all are alone, and a list for each would double what a large file needs.
    if (Array.isArray(same)) same.push(entry);
    else ofDate.set(words, same ? [same, entry] : entry);
    this.waiting.set(date, ofDate);
  }

  private matchOne(stored: Stored, isWithdrawn: boolean): void {
    const { id, date, text, markers } = stored;
    // An id that points ahead has no effect, and is the same in the file.
    const toFileId = (named: number): number =>
      named >= id ? named : (this.fileIds.get(named) ?? -1);
    const words = wording(normalise(text), toFileId);
    const entry =
      this.take(date, words) ??
      this.take("", words) ??
      (isWithdrawn ? this.take(date, wording(erased(stored))) : undefined);
    if (entry) this.settle(entry, id);
    else if (date > this.newestOther && !isBookkeeping(markers)) this.newestOther = date;
  }

  private take(date: string, words: string): Entry | undefined {
    const same = this.waiting.get(date)?.get(words);
    if (!Array.isArray(same)) return same?.storeId === undefined ? same : undefined;
    while (same.at(-1)?.storeId !== undefined) same.pop();
    return same.pop();
  }
}

import { normalise } from "../../../../schema/values.js";
import { formatMarkers, parseMarkers } from "../../memory/markers.js";
import type { Memory, View } from "../../memory/view.js";
import type { Entry } from "./entries.js";

/** Ids in a marker differ from store to store, so they are no part of what a memory says. */
function wording(text: string): string {
  return text.startsWith("[") ? formatMarkers({ ...parseMarkers(text), replaces: [] }) : text;
}

/** Finds the entries that the store holds already. Each memory answers for one entry at most. */
export class Matcher {
  /** The latest date among the memories that no entry accounts for. */
  newestOther = "";
  /** Entries by date and wording, last first. An undated one is filed under no date. */
  private readonly waiting = new Map<string, Entry[]>();

  constructor(entries: Entry[]) {
    // Other readings go in first, so that they are taken last.
    for (const reading of ["otherText", "text"] as const) {
      for (const entry of entries.toReversed()) this.file(entry, entry[reading]);
    }
  }

  private file(entry: Entry, text: string | undefined): void {
    if (!text) return;
    const key = `${entry.isDated ? entry.date : ""} ${wording(text)}`;
    const same = this.waiting.get(key);
    if (same) same.push(entry);
    else this.waiting.set(key, [entry]);
  }

  /** Gives entries the ids of matching memories, from the id `first` on. */
  match(view: View, first: number): void {
    for (const chunk of view.memoryChunks(first)) {
      for (const memory of chunk) if (!memory.damaged) this.matchOne(memory);
    }
  }

  private matchOne({ id, date, text }: Memory): void {
    const words = wording(normalise(text));
    const entry = this.take(`${date} ${words}`) ?? this.take(` ${words}`);
    if (entry) entry.storeId = id;
    else if (date > this.newestOther) this.newestOther = date;
  }

  private take(key: string): Entry | undefined {
    const same = this.waiting.get(key);
    while (same?.at(-1)?.storeId !== undefined) same?.pop();
    return same?.pop();
  }
}

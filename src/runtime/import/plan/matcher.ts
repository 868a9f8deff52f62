// Finds the entries that the store holds already. Each memory matches one entry at most.
// A withdrawn memory matches too, or importing a file again would bring its text back.
import { normalise } from "../../../../schema/text.js";
import { CHUNK_RECORDS } from "../../disk/record-file.js";
import {
  erased,
  isBookkeeping,
  putTogether,
  type Entry as Stored,
  takeApart,
} from "../../store/log/memory.js";
import type { View } from "../../store/view.js";
import type { Entry } from "../entries.js";
import type { Row } from "../reading.js";

/** The ids in `replaces` differ from store to store, so they are no part of what a memory says. */
function wording(text: string): string {
  const { markers, words } = takeApart(text);
  return words === text ? text : putTogether({ markers: { ...markers, replaces: [] }, words });
}

/** A text's words, without its markers, a list mark, an editor's fields or what parts its cells. */
function gist(text: string): string {
  return normalise(takeApart(text).words.replace(/^[-☐] | [\w-]+:: .*|[,;]/g, " "));
}

function* storedFrom(view: View, first: number): Generator<Stored> {
  for (let from = first; from < view.count; from += CHUNK_RECORDS) {
    yield* view.originals(from, Math.min(CHUNK_RECORDS, view.count - from)).filter((one) => !!one);
  }
}

/** Entries that have no id in the store yet, under keys of a date and a text. An empty date stands for any. */
class Unmatched {
  private readonly lists = new Map<string, Entry[]>();

  constructor(entries: Entry[], keysOf: (entry: Entry) => string[]) {
    for (const entry of entries.toReversed()) {
      for (const key of keysOf(entry)) {
        if (!this.lists.get(key)?.push(entry)) this.lists.set(key, [entry]);
      }
    }
  }

  first(keys: string[]): Entry | undefined {
    for (const list of keys.map((key) => this.lists.get(key) ?? [])) {
      while (list.at(-1)?.storeId !== undefined) list.pop();
      if (list.length > 0) return list.at(-1);
    }
    return undefined;
  }
}

export class Matcher {
  /** The stored withdrawals and labels, by date and text. They are compared once ids are mapped. */
  readonly bookkeeping = new Map<string, number[]>();
  /** The rows of which the store has the words, but not the whole text, and their ids there. */
  readonly inOtherForm = new Map<Row, number>();
  /** The ids of the memories that no entry accounts for. */
  private readonly others = new Set<number>();
  private unmatched?: Unmatched;

  /** Of two equal entries, the first is matched first. */
  constructor(private readonly entries: Entry[]) {}

  /** Gives entries the ids of the memories with their date and text, from the id `first` on. */
  match(view: View, first: number): void {
    for (const stored of storedFrom(view, first)) {
      const { id, date, text } = stored;
      if (isBookkeeping(stored.markers)) {
        const key = `${date} ${text}`;
        if (!this.bookkeeping.get(key)?.push(id)) this.bookkeeping.set(key, [id]);
        continue;
      }
      this.unmatched ??= new Unmatched(this.entries, (one) => [
        `${one.noted ?? ""} ${wording(one.text)}`,
      ]);
      const words = wording(normalise(text));
      const asErased = view.standings.withdrawn.has(id)
        ? [`${date} ${wording(erased(stored))}`]
        : [];
      const entry = this.unmatched.first([`${date} ${words}`, ` ${words}`, ...asErased]);
      if (entry) entry.storeId = id;
      else this.others.add(id);
    }
  }

  /**
   * The same for memories with only an entry's words: under other markers, or without its heading
   * or other cells. Gives the latest date of the memories that are left over.
   */
  matchWords(view: View, entries: Entry[]): string {
    if (this.others.size === 0) return "";
    const unmatched = new Unmatched(entries, ({ row, text, named }) => [
      ...[text, ...(row.bare ?? [row.text])].map((one) => `${row.date ? named : ""} ${gist(one)}`),
      ...(row.whole ?? []).map((one) => ` ${gist(one)}`),
    ]);
    let newestOther = "";
    for (const { id, date, text, markers } of storedFrom(view, 0)) {
      if (!this.others.has(id)) continue;
      const words = gist(text);
      // A deadline or a start that was ahead may have become the line's date since.
      const ahead = [`${markers.until} ${words.replace(/^.*?: /, "")}`, `${markers.from} ${words}`];
      const entry = unmatched.first([`${date} ${words}`, ` ${words}`, ...ahead]);
      // A daily note's line cannot have been stored before that day.
      if (entry && (entry.row.date || date >= (entry.noted ?? ""))) {
        entry.storeId = id;
        this.inOtherForm.set(entry.row, id);
      } else if (date > newestOther && date <= view.today) newestOther = date;
    }
    // The other pieces of a split text go with its first.
    for (const entry of entries) entry.storeId ??= this.inOtherForm.get(entry.row);
    return newestOther;
  }
}

// Finds the entries that the store holds already. Each memory matches one entry at most.
// A withdrawn memory matches too, or importing a file again would bring its text back.
import { DATE_ORDERS } from "../../../schema/import.js";
import { normalise } from "../../../schema/text.js";
import { CHUNK_RECORDS } from "../disk/record-file.js";
import { addTo } from "../maps.js";
import {
  type Entry as Stored,
  erased,
  isBookkeeping,
  putTogether,
  takeApart,
} from "../store/log/memory.js";
import type { View } from "../store/view.js";
import { leadingDate, readMoment } from "./dates.js";
import type { Entry } from "./entries.js";
import { BOX, openingOf } from "./openings.js";

/** The ids in `replaces` differ from store to store, so they are no part of what a memory says. */
function wording(text: string): string {
  const { markers, words } = takeApart(text);
  return words === text ? text : putTogether({ markers: { ...markers, replaces: [] }, words });
}

/** A text's words, without markers, lone marks, bold type, separators or full stops. */
function gist(text: string): string {
  const words = takeApart(text).words.replaceAll("**", "");
  return normalise(words.replace(/(?<!\S)[\p{P}☐]+(?!\S)|[,;:]|\.(?!\d{1,3}(?!\d))/gu, " "));
}

/** Each form of a line under each day that it holds. With no date, or with it, a form fits any day. */
function wordKeys({ row, text, named }: Entry): string[] {
  const { forms = [], otherDates = [] } = row;
  const typed = (forms[0] ?? row.text).replace(BOX, "");
  // Under its parent, an editor's field reads as the two lines joined, and would hide the parent.
  const all = [row.doubt ? typed : text, row.text, ...forms, openingOf(typed)?.rest ?? typed];
  const day = leadingDate(row.date ?? "") || row.date;
  const others = otherDates.map(readMoment);
  const days = [
    named,
    ...others.flatMap((one) => DATE_ORDERS.flatMap((order) => one?.[order] ?? [])),
  ];
  return [...new Set(all)].flatMap((form) =>
    (!day || form.includes(day) ? [""] : days).map((one) => `${one} ${gist(form)}`),
  );
}

/**
 * Cuts a memory's words into lines of the file, from the end. What is left before the first must
 * stand in or above that line. Gives none if the memory says anything else.
 */
function linesIn(words: string, entryFor: (part: string) => Entry | undefined): string[] {
  for (const { index } of words.matchAll(/\S+/g)) {
    const [before, part] = [words.slice(0, index), words.slice(index)];
    const row = entryFor(part)?.row;
    if (!row) continue;
    const earlier = linesIn(before.trim(), entryFor);
    const around = gist([row.dateAbove, row.under, row.forms].flat().join(" ")).split(" ");
    const isWhole = before.split(" ").every((word) => !word || around.includes(word));
    return isWhole || earlier.length > 0 ? [...earlier, part] : [];
  }
  return [];
}

function* storedFrom(view: View, first: number): Generator<Stored> {
  for (let from = first; from < view.count; from += CHUNK_RECORDS) {
    yield* view.originals(from, Math.min(CHUNK_RECORDS, view.count - from)).filter((one) => !!one);
  }
}

/** Finds the first entry with no id yet under a key, which is a date and a text. No date means any. */
type Finder = (keys: string[]) => Entry | undefined;

function finderOf(entries: Entry[], keysOf: (entry: Entry) => string[]): Finder {
  const lists = new Map<string, Entry[]>();
  for (const entry of entries.toReversed()) {
    for (const key of keysOf(entry)) addTo(lists, key, entry);
  }
  return (keys) => {
    const found = keys.map((key) => lists.get(key) ?? []);
    for (const list of found) while (list.at(-1)?.storeId !== undefined) list.pop();
    return found.find((list) => list.length > 0)?.at(-1);
  };
}

export class Matcher {
  /** The stored withdrawals and labels, by date and text. They are compared once ids are mapped. */
  readonly bookkeeping = new Map<string, number[]>();
  /** The ids of the memories that no entry accounts for. */
  private readonly others = new Set<number>();
  private find?: Finder;

  /** Of two equal entries, the first is matched first. */
  constructor(private readonly entries: Entry[]) {}

  /** Gives entries the ids of the memories with their date and text, from the id `first` on. */
  match(view: View, first: number): void {
    for (const stored of storedFrom(view, first)) {
      this.find ??= finderOf(this.entries, ({ noted = "", text }) => [`${noted} ${wording(text)}`]);
      const { id, date, text, markers } = stored;
      const words = wording(normalise(text));
      const keys = [`${date} ${words}`, ` ${words}`];
      if (view.standings.withdrawn.has(id)) keys.push(`${date} ${wording(erased(stored))}`);
      const entry = this.find(keys);
      if (isBookkeeping(markers)) addTo(this.bookkeeping, `${date} ${text}`, id);
      else if (entry) entry.storeId = id;
      else this.others.add(id);
    }
  }

  /**
   * The same for memories with only the words of one entry, or of several that were joined: under
   * other markers, or without a heading or other cells. Gives the latest date of those left over.
   */
  matchWords(view: View, entries: Entry[]): string {
    if (this.others.size === 0) return "";
    const keys = new Map(entries.map((entry) => [entry, wordKeys(entry)]));
    const find = finderOf(entries, (entry) => keys.get(entry) ?? []);
    // Every end of every stored memory is tried, so a quick test without the day comes first.
    const gists = new Set([...keys.values()].flat().map((key) => key.slice(key.indexOf(" ") + 1)));
    let newestOther = "";
    for (const { id, date, text, markers } of storedFrom(view, 0)) {
      if (!this.others.has(id)) continue;
      // A deadline or a start that was ahead may have become the line's date since.
      const days = [date, markers.until, markers.from].filter((day) => day !== undefined);
      const entryFor = (words: string): Entry | undefined => {
        if (!gists.has(words)) return undefined;
        const entry = find([...days, ""].map((day) => `${day} ${words}`));
        // A daily note's line cannot have been stored before that day, but under one that it names.
        const noted = (!entry?.row.date && entry?.noted) || date;
        const fits = date >= noted || days.includes(noted) || entry?.text.includes(date);
        return fits ? entry : undefined;
      };
      const lines = linesIn(gist(text), entryFor);
      for (const line of lines) {
        const entry = entryFor(line);
        if (!entry) continue;
        entry.storeId = id;
        entry.row.twin = id;
      }
      if (lines.length === 0 && date > newestOther && date <= view.today) newestOther = date;
    }
    // The other pieces of a split text go with its first.
    for (const entry of entries) entry.storeId ??= entry.row.twin;
    return newestOther;
  }
}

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

/** The ids in `replaces` differ from store to store, so they are no part of what a memory says. */
function wording(text: string): string {
  const { markers, words } = takeApart(text);
  return words === text ? text : putTogether({ markers: { ...markers, replaces: [] }, words });
}

/** A text's words, without markers, lone marks, bold type, an editor's fields or separators. */
function gist(text: string): string {
  const words = takeApart(text).words.replaceAll("**", "");
  return normalise(words.replace(/(?<!\S)[\p{P}☐]+(?!\S)| [\w-]+:: .*|[,;]/gu, " "));
}

/**
 * Each form of a line under each day that it holds. A form that holds the line's own date, or has
 * none to hold, may have been stored on any day.
 */
function wordKeys({ row, text, named }: Entry): string[] {
  const forms = [text, row.text, ...(row.forms ?? [])];
  const day = leadingDate(row.date ?? "") || row.date;
  const others = (row.otherDates ?? []).map(readMoment);
  const days = [
    named,
    ...others.flatMap((moment) => DATE_ORDERS.flatMap((order) => moment?.[order] ?? [])),
  ];
  return [...new Set(forms)].flatMap((form) =>
    (!day || form.includes(day) ? [""] : days).map((one) => `${one} ${gist(form)}`),
  );
}

/** Cuts words into lines of the file, the longest first. Gives none unless all of them are used. */
function linesIn(words: string, isLine: (part: string) => boolean): string[] {
  if (isLine(words)) return [words];
  let end = words.lastIndexOf(" ");
  while (end > 0 && !isLine(words.slice(0, end))) end = words.lastIndexOf(" ", end - 1);
  const rest = end > 0 ? linesIn(words.slice(end + 1), isLine) : [];
  return rest.length > 0 ? [words.slice(0, end), ...rest] : [];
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
    // Every start of every stored memory is tried, so a quick test without the day comes first.
    const gists = new Set([...keys.values()].flat().map((key) => key.slice(key.indexOf(" ") + 1)));
    let newestOther = "";
    for (const { id, date, text, markers } of storedFrom(view, 0)) {
      if (!this.others.has(id)) continue;
      const entryFor = (words: string): Entry | undefined => {
        // A deadline or a start that was ahead may have become the line's date since.
        const ahead = [
          `${markers.until} ${words.replace(/^.*?: /, "")}`,
          `${markers.from} ${words}`,
        ];
        const entry = find([`${date} ${words}`, ` ${words}`, ...ahead]);
        // A daily note's line cannot have been stored before that day, but under one that it names.
        const isTooEarly = entry && !entry.row.date && date < (entry.noted ?? "");
        return isTooEarly && !entry.text.includes(date) ? undefined : entry;
      };
      const lines = linesIn(
        gist(text),
        (part) => !!((markers.until || gists.has(part)) && entryFor(part)),
      );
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

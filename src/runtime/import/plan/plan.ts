// Which of a file's entries the store lacks, kept true while others write to it.
import { LIMITS } from "../../../../schema/limits.js";
import { describeFlaw } from "../../../../schema/text.js";
import { Refusal } from "../../errors.js";
import { isBookkeeping, takeApart } from "../../store/log/memory.js";
import type { View } from "../../store/view.js";
import { type Entry, namingOf } from "../entries.js";
import type { Reading } from "../reading.js";
import { Ids, namedIds } from "./ids.js";
import { Matcher } from "./matcher.js";

export interface Draft {
  entry: Entry;
  date: string;
  text: string;
}

const NO_IDS =
  "the file has no ids, so a marker such as [replaces #N] could name the wrong memory (a jsonl or csv export has ids)";

const isStored = ({ storeId }: Entry): boolean => storeId !== undefined;
export const isBookkeepingEntry = ({ text }: Entry): boolean =>
  text.includes("#") && isBookkeeping(takeApart(text).markers);

/** The words that the file withdraws and does not restore. Restatements share them. */
function withdrawnWords(entries: Entry[]): Set<string> {
  const withdrawn = new Set<number | undefined>();
  for (const { text } of entries.filter(isBookkeepingEntry)) {
    const { restores, withdraws } = takeApart(text).markers;
    for (const id of restores) withdrawn.delete(id);
    for (const id of withdraws) withdrawn.add(id);
  }
  const hidden = entries.filter(({ fileId }) => withdrawn.has(fileId));
  return new Set(hidden.map(({ text }) => takeApart(text).words));
}

export class Plan {
  readonly wanted: Entry[];
  readonly missing: Entry[];
  readonly withdrawn: Set<string>;
  readonly matcher: Matcher;
  private readonly ids: Ids;
  /** Memories before this id have been compared with the file, or came from it. */
  private seen: number;

  /** `choose` gives the owner's decision on an entry, which outranks every doubt. */
  constructor(
    entries: Entry[],
    choose: (entry: Entry) => boolean | undefined,
    readonly view: View,
    private readonly reading: Reading,
  ) {
    this.withdrawn = withdrawnWords(entries);
    for (const entry of entries.filter(({ row }) => row.standing === "withdrawn")) {
      if (!this.isWithdrawn(entry)) entry.row.doubt = "withdrawn by a line that the file lacks";
    }
    const isWanted = (entry: Entry): boolean => choose(entry) ?? !entry.row.doubt;
    this.wanted = entries.filter(isWanted);
    this.matcher = new Matcher([...this.wanted, ...entries.filter((entry) => !isWanted(entry))]);
    this.matcher.match(view, 0);
    this.seen = view.count;
    const unsure = entries.filter(
      (one) => !isStored(one) && !choose(one) && !isBookkeepingEntry(one),
    );
    const newestOther = this.matcher.matchWords(view, unsure);
    const naming = namingOf(reading);
    this.ids = new Ids(this.wanted, naming, naming === "positions" && this.checkPositions());
    this.matchBookkeeping(this.wanted);
    this.missing = this.wanted.filter((entry) => !isStored(entry));
    if (!reading.rules.allowOlder) this.checkOlder(newestOther);
  }

  isWithdrawn({ text }: Entry): boolean {
    return this.withdrawn.size > 0 && this.withdrawn.has(takeApart(text).words);
  }

  /** The records that would be written if nobody else wrote meanwhile. */
  rehearse(): Draft[] {
    const drafts = this.place(this.missing, this.view, this.reading);
    for (const { entry, text } of drafts) {
      if (!this.isWithdrawn(entry)) this.ids.checkMentions(entry, this.reading);
      const bytes = Buffer.byteLength(text);
      const message = `with its new ids, the text ${describeFlaw({ kind: "tooLong", bytes })}`;
      if (bytes > LIMITS.textBytes) entry.problem ??= { line: entry.row.line, message };
    }
    for (const entry of this.missing) entry.storeId = undefined;
    return drafts;
  }

  /** What to append now, under the lock. Another import may have written some of it. */
  take(batch: Entry[], view: View): Draft[] {
    if (view.generation !== this.view.generation) throw new Refusal("The log was rewritten.");
    this.matcher.match(view, this.seen);
    this.matchBookkeeping(batch);
    const rest = batch.filter((entry) => !isStored(entry));
    const drafts = this.place(rest, view);
    this.seen = view.count + drafts.length;
    return drafts;
  }

  private place(entries: Entry[], view: View, reading?: Reading): Draft[] {
    const drafts: Draft[] = [];
    for (const entry of entries) {
      const date = entry.noted ?? this.reading.rules.today;
      entry.storeId = view.count + drafts.length;
      for (const text of this.ids.rewrite(entry, reading)) drafts.push({ entry, date, text });
    }
    return drafts;
  }

  private matchBookkeeping(entries: Entry[]): void {
    for (const entry of entries.filter(isBookkeepingEntry)) {
      if (isStored(entry) || !this.ids.hasTargets(entry)) continue;
      const keys = this.ids
        .rewrite(entry)
        .map((text) => `${entry.noted ?? this.view.today} ${text}`);
      const ids = keys.map((key) => this.matcher.bookkeeping.get(key)?.shift());
      if (!ids.includes(undefined)) entry.storeId = ids[0];
    }
  }

  /** Gives the reason why `#N` cannot be taken as the file's Nth memory, if there is one. */
  private checkPositions(): string | false {
    const { markers } = this.reading.rules;
    const start = this.wanted.slice(0, this.view.count);
    if (start.some((entry, id) => entry.storeId !== id && !isBookkeepingEntry(entry))) {
      return "the file has no ids and the store has other memories, so it could mean either's";
    }
    const marked = this.wanted.slice(this.view.count).find(({ text }) => namedIds(text).length > 0);
    if (marked && !markers) this.reading.problem(marked.row.line, NO_IDS, "markers");
    return markers === "drop" && "the file has no ids";
  }

  /** Finds the first missing entry that would land after a newer memory. */
  private checkOlder(newestOther: string): void {
    let newest = newestOther;
    let first: { line: number; noted: string; newest: string } | undefined;
    for (const { noted, storeId, row } of this.wanted.toReversed()) {
      if (!noted || noted > this.reading.rules.today) continue;
      if (storeId !== undefined && noted > newest) newest = noted;
      if (storeId === undefined && noted < newest) first = { line: row.line, noted, newest };
    }
    if (!first) return;
    const message = `${first.noted} is older than a stored memory of ${first.newest}, and a later line reads as a correction of earlier ones`;
    this.reading.problem(first.line, message, "allowOlder");
  }
}

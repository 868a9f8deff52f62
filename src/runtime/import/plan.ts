import type { MarkerChoice } from "../../../schema/import.js";
import { CHUNK_RECORDS } from "../disk/record-file.js";
import { isBookkeeping, takeApart, visible } from "../store/log/memory.js";
import type { View } from "../store/view.js";
import type { Entries, Entry } from "./entries.js";
import { Ids, namedIds } from "./ids.js";
import { Matcher } from "./matcher.js";
import { andOthers, type Findings } from "./reading.js";

export interface Draft {
  date: string;
  text: string;
}

/** A line as it would be stored. Its text is safe to show. */
export interface PlannedLine extends Draft {
  key: number;
  line: number;
  id: number;
  /** The file itself withdraws the one, so its text is empty here. The other does that. */
  standing?: "withdrawn" | "bookkeeping";
}

/** The words that the file withdraws and does not restore. Restatements share them. */
function withdrawnWords(entries: Entry[]): Set<string> {
  const withdrawn = new Set<number | undefined>();
  for (const { text } of entries.filter(({ text }) => text.startsWith("["))) {
    const { restores, withdraws } = takeApart(text).markers;
    for (const id of restores) withdrawn.delete(id);
    for (const id of withdraws) withdrawn.add(id);
  }
  const hidden = entries.filter(({ fileId }) => withdrawn.has(fileId));
  return new Set(hidden.map(({ text }) => takeApart(text).words));
}

/** Which of a file's entries the store lacks, kept true while others write to it. */
export class Plan {
  readonly missing: Entry[];
  private readonly entries: Entry[];
  private readonly matcher: Matcher;
  private readonly ids: Ids;
  private readonly hidden: Set<string>;
  /** Memories before this id have been compared with the file, or came from it. */
  private seen: number;

  constructor(
    file: Entries,
    readonly view: View,
    markers?: MarkerChoice,
  ) {
    this.entries = file.entries;
    this.matcher = new Matcher(file.entries);
    this.matcher.match(view, 0);
    this.seen = view.count;
    this.ids = new Ids(file, view, markers);
    this.hidden = withdrawnWords(file.entries);
    this.missing = file.entries.filter(({ storeId }) => storeId === undefined);
  }

  /** Reports what the store makes doubtful in the file, before any entry is written. */
  review(findings: Findings, allowOlder = false): void {
    for (const entry of this.entries) {
      if (entry.storeId !== undefined) this.ids.compare(entry, this.view, findings);
    }
    const marked = this.missing.find(({ text }) => namedIds(text).length > 0);
    if (marked && !this.ids.hasIds && this.ids.areTheFiles && !this.ids.choice) {
      const message =
        "the file has no ids, so a marker such as [replaces #N] could name the wrong memory (a jsonl or csv export has ids)";
      findings.problem(marked.line, message, "markers");
    }
    if (!allowOlder) this.checkOlder(findings);
  }

  /** The texts that would be written if nobody else wrote meanwhile, one for each missing entry. */
  rehearse(findings: Findings): string[] {
    const texts = this.missing.map((entry, offset) => {
      entry.storeId = this.view.count + offset;
      return this.ids.rewrite(entry, findings);
    });
    for (const entry of this.missing) {
      if (!this.isHidden(entry.text)) this.ids.checkMentions(entry, findings);
    }
    for (const entry of this.missing) entry.storeId = undefined;
    return texts;
  }

  /** How the missing entry at this offset is shown, given its rehearsed text. */
  show(offset: number, text: string): PlannedLine {
    const { key, line, date } = this.missing[offset] as Entry;
    const place = { key, line, id: this.view.count + offset, date };
    if (isBookkeeping(takeApart(text).markers))
      return { ...place, text: visible(text), standing: "bookkeeping" };
    return this.isHidden(text)
      ? { ...place, text: "", standing: "withdrawn" }
      : { ...place, text: visible(text) };
  }

  get hasWithdrawals(): boolean {
    return this.hidden.size > 0;
  }

  /** The missing entries, as they are appended. No batch parts a text from its withdrawal. */
  batches(): Entry[][] {
    const { missing } = this;
    const first = missing.findIndex(({ text }) => this.isHidden(text));
    const last =
      first < 0 ? -1 : missing.findLastIndex(({ text }) => isBookkeeping(takeApart(text).markers));
    const batches = [];
    for (let from = 0, to = 0; from < missing.length; from = to) {
      to = from + CHUNK_RECORDS;
      if (first < to && to <= last) to = last + 1;
      batches.push(missing.slice(from, to));
    }
    return batches;
  }

  /** What to append now, under the lock. Another import may have written some of it. */
  take(batch: Entry[], view: View, findings: Findings): Draft[] {
    this.matcher.match(view, this.seen);
    const drafts = batch
      .filter(({ storeId }) => storeId === undefined)
      .map((entry, offset) => {
        this.matcher.settle(entry, view.count + offset);
        return { date: entry.date, text: this.ids.rewrite(entry, findings) };
      });
    this.seen = view.count + drafts.length;
    return drafts;
  }

  private isHidden(text: string): boolean {
    return this.hasWithdrawals && this.hidden.has(takeApart(text).words);
  }

  /** Missing entries that would land after a newer memory which the file does not put first. */
  private checkOlder(findings: Findings): void {
    let newest = this.matcher.newestOther;
    let first: { entry: Entry; newest: string } | undefined;
    let count = 0;
    for (const entry of this.entries.toReversed()) {
      if (!entry.isDated) continue;
      if (entry.storeId !== undefined) newest = entry.date > newest ? entry.date : newest;
      else if (entry.date < newest) [first, count] = [{ entry, newest }, count + 1];
    }
    if (!first) return;
    const message = `${first.entry.date} is older than a stored memory of ${first.newest}${andOthers(count)}, and a later line reads as a correction of earlier ones`;
    findings.problem(first.entry.line, message, "allowOlder");
  }
}

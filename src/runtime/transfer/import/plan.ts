import type { MarkerChoice } from "../../../../schema/transfer.js";
import type { MemoryRecord } from "../../../generated/records.js";
import { parseMarkers } from "../../memory/markers.js";
import type { View } from "../../memory/view.js";
import { Corrections } from "./corrections.js";
import type { Entry, Source } from "./entries.js";
import { Matcher } from "./matcher.js";
import type { Findings } from "./rows.js";

/** Which of a file's entries the store lacks, kept true while others write to it. */
export class Plan {
  readonly missing: Entry[];
  private readonly matcher: Matcher;
  private readonly corrections: Corrections;
  /** Memories before this id have been compared with the file, or came from it. */
  private seen: number;

  constructor(
    private readonly source: Source,
    readonly view: View,
    markers?: MarkerChoice,
  ) {
    this.matcher = new Matcher(source.entries);
    this.matcher.match(view, 0);
    this.seen = view.count;
    this.corrections = new Corrections(source, view, markers);
    this.missing = source.entries.filter(({ storeId }) => storeId === undefined);
  }

  /** The records that would be written if nobody else wrote meanwhile. */
  rehearse(findings: Findings): MemoryRecord[] {
    const records = this.place(this.missing, this.view.count, findings);
    for (const entry of this.missing) entry.storeId = undefined;
    return records;
  }

  /** The records to append now, under the lock. Another import may have written some of them. */
  take(batch: Entry[], view: View, findings: Findings): MemoryRecord[] {
    this.matcher.match(view, this.seen);
    const records = this.place(batch, view.count, findings);
    this.seen = view.count + records.length;
    return records;
  }

  /** Reports corrections that the file leaves in doubt, before any entry is written. */
  review(findings: Findings): void {
    const { entries, hasIds } = this.source;
    for (const entry of entries) {
      if (entry.storeId !== undefined) this.corrections.compare(entry, this.view, findings);
    }
    const marked = this.missing.find(({ text }) => parseMarkers(text).replaces.length > 0);
    if (!marked || hasIds || !this.corrections.areIdsTheFiles || this.corrections.choice) return;
    findings.problem(
      marked.line,
      "the file has no ids, so [replaces #N] could name the wrong memory. Add --markers keep if no line was removed, added or moved since the export, or --markers drop to import the texts without their corrections. A jsonl or csv export has ids",
    );
  }

  /** Missing entries that would land after a newer memory which the file does not put first. */
  older(): { entry: Entry; newest: string }[] {
    const older = [];
    let newest = this.matcher.newestOther;
    for (const entry of this.source.entries.toReversed()) {
      if (entry.storeId === undefined) {
        if (entry.isDated && entry.date < newest) older.push({ entry, newest });
      } else if (entry.isDated && entry.date > newest) newest = entry.date;
    }
    return older.reverse();
  }

  private place(entries: Entry[], firstId: number, findings: Findings): MemoryRecord[] {
    return entries
      .filter(({ storeId }) => storeId === undefined)
      .map((entry, offset) => {
        const id = firstId + offset;
        entry.storeId = id;
        return { id, date: entry.date, text: this.corrections.rewrite(entry, findings) };
      });
  }
}

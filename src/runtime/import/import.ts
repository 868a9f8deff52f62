// The whole pipeline: a reader gives rows, rows become entries, and a plan says what is stored.
import type { ImportChoices } from "../../../schema/import.js";
import type { OnProgress } from "../progress.js";
import type { Services } from "../services.js";
import { clearOwnTail, hasOwnTail } from "../store/damage/own-tail.js";
import { FaultRefusal } from "../store/faults.js";
import { visible } from "../store/log/memory.js";
import { entriesOf } from "./entries.js";
import { type Draft, isBookkeepingEntry, Plan } from "./plan/plan.js";
import { write } from "./plan/write.js";
import { readSource } from "./read.js";
import type { Reading } from "./reading.js";
import type { Source } from "./source.js";

export interface ImportOptions extends ImportChoices {
  /** Whether the owner wants a line stored. Undefined leaves that to import. */
  choose?: (line: number, key: string) => boolean | undefined;
}

/** A line as it would be stored. Its text is safe to show. */
export interface PlannedLine {
  /** As `choose` is given it. */
  key: string;
  line: number;
  /** Undefined if it is left out. */
  id?: number;
  date: string;
  text: string;
  /** A line that the file withdraws has an empty text here. Bookkeeping withdraws or labels. */
  standing?: "withdrawn" | "bookkeeping";
  /** Why import would leave it out. */
  doubt?: string;
}

/** What an import would do. Nothing has been written. If there are problems, nothing can be. */
export interface Proposal extends Pick<Reading, "unit" | "isReshaped" | "problems" | "warnings"> {
  toStore: PlannedLine[];
  /** The lines that are stored only if the owner chooses them. */
  leftOut: PlannedLine[];
  alreadyStored: number;
  /** Gives how many it added, which is fewer if another import got there first. */
  save: (onProgress?: OnProgress) => Promise<number>;
}

export const byLine = (one: { line: number }, other: { line: number }): number =>
  one.line - other.line;

function shown(plan: Plan, { entry, date, text }: Draft, id?: number): PlannedLine {
  const { key, row } = entry;
  const twin = plan.matcher.inOtherForm.get(row);
  const doubt = twin === undefined ? row.doubt : `stored already as #${twin}, in another form`;
  const line = { key, line: row.line, id, date, text: visible(text), doubt };
  if (isBookkeepingEntry(entry)) return { ...line, standing: "bookkeeping" };
  return plan.isWithdrawn(entry) ? { ...line, key: "", text: "", standing: "withdrawn" } : line;
}

export async function proposeImport(
  { store, config, today, ownSecrets }: Pick<Services, "store" | "config" | "today" | "ownSecrets">,
  source: Source,
  { choose, ...choices }: ImportOptions,
): Promise<Proposal> {
  const clock = { today: today(), timeZone: config.APOCRYPHA_TIME_ZONE };
  const reading = readSource(source, { ...choices, ...clock, ownSecrets: ownSecrets() });
  const { unit, problems, warnings } = reading;
  const entries = entriesOf(reading);
  if (entries.length === 0) reading.warn(1, "the file holds no memories");
  const view = await store.read((current) => current);
  const plan = new Plan(entries, ({ row, key }) => choose?.(row.line, key), view, reading);
  const drafts = plan.rehearse();
  const missing = new Set(plan.missing);
  const leftOut: PlannedLine[] = [];
  for (const entry of entries) {
    const { problem, row, text, noted = clock.today, storeId } = entry;
    const hasOtherForm =
      plan.matcher.inOtherForm.has(row) && !view.standings.withdrawn.has(storeId ?? -1);
    if (storeId !== undefined && !hasOtherForm) continue;
    if (!problem && !missing.has(entry)) leftOut.push(shown(plan, { entry, date: noted, text }));
    else if (problem && missing.has(entry)) problems.push(problem);
    else if (problem && row.doubt) reading.leaveOut(row.line, row.doubt, text);
  }
  for (const list of [problems, warnings, leftOut]) list.sort(byLine);
  if (problems.length > 0) drafts.length = 0;
  const next = drafts[0] && { text: drafts[0].text, date: drafts[0].entry.noted };
  const canMend = next && hasOwnTail(view, next);
  if (view.fault && !canMend && problems.length === 0) throw new FaultRefusal(view.fault);
  return {
    unit,
    isReshaped: reading.isReshaped || leftOut.length > 0,
    problems,
    warnings,
    toStore: drafts.map((draft, offset) => shown(plan, draft, view.count + offset)),
    leftOut,
    alreadyStored: plan.wanted.length - missing.size,
    async save(onProgress) {
      if (view.fault && next) await clearOwnTail(store, next);
      return problems.length > 0 ? 0 : write(store, plan, onProgress);
    },
  };
}

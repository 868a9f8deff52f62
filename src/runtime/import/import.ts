// The whole pipeline: a reader gives rows, rows become entries, and a plan says what is stored.
import { setTimeout as sleep } from "node:timers/promises";
import { WRITERS } from "../../../schema/files.js";
import type { ImportChoices } from "../../../schema/import.js";
import { LIMITS } from "../../../schema/limits.js";
import { CHUNK_RECORDS } from "../disk/record-file.js";
import { Refusal } from "../errors.js";
import type { OnProgress } from "../progress.js";
import type { Services } from "../services.js";
import { clearOwnTail, findOwnTail } from "../store/damage/own-tail.js";
import { visible } from "../store/log/memory.js";
import type { Store } from "../store/store.js";
import { type Entry, entriesOf } from "./entries.js";
import { Plan } from "./plan.js";
import { readSource } from "./read.js";
import type { Reading } from "./reading.js";
import type { Source } from "./source.js";
import { problemsOf } from "./texts.js";

export interface ImportOptions extends ImportChoices {
  /** Whether the owner wants a line stored. Undefined leaves that to import. */
  choose?: (line: number, key: string) => boolean | undefined;
}

/** A line as it would be stored. Its text is safe to show: empty, if the file withdraws it. */
export interface PlannedLine extends Pick<Entry, "key" | "date" | "text" | "standing"> {
  line: number;
  /** Undefined if it is left out. */
  id?: number;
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

/** Longer than the lock's polling interval, so that a waiting writer gets its turn. */
const PAUSE_MILLISECONDS = 10;

export const byLine = (one: { line: number }, other: { line: number }): number =>
  one.line - other.line;

function shown({ key, row, date, text, standing }: Entry, id?: number): PlannedLine {
  const doubt =
    row.twin === undefined ? row.doubt : `stored already as #${row.twin}, in another form`;
  const line = { key, line: row.line, id, date, text: visible(text), doubt, standing };
  return standing === "withdrawn" ? { ...line, key: "", text: "" } : line;
}

function writeBatch(store: Store, plan: Plan, batch: Entry[], allOrNone: boolean): Promise<number> {
  return store.write(async (transaction) => {
    const drafts = plan.take(batch, transaction.view);
    const long = drafts.find(({ text }) => Buffer.byteLength(text) > LIMITS.textBytes);
    if (long) throw new Refusal(`Line ${long.row.line} is too long with its new ids.`);
    if (drafts.length > 0) await transaction.append(drafts, WRITERS.import, { allOrNone });
    // A withdrawal takes the summaries above its memory with it.
    await transaction.tidy();
    return drafts.length;
  });
}

/** Appends what is missing, with one sync for each batch, and gives how many that was. */
async function write(store: Store, plan: Plan, onProgress?: OnProgress): Promise<number> {
  const { missing } = plan;
  const firstWithdrawn = missing.findIndex(({ standing }) => standing === "withdrawn");
  const lastBookkeeping = missing.findLastIndex(({ standing }) => standing === "bookkeeping");
  const hasWithdrawn = firstWithdrawn >= 0;
  let added = 0;
  try {
    // An import that was killed may have left its last batch readable but not synced.
    if (plan.view.count > 0) await store.write((transaction) => transaction.syncLog());
    for (let from = 0, to = 0; from < missing.length; from = to) {
      to = Math.min(from + CHUNK_RECORDS, missing.length);
      // No batch parts a text from its withdrawal, so that nobody sees the text meanwhile.
      if (hasWithdrawn && firstWithdrawn < to) to = Math.max(to, lastBookkeeping + 1);
      if (from > 0) await sleep(PAUSE_MILLISECONDS);
      added += await writeBatch(store, plan, missing.slice(from, to), hasWithdrawn);
      onProgress?.(to, missing.length);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const advice = `The import stopped after ${added} of ${missing.length} memories; running it again adds the rest.`;
    throw new Refusal(`${error.message} ${advice}`, error.command);
  }
  return added;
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
  for (const entry of entries) entry.wish = choose?.(entry.row.line, entry.key);
  if (entries.length === 0) reading.warn(1, "the file holds no memories");
  const view = await store.read((current) => current);
  const plan = new Plan(entries, view, reading);
  for (const { text, row } of plan.drafts) problems.push(...problemsOf(text, row, reading));
  const leftOut: PlannedLine[] = [];
  for (const entry of plan.leftOut) {
    const { row, text } = entry;
    if (problemsOf(text, row, reading).length === 0) leftOut.push(shown(entry));
    else if (row.doubt) reading.leaveOut(row.line, row.doubt, text);
  }
  const drafts = problems.length > 0 ? [] : plan.drafts;
  const next = drafts[0] && { text: drafts[0].text, date: drafts[0].noted };
  const canMend = next && findOwnTail(view, next);
  if (view.fault && !canMend && problems.length === 0) throw view.fault;
  return {
    unit,
    isReshaped: reading.isReshaped || leftOut.length > 0,
    problems: problems.toSorted(byLine),
    warnings: warnings.toSorted(byLine),
    toStore: drafts.map((draft, offset) => shown(draft, view.count + offset)),
    leftOut: leftOut.sort(byLine),
    alreadyStored: plan.wanted.length - plan.missing.length,
    async save(onProgress) {
      if (view.fault && next) await clearOwnTail(store, next);
      return problems.length > 0 ? 0 : write(store, plan, onProgress);
    },
  };
}

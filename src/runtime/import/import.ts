// The whole pipeline: a reader gives rows, rows become entries, and a plan says what is stored.
import type { ImportChoices } from "../../../schema/import.js";
import { Refusal } from "../errors.js";
import { clearOwnTail, hasOwnTail } from "../store/damage/own-tail.js";
import type { OnProgress } from "../progress.js";
import type { Services } from "../services.js";
import { entriesOf } from "./entries.js";
import { Plan, type PlannedLine } from "./plan.js";
import { readSource } from "./read.js";
import type { Reading, Remark } from "./reading.js";
import type { Source } from "./source.js";
import { writeMissing } from "./write.js";

type Surroundings = Pick<Services, "store" | "config" | "today" | "ownSecrets">;

export interface ImportOptions extends ImportChoices {
  /** The keys of lines of an earlier preview that the owner does not want. */
  unticked?: Set<number>;
}

/** What an import would do. Nothing has been written. */
export interface Proposal extends Pick<Reading, "unit" | "isReshaped"> {
  /** If there are any, there is nothing to save. */
  problems: Remark[];
  /** With all that is left out, and why. */
  warnings: Remark[];
  missing: number;
  alreadyStored: number;
  /** The lines to be stored, or of a longer list this many from each end. */
  lines: (fromEachEnd?: number) => PlannedLine[];
  /** Gives how many it added, which is fewer if another import got there first. */
  save: (onProgress?: OnProgress) => Promise<number>;
}

function nothingToSave(
  { unit, isReshaped, problems, warnings }: Reading,
  alreadyStored = 0,
): Proposal {
  for (const remarks of [problems, warnings]) remarks.sort((one, other) => one.line - other.line);
  const nothing = { missing: 0, lines: () => [], save: async () => 0 };
  return { unit, isReshaped, problems, warnings, alreadyStored, ...nothing };
}

export async function proposeImport(
  services: Surroundings,
  source: Source,
  options: ImportOptions,
): Promise<Proposal> {
  const { store, config } = services;
  const [today, ownSecrets] = [services.today(), services.ownSecrets()];
  const reading = readSource(source, {
    ...options,
    today,
    ownSecrets,
    timeZone: config.APOCRYPHA_TIME_ZONE,
  });
  const file = entriesOf(reading);
  if (reading.problems.length > 0) return nothingToSave(reading);
  if (file.entries.length === 0) reading.warn(1, "the file holds no memories");
  if (options.unticked)
    file.entries = file.entries.filter(({ key }) => !options.unticked?.has(key));

  const view = await store.read((current) => current);
  const plan = new Plan(file, view, options.markers);
  const alreadyStored = file.entries.length - plan.missing.length;
  if (plan.hasWithdrawals) {
    reading.room.take("record", Math.max(0, ...plan.batches().map(({ length }) => length)));
    reading.checkRoom(file.entries.length);
  }
  plan.review(reading, options.allowOlder);
  const texts = plan.rehearse(reading);
  if (reading.problems.length > 0) return nothingToSave(reading, alreadyStored);

  const [first] = plan.missing;
  const next = { text: texts[0] ?? "", date: first?.isDated ? first.date : undefined };
  if (view.fault && !(first && hasOwnTail(view, next))) throw new Refusal(view.fault.message);
  return {
    ...nothingToSave(reading, alreadyStored),
    missing: texts.length,
    lines: (ends = texts.length) =>
      texts.flatMap((text, at) =>
        at < ends || at >= texts.length - ends ? plan.show(at, text) : [],
      ),
    async save(onProgress) {
      if (view.fault) await clearOwnTail(store, next);
      return writeMissing(store, plan, onProgress);
    },
  };
}

import type { ImportFormat, MarkerChoice } from "../../../../schema/transfer.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../../memory/store.js";
import type { OnProgress } from "../../progress.js";
import { checkRows, type EntryRules } from "./entries.js";
import { Plan } from "./plan.js";
import { readRows } from "./read-file.js";
import { andOthers, Findings, type Remark } from "./rows.js";
import { clearOwnTail, ownTail, writeMissing } from "./write.js";

export interface ImportOptions extends EntryRules {
  format?: ImportFormat;
  markers?: MarkerChoice;
  allowOlder?: boolean;
  dryRun?: boolean;
  onProgress?: OnProgress;
}

export interface ImportResult {
  /** In a dry run, how many would be. */
  added: number;
  alreadyStored: number;
  /** If there are any, nothing was written. */
  problems: Remark[];
  warnings: Remark[];
}

function checkOlder(plan: Plan, findings: Findings): void {
  const older = plan.older();
  if (!older[0]) return;
  const { entry, newest } = older[0];
  findings.problem(
    entry.line,
    `${entry.date} is older than a stored memory of ${newest}${andOthers(older)}. A later line reads as a correction of earlier ones: add --allow-older to append them all the same`,
  );
}

function resultOf(added: number, alreadyStored: number, ...all: Findings[]): ImportResult {
  const inOrder = (kind: "problems" | "warnings"): Remark[] =>
    all.flatMap((findings) => findings[kind]).sort((one, other) => one.line - other.line);
  return { added, alreadyStored, problems: inOrder("problems"), warnings: inOrder("warnings") };
}

/** Checks the whole file, then appends the memories that the store lacks. */
export async function importFile(
  store: Store,
  path: string,
  options: ImportOptions,
): Promise<ImportResult> {
  const findings = new Findings();
  const source = checkRows(readRows(path, options.format, findings), options, findings);
  if (findings.problems.length > 0) return resultOf(0, 0, findings);
  if (source.entries.length === 0) findings.warn(1, "the file holds no memories");

  const view = await store.read((current) => current);
  const plan = new Plan(source, view, options.markers);
  const stored = source.entries.length - plan.missing.length;
  plan.review(findings);
  if (!options.allowOlder) checkOlder(plan, findings);
  const rehearsal = new Findings();
  const [next] = plan.rehearse(rehearsal);
  if (findings.problems.length + rehearsal.problems.length > 0) {
    return resultOf(0, stored, findings, rehearsal);
  }
  if (view.fault && !ownTail(view, plan, next)) throw new Refusal(view.fault.message);
  if (options.dryRun) return resultOf(plan.missing.length, stored, findings, rehearsal);

  if (view.fault) await clearOwnTail(store, plan, next);
  const added = await writeMissing(store, plan, findings, options.onProgress);
  return resultOf(added, source.entries.length - added, findings);
}

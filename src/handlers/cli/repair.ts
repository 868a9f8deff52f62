import type { Command } from "commander";
import { FILES } from "../../../schema/files.js";
import { Refusal } from "../../runtime/errors.js";
import type { Store } from "../../runtime/store/store.js";
import {
  applyRepair,
  planRepair,
  type RepairOptions,
  type Step,
} from "../../runtime/store/damage/repair.js";
import { confirm } from "./confirm.js";
import { advise, JSON_OPTION, type JsonOption, withExistingStore } from "./run.js";
import { runVerify, verdictLines } from "./verify.js";

type Options = RepairOptions & JsonOption & { dryRun?: boolean; yes?: boolean };

function describe(steps: Step[]): string[] {
  return steps.map(({ description }) => description);
}

function listed(heading: string, steps: string[]): string[] {
  return steps.length > 0 ? [heading, ...steps.map((step) => `- ${step}`)] : ["Nothing to repair."];
}

async function ask(steps: string[]): Promise<void> {
  console.error(listed("Repair will keep the originals, and:", steps).join("\n"));
  await confirm("Go ahead?");
}

/** The lock is not held while the owner reads, so the plan is made again and must be the same. */
async function carryOut(store: Store, options: Options): Promise<string[]> {
  const plan = (): Promise<string[]> =>
    store.exclusive(async ({ view }) => describe(planRepair(view, options)));
  if (options.dryRun) return plan();
  const shown = process.stdin.isTTY && !options.yes ? await plan() : undefined;
  if (shown?.length) await ask(shown);
  return store.exclusive(async (transaction) => {
    const steps = planRepair(transaction.view, options);
    if (shown && describe(steps).join() !== shown.join()) {
      throw new Refusal("The store changed meanwhile, so nothing was done. Run repair again.");
    }
    await applyRepair(transaction, steps);
    return describe(steps);
  });
}

async function repair(store: Store, options: Options): Promise<void> {
  const folder = store.dir;
  const steps = await carryOut(store, options);
  if (options.dryRun && steps.length > 0) {
    const heading = `Without --dry-run, repair would keep the originals in ${folder}, and:`;
    return advise(options, { repaired: false, steps, folder }, listed(heading, steps));
  }
  const verdict = await runVerify(store);
  advise(options, { repaired: steps.length > 0, steps, ...verdict, folder }, [
    ...listed(`Done, with the originals kept in ${FILES.saved}:`, steps),
    ...verdictLines(verdict, folder),
  ]);
}

export function addRepairCommand(program: Command): void {
  program
    .command("repair")
    .description("Mend a damaged store, keeping the originals and every memory's text and id")
    .option("--dry-run", "only show what it would do")
    .option("-y, --yes", "do not ask first")
    .option("--drop-tail", "set aside a last line that may be cut short, instead of keeping it")
    .option("--accept-changes", "seal changed memories as they now are")
    .option(...JSON_OPTION)
    .action((options: Options) => withExistingStore(({ store }) => repair(store, options)));
}

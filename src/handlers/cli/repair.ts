import type { Input } from "../../../schema/commands/all.js";
import { FILES } from "../../../schema/files.js";
import { Refusal } from "../../runtime/errors.js";
import type { Services } from "../../runtime/services.js";
import type { Store } from "../../runtime/store/store.js";
import { applyRepair, planRepair, type Step } from "../../runtime/store/damage/repair.js";
import { confirm } from "./confirm.js";
import { report } from "./output.js";
import { runVerify, verdictLines } from "./verify.js";

function describe(steps: Step[]): string[] {
  return steps.map(({ description }) => description);
}

function listed(heading: string, steps: string[]): string[] {
  return [heading, ...steps.map((step) => `- ${step}`)];
}

/** The lock is not held while the owner reads, so the plan is made again and must be the same. */
async function carryOut(store: Store, options: Input<"repair">): Promise<string[]> {
  const plan = (): Promise<string[]> =>
    store.exclusive(async ({ view }) => describe(planRepair(view, options)));
  if (options.dryRun) return plan();
  const shown = process.stdin.isTTY && !options.yes ? await plan() : undefined;
  if (shown?.length)
    await confirm(`${listed("Repair will keep the originals, and:", shown).join("\n")}\nGo ahead?`);
  return store.exclusive(async (transaction) => {
    const steps = planRepair(transaction.view, options);
    if (shown && describe(steps).join() !== shown.join()) {
      throw new Refusal("The store changed meanwhile, so nothing was done. Run repair again.");
    }
    await applyRepair(transaction, steps);
    return describe(steps);
  });
}

export async function repair({ store }: Services, options: Input<"repair">): Promise<void> {
  const folder = store.dir;
  const steps = await carryOut(store, options);
  if (options.dryRun && steps.length > 0) {
    const heading = `Without --dry-run, repair would keep the originals in ${folder}, and:`;
    return report(options, { repaired: false, steps, folder }, listed(heading, steps));
  }
  const verdict = await runVerify(store);
  const idle = verdict.ok ? "Nothing to repair." : "Repair cannot mend this by itself:";
  report(options, { repaired: steps.length > 0, steps, ...verdict, folder }, [
    ...(steps.length > 0
      ? listed(`Done, with the originals kept in ${FILES.saved}:`, steps)
      : [idle]),
    ...verdictLines(verdict, folder),
  ]);
}

// Finding damage to the store, and mending it.
import type { Input } from "../../../schema/commands/all.js";
import { FILES } from "../../../schema/files.js";
import { Refusal } from "../../runtime/errors.js";
import { applyRepair, planRepair, type Step } from "../../runtime/store/damage/repair.js";
import { type Verdict, verify } from "../../runtime/store/damage/verify.js";
import type { Store } from "../../runtime/store/store.js";
import { describeCounts } from "../health/store.js";
import { counted } from "../words.js";
import { confirm, type Handler, report, withCommand, withProgress } from "./terminal.js";

function runVerify(store: Store): Promise<Verdict> {
  return withProgress("Verifying", (onProgress) => verify(store, onProgress));
}

export function verdictLines(verdict: Verdict, folder: string): string[] {
  const { ok, findings, findingCount } = verdict;
  if (ok) return [`Sound: ${describeCounts(verdict)}, in ${folder}.`];
  const listed = findings.length < findingCount ? `; the first ${findings.length} are listed` : "";
  return [
    ...findings.map(({ subject, problem, remedy }) => `${subject}: ${problem} ${remedy}`),
    withCommand(`${counted(findingCount, "finding")} in ${folder}${listed}.`, findings[0]?.command),
  ];
}

export const verifyStore: Handler<"verify"> = async ({ store }, options) => {
  const verdict = await runVerify(store);
  report(options, { ...verdict, folder: store.dir }, verdictLines(verdict, store.dir));
};

function describe(steps: Step[]): string[] {
  return steps.map(({ description }) => description);
}

function listed(heading: string, steps: string[]): string {
  return [heading, ...steps].join("\n- ");
}

/** The lock is not held while the owner reads, so the plan is made again and must be the same. */
async function carryOut(store: Store, options: Input<"repair">): Promise<string[]> {
  const plan = (): Promise<string[]> =>
    store.exclusive(async ({ view }) => describe(planRepair(view, options)));
  if (options.dryRun) return plan();
  const shown = process.stdin.isTTY && !options.yes ? await plan() : undefined;
  if (shown?.length) {
    await confirm(`${listed("Repair will keep the originals, and:", shown)}\nGo ahead?`);
  }
  return store.exclusive(async (transaction) => {
    const steps = planRepair(transaction.view, options);
    if (shown && describe(steps).join() !== shown.join()) {
      throw new Refusal("The store changed meanwhile, so nothing was done. Run repair again.");
    }
    await applyRepair(transaction, steps);
    return describe(steps);
  });
}

export const repair: Handler<"repair"> = async ({ store }, options) => {
  const folder = store.dir;
  const steps = await carryOut(store, options);
  if (options.dryRun && steps.length > 0) {
    const heading = `Without --dry-run, repair would keep the originals in ${folder}, and:`;
    return report(options, { repaired: false, steps, folder }, [listed(heading, steps)]);
  }
  const verdict = await runVerify(store);
  const idle = verdict.ok ? "Nothing to repair." : "Repair cannot mend this by itself:";
  const repaired = steps.length > 0;
  report(options, { repaired, steps, ...verdict, folder }, [
    repaired ? listed(`Done, with the originals kept in ${FILES.saved}:`, steps) : idle,
    ...verdictLines(verdict, folder),
  ]);
};

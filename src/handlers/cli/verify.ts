import type { Input } from "../../../schema/commands/all.js";
import type { Services } from "../../runtime/services.js";
import type { Store } from "../../runtime/store/store.js";
import { type Verdict, verify } from "../../runtime/store/damage/verify.js";
import { describeCounts } from "../health/store.js";
import { counted } from "../words.js";
import { withProgress } from "./progress.js";
import { EXIT, report, withCommand } from "./output.js";

/** Verifies the store, and sets the exit code if there is a finding. */
export async function runVerify(store: Store): Promise<Verdict> {
  const verdict = await withProgress("Verifying", (onProgress) => verify(store, onProgress));
  if (!verdict.ok) process.exitCode = EXIT.finding;
  return verdict;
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

export async function verifyStore({ store }: Services, options: Input<"verify">): Promise<void> {
  const verdict = await runVerify(store);
  report(options, { ...verdict, folder: store.dir }, verdictLines(verdict, store.dir));
}

import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import { isFolder } from "../../runtime/disk/is-folder.js";
import type { Verdict } from "../../runtime/store/damage/verify.js";
import type { View } from "../../runtime/store/view.js";
import { modelStatus } from "../summariser/status.js";
import { counted, countedMemories } from "../words.js";
import { type Installation, type Outcome, off, ok, problem } from "./outcome.js";

export function describeCounts({ memories, sealed, summaries }: Verdict): string {
  const tree = counted(summaries, "summary", "summaries");
  return `${countedMemories(memories)} (${sealed} checked against a seal) and ${tree}`;
}

function describeFindings({ findings, findingCount }: Verdict): Outcome {
  const shown = findings.slice(0, DOCTOR_LIMITS.listedNames);
  const unshown = findingCount - shown.length;
  return {
    state: "problem",
    message: `The store is damaged: ${counted(findingCount, "finding")}.`,
    details: [
      ...shown.map(({ subject, problem }) => `${subject}: ${problem}`),
      ...(unshown > 0 ? [`And ${unshown} more, which \`apocrypha verify\` lists.`] : []),
    ],
    remedy: [...new Set(shown.map(({ remedy }) => remedy))].join(" "),
    command: shown[0]?.command,
  };
}

export async function checkStore({ store, verdict }: Installation): Promise<Outcome> {
  if (!isFolder(store.dir)) return off("There is no memory yet.", "The server will make it.");
  const found = await verdict();
  if (!found) return { state: "waiting", message: "The store is being checked." };
  if (!found.ok) return describeFindings(found);
  if (await store.takesWrites()) return ok("The store is sound.", `${describeCounts(found)}.`);
  return problem(
    "New notes cannot be saved.",
    "Check that the disk has room and that the server may write to its data folder.",
  );
}

/** Null while damage keeps the summaries from being read. */
export function pendingIn(view: View): number | null {
  return view.fault && view.fault.stops !== "writes" ? null : view.countPending();
}

export async function checkSummaries({ config, store }: Installation): Promise<Outcome> {
  const view = await store.viewAsFound();
  const pending = pendingIn(view);
  if (pending === null) return off("Unknown until the store is repaired.");
  if (pending === 0) return ok("Nothing is pending.");
  const model = modelStatus(config, view);
  const writer =
    model.configured && !model.problem
      ? "Your model does that while the server runs."
      : "The next assistant to wake does that first.";
  const message = `${counted(pending, "summary", "summaries")} to be written.`;
  return { state: "waiting", message, details: [writer] };
}

import type { Block } from "../../../schema/values.js";
import type { Summary } from "../../runtime/store/view.js";
import type { Services } from "../../runtime/services.js";

/** `wasSeen` lets a caller who confirmed one summary refuse to drop another. */
export function forgetSummary(
  { store }: Services,
  block: Block,
  wasSeen: (summary: Summary) => boolean = () => true,
): Promise<{ kind: "forgotten" | "noSummary" | "notTheOneSeen" }> {
  return store.writeTree(async (transaction) => {
    const summary = transaction.view.summary(block);
    if (!summary) return { kind: "noSummary" };
    if (!wasSeen(summary)) return { kind: "notTheOneSeen" };
    await transaction.forget(block);
    return { kind: "forgotten" };
  });
}

import type { Block } from "../../../schema/values.js";
import { endOf } from "../../runtime/store/blocks.js";
import type { Summary } from "../../runtime/store/view.js";
import type { Services } from "../../runtime/services.js";

export type Forgotten =
  | { kind: "forgotten" }
  | { kind: "noSummary" }
  | { kind: "noSuchBlock"; count: number }
  | { kind: "notTheOneSeen"; summary: Summary };

/** `wasSeen` lets a caller who confirmed one summary refuse to drop another. */
export function forgetSummary(
  { store }: Services,
  block: Block,
  wasSeen: (summary: Summary) => boolean = () => true,
): Promise<Forgotten> {
  return store.writeTree(async (transaction): Promise<Forgotten> => {
    const { view } = transaction;
    if (endOf(block) > view.count) return { kind: "noSuchBlock", count: view.count };
    const summary = view.summary(block);
    if (!summary) return { kind: "noSummary" };
    if (!wasSeen(summary)) return { kind: "notTheOneSeen", summary };
    await transaction.forget(block);
    return { kind: "forgotten" };
  });
}

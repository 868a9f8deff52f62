import { normalise, type TextFlaw, textFlaw } from "../../../schema/text.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import { endOf } from "../../runtime/memory/blocks.js";
import type { Transaction } from "../../runtime/memory/transaction.js";
import { findUnsayable, type Unsayable } from "../../runtime/memory/unsayable.js";
import type { Services } from "../../runtime/services.js";

export interface SummaryDraft {
  block: Block;
  text: string;
  /** The task's `madeFrom`, if it is known. */
  madeFrom?: string;
}

export type SummaryFlaw =
  | { kind: "badText"; flaw: TextFlaw }
  | { kind: "noWords" }
  | { kind: "unsayable"; what: Unsayable };

export type SummaryProblem =
  | SummaryFlaw
  | { kind: "outOfOrder"; first: Block }
  | { kind: "notPending"; count: number }
  | { kind: "sourcesChanged" };

export interface Settled {
  saved: Block[];
  settledBefore: Block[];
  /** The first draft that was not taken. Those after it were not looked at. */
  stopped?: { position: number; problem: SummaryProblem };
}

/** The checks that every summary passes, whoever wrote it. `text` must be normalised. */
export function checkSummary(text: string, ownSecrets: string[]): SummaryFlaw | undefined {
  const flaw = textFlaw(text);
  if (flaw) return { kind: "badText", flaw };
  if (!/[\p{L}\p{N}]/u.test(text)) return { kind: "noWords" };
  const what = findUnsayable(text, ownSecrets);
  return what && { kind: "unsayable", what };
}

function checkTurn({ view }: Transaction, draft: SummaryDraft): SummaryProblem | undefined {
  const first = view.firstPending();
  if (!first || endOf(draft.block) > view.count) return { kind: "notPending", count: view.count };
  if (formatBlock(first) !== formatBlock(draft.block)) return { kind: "outOfOrder", first };
  const hasChanged = draft.madeFrom !== undefined && draft.madeFrom !== view.sourcesOf(first);
  return hasChanged ? { kind: "sourcesChanged" } : undefined;
}

/** Saves the drafts in order, up to the first bad one. A settled block is never overwritten. */
export function saveSummaries(services: Services, drafts: SummaryDraft[]): Promise<Settled> {
  return services.store.write(async (transaction) => {
    const settled: Settled = { saved: [], settledBefore: [] };
    for (const [position, draft] of drafts.entries()) {
      if (transaction.view.hasSummary(draft.block)) {
        settled.settledBefore.push(draft.block);
        continue;
      }
      const text = normalise(draft.text);
      const problem = checkTurn(transaction, draft) ?? checkSummary(text, services.ownSecrets());
      if (problem) return { ...settled, stopped: { position, problem } };
      await transaction.settle(draft.block, text);
      services.handouts.close(draft.block);
      settled.saved.push(draft.block);
    }
    return settled;
  });
}

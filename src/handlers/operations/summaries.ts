// Saving and forgetting summaries.
import { normalise, type TextFlaw, textFlaw } from "../../../schema/text.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import { endOf } from "../../runtime/store/blocks.js";
import { findSecret, type SecretKind } from "../../runtime/screening/secrets.js";
import { Refusal } from "../../runtime/errors.js";
import { repeatsWithdrawn } from "../../runtime/screening/withdrawn-words.js";
import { summaryLine } from "../../runtime/store/lines.js";
import type { Transaction } from "../../runtime/store/transaction.js";
import type { Summary, View } from "../../runtime/store/view.js";
import type { Services } from "../../runtime/services.js";
import { taskFor } from "./tasks.js";

export interface SummaryDraft {
  block: Block;
  text: string;
  /** The task's `madeFrom`, if it is known. */
  madeFrom?: string;
}

export type SummaryFlaw =
  { kind: "badText"; flaw: TextFlaw } | { kind: "noWords" } | { kind: "secret"; what: SecretKind };

export type SummaryProblem =
  | SummaryFlaw
  | { kind: "outOfOrder"; first: Block }
  | { kind: "notPending"; count: number }
  | { kind: "sourcesChanged" }
  | { kind: "repeatsWithdrawn" }
  /** The store refused this one, after others of the batch were saved. */
  | { kind: "notWritten"; reason: string };

export interface Settled {
  saved: Block[];
  settledBefore: Block[];
  /** What is wrong with the first draft that was not taken. Those after it were not looked at. */
  problem?: SummaryProblem;
}

/** The checks that every summary passes, whoever wrote it. `text` must be normalised. */
export function checkSummary(text: string, ownSecrets: string[]): SummaryFlaw | undefined {
  const flaw = textFlaw(text);
  if (flaw) return { kind: "badText", flaw };
  if (!/[\p{L}\p{N}]/u.test(text)) return { kind: "noWords" };
  const what = findSecret(text, ownSecrets);
  return what && { kind: "secret", what };
}

function checkTurn(view: View, draft: SummaryDraft): SummaryProblem | undefined {
  const first = view.firstPending();
  if (!first || endOf(draft.block) > view.count) return { kind: "notPending", count: view.count };
  if (formatBlock(first) !== formatBlock(draft.block)) return { kind: "outOfOrder", first };
  const hasChanged = draft.madeFrom !== undefined && draft.madeFrom !== view.sourcesOf(first);
  return hasChanged ? { kind: "sourcesChanged" } : undefined;
}

/** Its writer may have seen a memory before it was withdrawn, so the text itself has to be clean. */
function checkWithdrawn(view: View, block: Block, text: string): SummaryProblem | undefined {
  const ids = view.standings.withdrawnInside(block);
  if (ids.length === 0) return undefined;
  const { memories, halves, corrections } = taskFor(view, block);
  const sources = [
    ...[...memories, ...corrections].map((memory) => memory.line),
    ...halves.map((half) => summaryLine(half, "")),
  ];
  const withdrawn = ids.map((id) => view.storedWords(id));
  return repeatsWithdrawn(text, sources, withdrawn) ? { kind: "repeatsWithdrawn" } : undefined;
}

async function saveOne(
  transaction: Transaction,
  draft: SummaryDraft,
  ownSecrets: string[],
): Promise<"saved" | "settledBefore" | SummaryProblem> {
  const { view } = transaction;
  if (view.hasSummary(draft.block)) return "settledBefore";
  const text = normalise(draft.text);
  const problem =
    checkTurn(view, draft) ??
    checkSummary(text, ownSecrets) ??
    checkWithdrawn(view, draft.block, text);
  if (problem) return problem;
  await transaction.settle(draft.block, text);
  return "saved";
}

/** Saves the drafts in order, up to the first bad one. A settled block is never overwritten. */
export async function saveSummaries(
  { store, ownSecrets }: Services,
  drafts: SummaryDraft[],
): Promise<Settled> {
  const settled: Settled = { saved: [], settledBefore: [] };
  for (const draft of drafts) {
    // The lock is taken for each, so that a long batch keeps no note waiting.
    const outcome = await store
      .writeTree((transaction) => saveOne(transaction, draft, ownSecrets()))
      .catch((error: unknown): SummaryProblem => {
        if (!(error instanceof Refusal) || settled.saved.length === 0) throw error;
        return { kind: "notWritten", reason: error.message };
      });
    if (typeof outcome !== "string") return { ...settled, problem: outcome };
    settled[outcome].push(draft.block);
  }
  return settled;
}

/** `wasSeen` lets a caller who confirmed one summary refuse to drop another. */
export function forgetSummary(
  { store }: Services,
  block: Block,
  wasSeen: (summary: Summary) => boolean = () => true,
): Promise<"forgotten" | "noSummary" | "notTheOneSeen"> {
  return store.writeTree(async (transaction) => {
    const summary = transaction.view.summary(block);
    if (!summary) return "noSummary";
    if (!wasSeen(summary)) return "notTheOneSeen";
    await transaction.forget(block);
    return "forgotten";
  });
}

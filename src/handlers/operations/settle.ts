import { normalise, type TextFlaw, textFlaw } from "../../../schema/text.js";
import { type Block, formatBlock } from "../../../schema/values.js";
import { endOf } from "../../runtime/store/blocks.js";
import { findSecret, type SecretKind } from "../../runtime/screening/secrets.js";
import type { View } from "../../runtime/store/view.js";
import type { Services } from "../../runtime/services.js";
import { taskFor } from "./tasks.js";

/** A shorter word, such as "the", says nothing of where it came from. */
const TELLING_BYTES = 4;

export interface SummaryDraft {
  block: Block;
  text: string;
  /** The task's `madeFrom`, if it is known. */
  madeFrom?: string;
  /** Its writer has also seen the task as it was before, perhaps before a withdrawal. */
  wasDifferent?: boolean;
}

export type SummaryFlaw =
  { kind: "badText"; flaw: TextFlaw } | { kind: "noWords" } | { kind: "secret"; what: SecretKind };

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
  const what = findSecret(text, ownSecrets);
  return what && { kind: "secret", what };
}

function wordsIn(texts: (string | undefined)[]): Set<string> {
  const segments = new Intl.Segmenter("en", { granularity: "word" }).segment(texts.join(" "));
  const words = [...segments].filter(({ isWordLike }) => isWordLike);
  return new Set(words.map(({ segment }) => segment.toLowerCase()));
}

/** Whether the text has a word that only the block's withdrawn memories could have given it. */
function repeatsWithdrawn(view: View, { block, text }: SummaryDraft): boolean {
  const ids = [...view.standings.withdrawn].filter((id) => id >= block.start && id < endOf(block));
  const hidden = wordsIn(ids.map((id) => view.originals(id, 1)[0]?.words));
  const { memories, halves, corrections } = taskFor(view, block);
  const shown = wordsIn([...memories, ...halves, ...corrections].map((source) => source.text));
  return [...wordsIn([text])].some(
    (word) => Buffer.byteLength(word) >= TELLING_BYTES && hidden.has(word) && !shown.has(word),
  );
}

function checkTurn(view: View, draft: SummaryDraft): SummaryProblem | undefined {
  const first = view.firstPending();
  if (!first || endOf(draft.block) > view.count) return { kind: "notPending", count: view.count };
  if (formatBlock(first) !== formatBlock(draft.block)) return { kind: "outOfOrder", first };
  const hasChanged = draft.madeFrom !== undefined && draft.madeFrom !== view.sourcesOf(first);
  const isStale = hasChanged || (draft.wasDifferent && repeatsWithdrawn(view, draft));
  return isStale ? { kind: "sourcesChanged" } : undefined;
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
      const problem =
        checkTurn(transaction.view, draft) ?? checkSummary(text, services.ownSecrets());
      if (problem) return { ...settled, stopped: { position, problem } };
      await transaction.settle(draft.block, text);
      services.handouts.close(draft.block);
      settled.saved.push(draft.block);
    }
    return settled;
  });
}

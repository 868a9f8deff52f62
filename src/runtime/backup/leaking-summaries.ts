// A summary that repeats a withdrawn word is refused when it is saved, but a store from an earlier
// release may hold one. An erased copy must not.
import { LIMITS } from "../../../schema/limits.js";
import type { Block } from "../../../schema/values.js";
import { repeatsWithdrawn } from "../screening/withdrawn-words.js";
import { STOP_WORDS } from "../search/text/english.js";
import { blocksWithWithdrawn } from "../store/archive/erase.js";
import { halves, levelSizes } from "../store/blocks.js";
import { summaryLine } from "../store/lines.js";
import type { Store } from "../store/store.js";
import type { View } from "../store/view.js";

function leaks(view: View, block: Block): boolean {
  // Such a summary was not written to avoid words like "the", and they reveal nothing.
  const words = view.summary(block)?.text?.split(" ") ?? [];
  const text = words.filter((word) => !STOP_WORDS.has(word.toLowerCase())).join(" ");
  const withdrawn = view.standings.withdrawnInside(block).map((id) => view.storedWords(id));
  const halfLines = (block.size > LIMITS.rawBlockSize ? halves(block) : [])
    .flatMap((half) => view.summary(half) ?? [])
    .map((half) => summaryLine(half, ""));
  // The halves explain nearly every summary, which spares reading a large block's memories.
  if (!repeatsWithdrawn(text, halfLines, withdrawn)) return false;
  const lines = view.memories(block.start, block.size).map((one) => one.line);
  return repeatsWithdrawn(text, [...halfLines, ...lines], withdrawn);
}

/** Smallest blocks first, since forgetting a summary drops those above it. */
export async function forgetLeakingSummaries(store: Store): Promise<void> {
  const view = await store.view();
  for (const size of levelSizes(view.count)) {
    for (const block of blocksWithWithdrawn(view, size)) {
      await store.writeTree(async (transaction) => {
        if (leaks(transaction.view, block)) await transaction.forget(block);
      });
    }
  }
}

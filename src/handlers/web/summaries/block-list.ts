// Summaries, as the screens list them.
import { LIMITS } from "../../../../schema/limits.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { endOf, halves } from "../../../runtime/store/blocks.js";
import type { View } from "../../../runtime/store/view.js";
import { moreLink, section } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { entries, memoryList, typeset } from "../parts/memory-list.js";
import { blockPath, pathTo } from "../parts/paths.js";
import { memoriesAmount, period } from "../parts/words.js";

export function periodOf(view: View, first: Block, last = first): string {
  return period(view.memory(first.start).date, view.memory(endOf(last) - 1).date);
}

/** A block's summary, or why there is none to show. */
export function summaryOf(view: View, block: Block): Markup {
  const summary = view.summary(block);
  if (!summary) return html`<i>No summary yet.</i>`;
  if (summary.text !== undefined) return typeset(summary.text);
  return html`<i>This summary is damaged. Forget it to have it written again.</i>`;
}

export function blockList(view: View, blocks: Block[]): Markup {
  const item = (block: Block): Markup =>
    html`<li><a class="text" dir="auto" href="${blockPath(block)}">${summaryOf(view, block)}</a>
<p class="meta"><span>#${formatBlock(block)}</span> <span>${periodOf(view, block)}</span> <span>${memoriesAmount(block.size)}</span>
${view.standings.isOutdated(block) && html`<span class="tag">some since replaced</span>`}</p></li>`;
  return entries(blocks.map(item));
}

/** What a block is summarised from. */
export function sources(view: View, block: Block): Markup {
  if (block.size <= LIMITS.rawBlockSize) {
    const ids = Array.from({ length: block.size }, (_, offset) => block.start + offset);
    return section("Its memories", memoryList(view, ids));
  }
  const skip = moreLink(pathTo("memories", { from: endOf(block) - 1 }), "Skip to its memories");
  return section("Its two halves", [blockList(view, halves(block)), skip]);
}

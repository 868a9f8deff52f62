// The way down from the cover to raw memories, and forgetting a summary on the way.
import { LIMITS } from "../../../../schema/limits.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { blockAround, endOf, halves } from "../../../runtime/store/blocks.js";
import type { View } from "../../../runtime/store/view.js";
import { forgetSummary } from "../../operations/forget.js";
import { done, fingerprint, form, isAsSeen, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { blockList, memoryList, periodOf, quotation, summaryOf } from "../parts/lists.js";
import { blockLink, blockPath, pathTo } from "../parts/paths.js";
import { memoriesAmount } from "../parts/words.js";
import type { PageContext, Reply } from "../requests/context.js";
import { describeStretch, stretchesOf, stretchPath, strip } from "./cover-bar.js";
import { isNext, noSuchBlock, summaryTask } from "./summary.js";

export function coverPage(context: PageContext, { size }: InputOf<"cover">): Promise<Reply> {
  return context.services.store.read<Reply>((view) => {
    const stretches = stretchesOf(view);
    const chosen = stretches.find((stretch) => stretch.size === size) ?? stretches[0];
    if (!chosen) return seeOther(pathTo("now"));
    const starts = chosen.blocks.map(({ start }) => start);
    const step = (words: string, by: number): Markup => {
      const next = stretches[stretches.indexOf(chosen) + by];
      return html`<span>${next && html`<a class="button" href="${stretchPath(next)}">${words}</a>`}</span>`;
    };
    return {
      tab: "now",
      title: "What an assistant reads",
      lead: "The distant past in broad strokes, the present in full. Open a summary to see what lies under it.",
      body: html`${strip(view, stretches, chosen)}
<nav class="pager" aria-label="Stretches">${step("Earlier", -1)}${step("Later", 1)}</nav>
<section><h2>${describeStretch(chosen)}</h2>
${chosen.size === 1 ? memoryList(view, starts, context) : blockList(view, chosen.blocks)}</section>`,
    };
  });
}

function readBlock(
  context: PageContext,
  range: Block,
  show: (view: View, block: Block) => Reply,
): Promise<Reply> {
  return context.services.store.read<Reply>((view) => {
    if (endOf(range) > view.count) throw noSuchBlock(range, view.count);
    return show(view, range);
  });
}

function sources(context: PageContext, view: View, block: Block): Markup {
  if (block.size <= LIMITS.rawBlockSize) {
    const ids = Array.from({ length: block.size }, (_, offset) => block.start + offset);
    return html`<h2>Its memories</h2>${memoryList(view, ids, context)}`;
  }
  return html`<h2>Its two halves</h2>${blockList(view, halves(block))}
<p class="more"><a href="${pathTo("memories")}?from=${endOf(block) - 1}">Skip to its memories</a></p>`;
}

function summaryCard(view: View, block: Block): Markup {
  const parent = blockAround(block.start, block.size * 2);
  const hasSummary = view.summary(block) !== undefined;
  const first = view.firstPending();
  return html`<div class="card">${quotation(summaryOf(view, block))}
${hasSummary && view.standings.isOutdated(block) && html`<p class="hint">Some of these memories have since been replaced. Assistants are told so.</p>`}
${!hasSummary && first && html`<p class="hint">Summaries are written in order, and ${blockLink(first)} is next.</p>`}
<p class="row">${hasSummary && html`<a class="button" href="${blockPath(block, "confirmForget")}">Forget this summary…</a>`}
${endOf(parent) <= view.count && html`<a href="${blockPath(parent)}">Up to #${formatBlock(parent)}</a>`}</p></div>`;
}

export function blockPage(context: PageContext, { range }: InputOf<"block">): Promise<Reply> {
  return readBlock(context, range, (view, block) => ({
    tab: "now",
    title: `Summary of #${formatBlock(block)}`,
    lead: `${memoriesAmount(block.size)}, ${periodOf(view, block)}`,
    body: isNext(view, block)
      ? summaryTask(context, view, block)
      : html`${summaryCard(view, block)}<section>${sources(context, view, block)}</section>`,
  }));
}

export function confirmForget(context: PageContext, { range }: InputOf<"block">): Promise<Reply> {
  return readBlock(context, range, (view, block) => {
    const summary = view.summary(block);
    if (!summary) return seeOther(blockPath(block));
    return {
      tab: "now",
      title: `Forget the summary of #${formatBlock(block)}?`,
      lead: "No memory is touched. You or the next assistant to wake can write this summary again, and the broader ones that were built on it.",
      body: form(
        "forget",
        { range: formatBlock(block), seen: fingerprint(summary.text) },
        html`${quotation(summaryOf(view, block))}
<p class="row"><button class="primary">Forget it</button> <a href="${blockPath(block)}">Keep it</a></p>`,
        { style: "card" },
      ),
    };
  });
}

export async function forget(context: PageContext, { range }: InputOf<"block">): Promise<Reply> {
  const result = await forgetSummary(context.services, range, ({ text }) =>
    isAsSeen(context, text),
  );
  if (result.kind === "noSuchBlock") throw noSuchBlock(range, result.count);
  if (result.kind === "notTheOneSeen") {
    const said =
      "The summary was rewritten after you opened that page, so nothing was dropped. This is the new one.";
    return notDone(blockPath(range, "confirmForget"), said);
  }
  return done(
    blockPath(range),
    "Forgotten. Write it again yourself, or leave that to the next assistant.",
  );
}

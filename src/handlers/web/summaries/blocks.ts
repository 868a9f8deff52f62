// The way down from the cover to raw memories, and forgetting a summary on the way.
import { LIMITS } from "../../../../schema/limits.js";
import { blockAddress, coverQuery, PAGE_PATHS } from "../../../../schema/page.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { blockAround, endOf, halves } from "../../../runtime/store/blocks.js";
import type { View } from "../../../runtime/store/view.js";
import { forgetSummary } from "../../operations/forget.js";
import { html, type Markup } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { done, guard, isAsSeen, notDone } from "../parts/forms.js";
import { pageFrom, type Shown } from "../parts/frame.js";
import { blockList, memoryList, periodOf, quotation, summaryOf } from "../parts/lists.js";
import { describeStretch, stretchesOf, stretchPath, strip } from "./cover-bar.js";
import { isNext, noSuchBlock, summaryTask } from "./summary.js";
import { parse, type Visit } from "../requests/visit.js";
import { blockLink, blockPath, memoriesAmount } from "../parts/words.js";

export function coverPage(visit: Visit): Promise<Response> {
  const { size } = parse(coverQuery, visit.fields);
  return pageFrom(visit, (view) => {
    const stretches = stretchesOf(view);
    const chosen = stretches.find((stretch) => stretch.size === size) ?? stretches[0];
    if (!chosen) return seeOther(PAGE_PATHS.now);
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
${chosen.size === 1 ? memoryList(view, starts, visit) : blockList(view, chosen.blocks)}</section>`,
    };
  });
}

function readBlock(visit: Visit, show: (view: View, block: Block) => Shown): Promise<Response> {
  const { range } = parse(blockAddress, visit.fields);
  return pageFrom(visit, (view) => {
    if (endOf(range) > view.count) throw noSuchBlock(range, view.count);
    return show(view, range);
  });
}

function sources(visit: Visit, view: View, block: Block): Markup {
  if (block.size <= LIMITS.rawBlockSize) {
    const ids = Array.from({ length: block.size }, (_, offset) => block.start + offset);
    return html`<h2>Its memories</h2>${memoryList(view, ids, visit)}`;
  }
  return html`<h2>Its two halves</h2>${blockList(view, halves(block))}
<p class="more"><a href="${PAGE_PATHS.memories}?from=${endOf(block) - 1}">Skip to its memories</a></p>`;
}

function summaryCard(view: View, block: Block): Markup {
  const parent = blockAround(block.start, block.size * 2);
  const hasSummary = view.summary(block) !== undefined;
  const first = view.firstPending();
  return html`<div class="card">${quotation(summaryOf(view, block))}
${hasSummary && view.standings.isOutdated(block) && html`<p class="hint">Some of these memories have since been replaced. Assistants are told so.</p>`}
${!hasSummary && first && html`<p class="hint">Summaries are written in order, and ${blockLink(first)} is next.</p>`}
<p class="row">${hasSummary && html`<a class="button" href="${blockPath(block, PAGE_PATHS.forget)}">Forget this summary…</a>`}
${endOf(parent) <= view.count && html`<a href="${blockPath(parent)}">Up to #${formatBlock(parent)}</a>`}</p></div>`;
}

export function blockPage(visit: Visit): Promise<Response> {
  return readBlock(visit, (view, block) => ({
    tab: "now",
    title: `Summary of #${formatBlock(block)}`,
    lead: `${memoriesAmount(block.size)}, ${periodOf(view, block)}`,
    body: isNext(view, block)
      ? summaryTask(visit, view, block)
      : html`${summaryCard(view, block)}<section>${sources(visit, view, block)}</section>`,
  }));
}

export function confirmForget(visit: Visit): Promise<Response> {
  return readBlock(visit, (view, block) => {
    const summary = view.summary(block);
    if (!summary) return seeOther(blockPath(block));
    return {
      tab: "now",
      title: `Forget the summary of #${formatBlock(block)}?`,
      lead: "No memory is touched. You or the next assistant to wake can write this summary again, and the broader ones that were built on it.",
      body: html`<form class="card" method="post" action="${blockPath(block, PAGE_PATHS.forget)}">${guard([summary.text])}${quotation(summaryOf(view, block))}
<p class="row"><button class="primary">Forget it</button> <a href="${blockPath(block)}">Keep it</a></p></form>`,
    };
  });
}

export async function forget(visit: Visit): Promise<Response> {
  const { range } = parse(blockAddress, visit.fields);
  const result = await forgetSummary(visit.services, range, ({ text }) => isAsSeen(visit, [text]));
  if (result.kind === "noSuchBlock") throw noSuchBlock(range, result.count);
  if (result.kind === "notTheOneSeen") {
    const said =
      "The summary was rewritten after you opened that page, so nothing was dropped. This is the new one.";
    return notDone(visit, blockPath(range, PAGE_PATHS.forget), said);
  }
  return done(
    visit,
    blockPath(range),
    "Forgotten. Write it again yourself, or leave that to the next assistant.",
  );
}

// The way down from the cover to raw memories, and forgetting a summary on the way.
import { LIMITS } from "../../../../schema/limits.js";
import { blockAddress, coverQuery, PAGE_PATHS } from "../../../../schema/page.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { blockAround, endOf, halves } from "../../../runtime/memory/blocks.js";
import type { View } from "../../../runtime/memory/view.js";
import { html, type Markup } from "../kit/html.js";
import { seeOther } from "../kit/layout.js";
import { frame } from "./frame.js";
import { blockList, idsOf, isSummarised, memoryList, periodOf, summaryOf } from "./lists.js";
import { describeStretch, stretchesOf, stretchPath, strip } from "./strip.js";
import { BadRequest, callTool, parse, reasonOf, type Visit } from "./visit.js";
import { blockPath, memoriesAmount } from "./words.js";

export function coverPage({ services, session, fields }: Visit): Promise<Response> {
  const { size } = parse(coverQuery, fields);
  return services.store.read((view) => {
    const stretches = stretchesOf(view);
    const chosen = stretches.find((stretch) => stretch.size === size) ?? stretches[0];
    if (!chosen) return seeOther(PAGE_PATHS.now);
    const starts = chosen.blocks.map(({ start }) => start);
    const step = (words: string, by: number): Markup => {
      const next = stretches[stretches.indexOf(chosen) + by];
      return html`<span>${next && html`<a class="button" href="${stretchPath(next)}">${words}</a>`}</span>`;
    };
    return frame(session, {
      tab: "now",
      title: "What an assistant reads",
      lead: "The distant past in broad strokes, the present in full. Open a summary to see what lies under it.",
      body: html`${strip(view, stretches, chosen)}
<nav class="pager" aria-label="Stretches">${step("Earlier", -1)}${step("Later", 1)}</nav>
<section><h2>${describeStretch(chosen)}</h2>
${chosen.size === 1 ? memoryList(view, starts) : blockList(view, chosen.blocks)}</section>`,
    });
  });
}

function quotation(view: View, block: Block): Markup {
  if (endOf(block) > view.count) {
    const held = memoriesAmount(view.count);
    throw new BadRequest(`There is no block ${formatBlock(block)}: the log holds ${held}.`, 404);
  }
  const { words, kind } = summaryOf(view, block);
  return html`<blockquote class="text ${kind}" dir="auto">${words}</blockquote>`;
}

function sources(view: View, block: Block): Markup {
  if (block.size <= LIMITS.rawBlockSize) {
    return html`<h2>Its memories</h2>${memoryList(view, idsOf(block))}`;
  }
  return html`<h2>Its two halves</h2>${blockList(view, halves(block))}
<p class="more"><a href="${PAGE_PATHS.memories}?from=${endOf(block) - 1}">Skip to its memories</a></p>`;
}

export function blockPage({ services, session, fields }: Visit): Promise<Response> {
  const { range } = parse(blockAddress, fields);
  return services.store.read((view) => {
    const summary = quotation(view, range);
    const parent = blockAround(range.start, range.size * 2);
    return frame(session, {
      tab: "now",
      title: `Summary of #${formatBlock(range)}`,
      lead: `${memoriesAmount(range.size)}, ${periodOf(view, range)}`,
      body: html`<div class="card">${summary}
${view.marks.isOutdated(range) && html`<p class="hint">Some of these memories have since been replaced. Assistants are told so.</p>`}
<p class="row">${isSummarised(view, range) && html`<a class="button" href="${blockPath(range, PAGE_PATHS.forget)}">Forget this summary…</a>`}
${endOf(parent) <= view.count && html`<a href="${blockPath(parent)}">Up to #${formatBlock(parent)}</a>`}</p></div>
<section>${sources(view, range)}</section>`,
    });
  });
}

export function confirmForget({ services, session, fields }: Visit): Promise<Response> {
  const { range } = parse(blockAddress, fields);
  return services.store.read((view) =>
    frame(session, {
      tab: "now",
      title: `Forget the summary of #${formatBlock(range)}?`,
      lead: "No memory is touched. The next assistant to wake writes this summary again, and the broader ones that were built on it.",
      body: html`<form class="card" method="post" action="${blockPath(range, PAGE_PATHS.forget)}">${quotation(view, range)}
<p class="row"><button class="primary">Forget it</button> <a href="${blockPath(range)}">Keep it</a></p></form>`,
    }),
  );
}

export async function forget(visit: Visit): Promise<Response> {
  const { range } = parse(blockAddress, visit.fields);
  const reply = await callTool(visit, "forget", { range: formatBlock(range) });
  if (reply.isError) throw new BadRequest(reasonOf(reply), 409);
  visit.session.outcome = html`Forgotten. The next assistant to wake writes it again.`;
  return seeOther(blockPath(range));
}

// What an assistant reads. A bar is too thin for a finger, so bars of one size share a link.
import type { Block } from "../../../../schema/values.js";
import type { View } from "../../../runtime/store/view.js";
import { wakePages } from "../../tools/wake.js";
import { buttonLink, fold, notice, row, section } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { blockLink, pathTo } from "../parts/paths.js";
import { day, memoriesAmount, summariesAmount } from "../parts/words.js";
import { type PageContext, withView } from "../requests/context.js";
import { blockList, periodOf } from "./block.js";

/** The neighbouring lines of the cover that are of one size. */
interface Stretch {
  size: number;
  blocks: Block[];
}

function stretchesOf(view: View): Stretch[] {
  const ranges = view.cover();
  return [...new Set(ranges.map(({ size }) => size))].map((size) => ({
    size,
    blocks: ranges.filter((range) => range.size === size),
  }));
}

function describeStretch({ size, blocks }: Stretch): string {
  if (size === 1) return `${memoriesAmount(blocks.length)}, word for word`;
  return `${summariesAmount(blocks.length)} of ${memoriesAmount(size)}${blocks.length > 1 ? " each" : ""}`;
}

function kindOf(view: View, block: Block): "raw" | "summary" | "pending" {
  if (block.size === 1) return "raw";
  return view.summary(block) ? "summary" : "pending";
}

function bars(view: View, { size, blocks }: Stretch, largest: number): Markup {
  const coarseness = largest === 1 ? 0 : Math.log2(size) / Math.log2(largest);
  const height = Math.round(30 + 68 * coarseness);
  const share = 100 / blocks.length;
  const rectangles = blocks.map((block, index) => {
    const x = (share * (index + 0.12)).toFixed(2);
    return html`<rect class="${kindOf(view, block)}" x="${x}%" y="${99 - height}%" width="${(share * 0.76).toFixed(2)}%" height="${height}%" rx="2"/>`;
  });
  // Wider than any screen: the stretches shrink to fit, and so keep their proportions.
  const width = Math.round(blocks.length * (1_000 + 1_500 * coarseness));
  return html`<svg width="${width}" aria-hidden="true">${rectangles}</svg>`;
}

function whatIsMissing(view: View): Markup | undefined {
  const [first] = view.readyBlocks();
  if (!first) return undefined;
  const pending = view.countPending();
  const are = pending === 1 ? "is still to be written:" : "are still to be written, starting with";
  return notice(html`${summariesAmount(pending)} ${are} ${blockLink(first)}.
The next assistant to wake does that before it reads, or you can. No memory is missing.`);
}

function coverChart(view: View, stretches: Stretch[], chosen: Stretch): Markup {
  const largest = stretches[0]?.size ?? 1;
  const links = stretches.map((stretch) => {
    const { size, blocks } = stretch;
    const label = size < 1024 ? size : `${size / 1024}k`;
    const name = `${describeStretch(stretch)}, ${periodOf(view, blocks[0] as Block, blocks.at(-1))}`;
    return html`<a href="${pathTo("cover", { size })}" aria-label="${label}: ${name}"${stretch === chosen && html` aria-current="true"`}>${bars(view, stretch, largest)}<span>${label}</span></a>`;
  });
  const hasGap = view.cover().some((block) => kindOf(view, block) === "pending");
  return html`<figure class="card cover">
<p class="ends hint"><span>${day(view.memory(0).date)}</span> <span>${day(view.memory(view.count - 1).date)}</span></p>
<nav class="bars" aria-label="The cover, oldest first">${links}</nav>
<figcaption class="hint">
<p class="key"><span class="summary">A summary</span> <span class="raw">A memory, word for word</span>${hasGap && html` <span class="pending">Not summarised yet</span>`}</p>
<p>Each bar is one line, and the number below says how many memories it holds. Choose a stretch to read its lines.</p>
</figcaption>
</figure>
${whatIsMissing(view)}`;
}

function wakeText({ services }: PageContext, view: View): Markup {
  const { texts } = wakePages(view, services.config.APOCRYPHA_OWNER);
  const shown = texts.map((text) => html`<pre>${text}</pre>`);
  return fold("Read it exactly as an assistant gets it", shown);
}

export const cover = withView<"cover">((view, { size }, context) => {
  const stretches = stretchesOf(view);
  const chosen = stretches.find((stretch) => stretch.size === size) ?? stretches[0];
  if (!chosen) return { location: pathTo("now") };
  const step = (words: string, by: number): Markup | undefined => {
    const next = stretches[stretches.indexOf(chosen) + by];
    return next && buttonLink(pathTo("cover", { size: next.size }), words);
  };
  const starts = chosen.blocks.map(({ start }) => start);
  const lines = chosen.size === 1 ? memoryList(view, starts) : blockList(view, chosen.blocks);
  return {
    title: "What an assistant reads",
    lead: "The distant past in broad strokes, the present in full. Open a summary to see what lies under it.",
    body: html`${coverChart(view, stretches, chosen)}${!view.firstPending() && wakeText(context, view)}
${row(step("Earlier", -1), step("Later", 1))}${section(describeStretch(chosen), lines)}`,
  };
});

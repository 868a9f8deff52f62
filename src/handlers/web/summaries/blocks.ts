// What an assistant reads, and the way down from there to the memories.
import type { summaryRoutes } from "../../../../schema/screens/summaries.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { blockAround, endOf } from "../../../runtime/store/blocks.js";
import type { View } from "../../../runtime/store/view.js";
import { wakeTexts } from "../../tools/wake.js";
import { buttonLink, card, fold, hint, row, section } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { memoryList, quotation } from "../parts/memory-list.js";
import { blockLink, blockPath, pathTo } from "../parts/paths.js";
import { memoriesAmount } from "../parts/words.js";
import type { Handlers, PageContext, Reply, Screen } from "../requests/context.js";
import { blockList, periodOf, sources, summaryOf } from "./block-list.js";
import { coverChart, describeStretch, stretchesOf } from "./cover-chart.js";
import {
  checkBlock,
  confirmForget,
  forget,
  forgetLink,
  isNext,
  saveSummary,
  summaryTask,
} from "./write.js";

function wakeText({ services }: PageContext, view: View): Markup | false {
  if (view.firstPending()) return false;
  const texts = wakeTexts(view, services.config.APOCRYPHA_OWNER);
  return fold(
    "Read it exactly as an assistant gets it",
    texts.map((text) => html`<pre>${text}</pre>`),
  );
}

function coverPage(context: PageContext, view: View, size?: number): Reply {
  const stretches = stretchesOf(view);
  const chosen = stretches.find((stretch) => stretch.size === size) ?? stretches[0];
  if (!chosen) return seeOther(pathTo("now"));
  const step = (words: string, by: number): Markup | undefined => {
    const next = stretches[stretches.indexOf(chosen) + by];
    return next && buttonLink(pathTo("cover", { size: next.size }), words);
  };
  const starts = chosen.blocks.map(({ start }) => start);
  const lines = chosen.size === 1 ? memoryList(view, starts) : blockList(view, chosen.blocks);
  return {
    tab: "now",
    title: "What an assistant reads",
    lead: "The distant past in broad strokes, the present in full. Open a summary to see what lies under it.",
    body: html`${coverChart(view, stretches, chosen)}${wakeText(context, view)}
${row(step("Earlier", -1), step("Later", 1))}${section(describeStretch(chosen), lines)}`,
  };
}

function summaryCard(view: View, block: Block): Markup {
  const parent = blockAround(block.start, block.size * 2);
  const hasSummary = view.summary(block) !== undefined;
  const first = view.firstPending();
  const up =
    endOf(parent) <= view.count && buttonLink(blockPath(parent), `Up to #${formatBlock(parent)}`);
  return card([
    quotation(summaryOf(view, block)),
    hasSummary &&
      view.standings.isOutdated(block) &&
      hint("Some of these memories have since been replaced. Assistants are told so."),
    !hasSummary &&
      first &&
      hint(html`Summaries are written in order, and ${blockLink(first)} is next.`),
    row(hasSummary && forgetLink(block), up),
  ]);
}

function blockPage(view: View, block: Block): Screen {
  checkBlock(view, block);
  return {
    tab: "now",
    title: `Summary of #${formatBlock(block)}`,
    lead: `${memoriesAmount(block.size)}, ${periodOf(view, block)}`,
    body: isNext(view, block)
      ? summaryTask(view, block)
      : html`${summaryCard(view, block)}${sources(view, block)}`,
  };
}

export const summaryHandlers: Handlers<typeof summaryRoutes> = {
  cover: (context, { size }) =>
    context.services.store.read((view) => coverPage(context, view, size)),
  block: ({ services }, { range }) => services.store.read((view) => blockPage(view, range)),
  saveSummary,
  confirmForget,
  forget,
};

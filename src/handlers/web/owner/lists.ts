// Memories and summaries, as every page lists them.
import { type Block, formatBlock } from "../../../../schema/values.js";
import { keptSummaryCodec } from "../../../generated/records.js";
import { endOf, indexOf } from "../../../runtime/memory/blocks.js";
import { isKept } from "../../../runtime/memory/kept.js";
import { parseMarkers } from "../../../runtime/memory/markers.js";
import type { View } from "../../../runtime/memory/view.js";
import { html, type Markup } from "../kit/html.js";
import { blockPath, day, memoriesAmount, memoryLink, memoryPath, period } from "./words.js";

/** Ids from `newest` down, as far as there are any. */
export function idsDownFrom(newest: number, count: number): number[] {
  return Array.from({ length: Math.min(count, newest + 1) }, (_, step) => newest - step);
}

export function idsOf({ start, size }: Block): number[] {
  return Array.from({ length: size }, (_, offset) => start + offset);
}

/** The earlier memories that this one corrects. A marker from elsewhere may name any number. */
export function replacedIds(view: View, id: number): number[] {
  return [...new Set(parseMarkers(view.memory(id).text).replaces)].filter((old) => old < id);
}

function memoryItem(view: View, id: number, isChosen: boolean): Markup {
  const { date, text, damaged } = view.memory(id);
  const { pin, body } = parseMarkers(text);
  const [seal] = view.seals(id, 1);
  const replacer = view.marks.replacedBy(id);
  const replaced = replacedIds(view, id);
  const words = damaged ? "This record is damaged. Health says what to do." : body;
  const kind = damaged ? "missing" : replacer === undefined ? "" : "replaced";
  return html`<li${isChosen && html` aria-current="true"`}>
<a class="text ${kind}" dir="auto" href="${memoryPath(id)}">${words || text}</a>
<p class="meta"><span>#${id}</span>${!damaged && html` <span>${day(date)}</span>`}
${seal && html`<span>by <bdi>${seal.writer}</bdi></span>`}
${replaced.length > 0 && html`<span>replaces${replaced.map((old) => html` ${memoryLink(old)}`)}</span>`}
${replacer === undefined ? pin && html`<span class="tag pin">pinned</span>` : html`<span class="tag">replaced by ${memoryLink(replacer)}</span>`}</p>
</li>`;
}

export function memoryList(view: View, ids: number[], chosen?: number): Markup {
  return html`<ul class="entries">${ids.map((id) => memoryItem(view, id, id === chosen))}</ul>`;
}

export function periodOf(view: View, first: Block, last = first): string {
  return period(view.memory(first.start).date, view.memory(endOf(last) - 1).date);
}

/** Forget sets later summaries aside until the gap is filled, but they are not lost. */
export function isSummarised(view: View, block: Block): boolean {
  return view.hasSummary(block) || isKept(view.files, block);
}

/** A block's summary, or why there is none to show. */
export function summaryOf(view: View, block: Block): { words: string; kind: string } {
  if (!isSummarised(view, block)) return { words: "No summary yet.", kind: "missing" };
  const words = view.hasSummary(block)
    ? view.summaries(block, 1)[0]?.text
    : keptSummaryCodec.decode(view.files.kept(block.size).read(indexOf(block)))?.text;
  return words === undefined
    ? { words: "This summary is damaged. Forget it to have it written again.", kind: "missing" }
    : { words, kind: "" };
}

function blockItem(view: View, block: Block): Markup {
  const { words, kind } = summaryOf(view, block);
  return html`<li>
<a class="text ${kind}" dir="auto" href="${blockPath(block)}">${words}</a>
<p class="meta"><span>#${formatBlock(block)}</span> <span>${periodOf(view, block)}</span> <span>${memoriesAmount(block.size)}</span>
${view.marks.isOutdated(block) && html`<span class="tag">some since replaced</span>`}</p>
</li>`;
}

export function blockList(view: View, blocks: Block[]): Markup {
  return html`<ul class="entries">${blocks.map((block) => blockItem(view, block))}</ul>`;
}

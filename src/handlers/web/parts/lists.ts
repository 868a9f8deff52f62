// Memories and summaries, as every page lists them.
import { type Block, formatBlock } from "../../../../schema/values.js";
import { endOf } from "../../../runtime/store/blocks.js";
import { hasPassed, type Memory } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { BadRequest, type Site } from "../requests/context.js";
import { html, type Markup } from "./html.js";
import { blockPath, memoryLink, memoryLinks, memoryPath } from "./paths.js";
import { day, daysAway, memoriesAmount, period } from "./words.js";

export function memoryAt(view: View, id: number): Memory {
  if (id < view.count) return view.memory(id);
  throw new BadRequest(`There is no #${id}: the log holds ${memoriesAmount(view.count)}.`, 404);
}

/** Replaced only to be pinned, dated or confirmed, it is not out of date. */
export function isRestated(view: View, { id, standing, words }: Memory): boolean {
  if (standing !== "replaced") return false;
  return view.memory(view.standings.replacedBy(id) ?? id).words === words;
}

/** What stands for a memory, and the class that says how to take it. */
export function wordsOf(view: View, memory: Memory): { words: string; kind: string } {
  const { standing, markers } = memory;
  const named = (ids: number[]): string => ids.map((id) => `#${id}`).join(", ");
  switch (standing) {
    case "damaged":
      return { words: "This record is damaged. Health says what to do.", kind: "missing" };
    case "hidden":
    case "withdrawn":
      return { words: "Withdrawn.", kind: "missing" };
    case "bookkeeping": {
      const [verb, ids] =
        markers.withdraws.length > 0
          ? ["Withdrew", markers.withdraws]
          : ["Restored", markers.restores];
      return { words: `${verb} ${named(ids)}.`, kind: "missing" };
    }
    case "replaced":
      return {
        words: memory.words || memory.text,
        kind: isRestated(view, memory) ? "restated" : "replaced",
      };
    case "current":
      return { words: memory.words || memory.text, kind: "" };
  }
}

/** A line would otherwise break at a date's hyphens. */
function typeset(words: string): Markup {
  const parts = words.split(/(\d{4}-\d\d-\d\d)/);
  return html`${parts.map((part, at) => (at % 2 ? html`<time>${part}</time>` : part))}`;
}

export function quotation({ words, kind }: { words: string; kind: string }): Markup {
  return html`<blockquote class="text ${kind}" dir="auto">${typeset(words)}</blockquote>`;
}

export function tagsOf(view: View, memory: Memory, today: string): Markup {
  const { standing, replacedBy, markers } = memory;
  if (replacedBy !== undefined) {
    return isRestated(view, memory)
      ? html`<span>restated as ${memoryLink(replacedBy)}</span>`
      : html`<span class="tag">replaced by ${memoryLink(replacedBy)}</span>`;
  }
  const { pin, until } = standing === "current" ? markers : { pin: false, until: undefined };
  const date =
    until &&
    (hasPassed(memory, today)
      ? html`<span class="tag passed">date passed: ${day(until)}</span>`
      : html`<span class="tag">until ${day(until)}${daysAway(today, until)}</span>`);
  return html`${pin && html`<span class="tag pin">pinned</span>`} ${date}`;
}

interface Extras {
  chosen?: number;
  /** Leaves out the writer and what it replaces. */
  isBrief?: boolean;
  /** Goes under each memory. */
  below?: (memory: Memory) => Markup | false;
}

function memoryItem(
  view: View,
  memory: Memory,
  today: string,
  { chosen, isBrief, below }: Extras,
): Markup {
  const { id, date, standing, firstNoted } = memory;
  const { words, kind } = wordsOf(view, memory);
  const [seal] = isBrief ? [] : view.seals(id, 1);
  const replaced = isBrief ? [] : view.standings.directlyReplaced(id);
  return html`<li${id === chosen && html` aria-current="true"`}>
<a class="text ${kind}" dir="auto" href="${memoryPath(id)}">${typeset(words)}</a>
<p class="meta"><span>#${id}</span>${standing !== "damaged" && html` <span>${day(date)}</span>`}
${firstNoted && firstNoted !== date && html`<span>first noted ${day(firstNoted)}</span>`}
${seal && html`<span>by <bdi>${seal.writer}</bdi></span>`}
${replaced.length > 0 && html`<span>replaces ${memoryLinks(replaced)}</span>`}
${tagsOf(view, memory, today)}</p>${below?.(memory)}
</li>`;
}

export function memoryList(
  view: View,
  ids: readonly number[],
  { services }: Site,
  extras: Extras = {},
): Markup {
  const today = services.today();
  return html`<ul class="entries">${ids.map((id) => memoryItem(view, view.memory(id), today, extras))}</ul>`;
}

export function periodOf(view: View, first: Block, last = first): string {
  return period(view.memory(first.start).date, view.memory(endOf(last) - 1).date);
}

/** A block's summary, or why there is none to show. */
export function summaryOf(view: View, block: Block): { words: string; kind: string } {
  const summary = view.summary(block);
  if (summary?.text !== undefined) return { words: summary.text, kind: "" };
  const words = summary
    ? "This summary is damaged. Forget it to have it written again."
    : "No summary yet.";
  return { words, kind: "missing" };
}

function blockItem(view: View, block: Block): Markup {
  const { words, kind } = summaryOf(view, block);
  return html`<li>
<a class="text ${kind}" dir="auto" href="${blockPath(block)}">${typeset(words)}</a>
<p class="meta"><span>#${formatBlock(block)}</span> <span>${periodOf(view, block)}</span> <span>${memoriesAmount(block.size)}</span>
${view.standings.isOutdated(block) && html`<span class="tag">some since replaced</span>`}</p>
</li>`;
}

export function blockList(view: View, blocks: Block[]): Markup {
  return html`<ul class="entries">${blocks.map((block) => blockItem(view, block))}</ul>`;
}

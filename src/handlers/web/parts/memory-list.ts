// Memories, as every screen lists them, and the bar that acts on the ticked ones.
import { TOPIC_NAMES } from "../../../../schema/topics.js";
import type { Markers, Memory } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { BadRequest } from "../requests/context.js";
import { card } from "./boxes.js";
import { button, form, menuOptions } from "./forms.js";
import { html, type Markup, type Part } from "./html.js";
import { memoryLink, memoryLinks, memoryPath } from "./paths.js";
import { comingDay, day, memoriesAmount } from "./words.js";

const TICKED_FORM = "ticked";

export function memoryAt(view: View, id: number): Memory {
  if (id < view.count) return view.memory(id);
  throw new BadRequest(`There is no #${id}: the log holds ${memoriesAmount(view.count)}.`, 404);
}

/** A line would otherwise break at a date's hyphens. */
export function typeset(words: string): Markup {
  const parts = words.split(/(\d{4}-\d\d-\d\d)/);
  return html`${parts.map((part, at) => (at % 2 ? html`<time>${part}</time>` : part))}`;
}

/** Replaced only to be pinned, dated or confirmed, a memory is not out of date. */
export function isRestated(view: View, { words }: Memory, by: number): boolean {
  return view.memory(by).words === words;
}

function describeBookkeeping(markers: Markers): Markup {
  const { withdraws, restores, labels, topic, past, notpast } = markers;
  if (withdraws.length > 0) return html`Withdrew ${memoryLinks(withdraws)}.`;
  if (restores.length > 0) return html`Restored ${memoryLinks(restores)}.`;
  const given = [topic && `topic ${topic}`, past && "past", notpast && "not past"];
  return html`Labelled ${memoryLinks(labels)}: ${given.filter(Boolean).join(", ")}.`;
}

/** A memory's words, or what stands in for them. */
export function wordsOf({ standing, markers, words, text }: Memory): Markup {
  if (standing === "damaged") return html`<i>This record is damaged. Health says what to do.</i>`;
  if (standing === "withdrawn") return html`<i>Withdrawn.</i>`;
  if (standing === "bookkeeping") return html`<i>${describeBookkeeping(markers)}</i>`;
  return typeset(words || text);
}

export function quotation(words: Part): Markup {
  return html`<blockquote class="text" dir="auto">${words}</blockquote>`;
}

function tag(words: Part, style = ""): Markup {
  return html`<span class="tag ${style}">${words}</span> `;
}

function dateTags({ today }: View, memory: Memory): Markup {
  const { markers, changes, due } = memory;
  const repeat = markers.every ? `every ${markers.every}, next` : "until";
  const dueTag = (date: string): Markup =>
    memory.hasPassed
      ? tag(`date passed: ${day(date)}`, "passed")
      : tag(`${repeat} ${comingDay(today, date)}`);
  return html`${memory.isNotYet && tag(`starts ${comingDay(today, memory.day)}`)}
${due && dueTag(due)}
${changes && tag(html`changes ${day(changes.day)}: ${memoryLink(changes.id)}`)}`;
}

interface ListOptions {
  /** Leaves out the writer, the topic and what it replaces. */
  isBrief?: boolean;
  /** Marks this version in a history, where each names the next and not the newest. */
  historyOf?: number;
  /** Goes over the memory, in place of its dates. */
  above?: Part;
  /** Goes under each memory. */
  below?: (memory: Memory) => Part;
  /** For a list inside a form of its own. */
  hasNoTicks?: boolean;
}

/** The small print under a memory. */
function details(view: View, memory: Memory, options: ListOptions = {}): Markup {
  const { id, date, standing, firstNoted, replacedBy, topic } = memory;
  const { isBrief, historyOf, above } = options;
  const [seal] = isBrief ? [] : view.seals(id, 1);
  const replaced = isBrief ? [] : view.standings.directlyReplaced(id);
  const isCurrent = standing === "current";
  const facts = [
    standing === "bookkeeping" ? memoryLink(id) : `#${id}`,
    standing !== "damaged" && !above && day(memory.isNotYet ? date : memory.day),
    !isBrief && memory.day < date && `noted ${day(date)}`,
    firstNoted && firstNoted !== date && `first noted ${day(firstNoted)}`,
    seal && html`by <bdi>${seal.writer}</bdi>`,
    !isBrief && topic && TOPIC_NAMES[topic],
    replaced.length > 0 && html`replaces ${memoryLinks(replaced)}`,
    memory.isCorrectionWithdrawn && "its correction was withdrawn",
    replacedBy !== undefined &&
      (historyOf === undefined
        ? html`${isRestated(view, memory, replacedBy) ? "restated as" : "replaced by"} ${memoryLink(replacedBy)}`
        : html`followed by ${memoryLinks(view.standings.directReplacers(id))}`),
  ];
  return html`<p class="meta">${facts.map((fact) => fact && html`<span>${fact}</span> `)}
${isCurrent && memory.isPinned && tag("pinned", "pin")}${isCurrent && memory.isPast && tag("past", "pin")}${!above && dateTags(view, memory)}</p>`;
}

export function memoryCard(view: View, memory: Memory, more?: Markup): Markup {
  return card([quotation(wordsOf(memory)), details(view, memory), more]);
}

export function memoryItem(view: View, id: number, options: ListOptions = {}): Markup {
  const memory = view.memory(id);
  const { standing, replacedBy } = memory;
  const isOutOfDate = standing === "replaced" && !isRestated(view, memory, replacedBy ?? id);
  const canTick = !options.hasNoTicks && standing !== "bookkeeping" && standing !== "damaged";
  const text =
    standing === "bookkeeping"
      ? html`<p class="text">${wordsOf(memory)}</p>`
      : html`<a class="text ${standing}${isOutOfDate && " struck"}" dir="auto" href="${memoryPath(id)}">${wordsOf(memory)}</a>`;
  return html`<li${id === options.historyOf && html` aria-current="true"`}>
${canTick && html`<label class="tick"><input type="checkbox" form="${TICKED_FORM}" name="ids" value="${id}" aria-label="Tick #${id}"></label>`}
${options.above && html`<p class="when">${options.above}</p>`}${text}${details(view, memory, options)}${options.below?.(memory)}</li>`;
}

export function entries(items: Part): Markup {
  return html`<ul class="entries">${items}</ul>`;
}

export function memoryList(view: View, ids: readonly number[], options?: ListOptions): Markup {
  return entries(ids.map((id) => memoryItem(view, id, options)));
}

/** The styles show it once a memory is ticked. */
export function tickedBar(back: string): Markup {
  const content = html`<label for="action">ticked</label>
<select id="action" name="action" required><option value="">Choose…</option>
${menuOptions(Object.entries({ end: "End them", past: "Mark as past", notpast: "Mark as not past", withdraw: "Withdraw…", restore: "Restore" }))}
<optgroup label="Topic">${menuOptions(Object.entries(TOPIC_NAMES))}</optgroup></select>
${button("Apply", "primary")}`;
  return html`<aside class="ticked" aria-label="Ticked memories">${form("change", { back }, content, { id: TICKED_FORM, style: "row" })}</aside>`;
}

// The questions that only the owner can answer.
import { WRITERS } from "../../../../schema/files.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { Memory } from "../../../runtime/store/log/memory.js";
import { nextDue } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { answerButton, answerRow } from "../memories/answers.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/lists.js";
import { memoryPath } from "../parts/paths.js";
import type { PageContext, Reply } from "../requests/context.js";

interface Questions {
  /** The current versions of each memory that has several. */
  forks: number[][];
  passed: number[];
  oldPins: number[];
}

/** The day need not exist in that month: it is only compared. */
function monthsBefore(today: string, months: number): string {
  const first = new Date(today.slice(0, 7));
  first.setUTCMonth(first.getUTCMonth() - months);
  return first.toISOString().slice(0, 7) + today.slice(7);
}

/** The page makes no second version, so one that it wrote is one that the owner has stood by. */
function isVouchedFor(view: View, id: number): boolean {
  return view.seals(id, 1)[0]?.writer === WRITERS.page;
}

/** A memory is asked about once, under the first question that takes it. */
function questionsOf(view: View, today: string): Questions {
  const { standings } = view;
  const forks = standings
    .forks()
    .map(({ versions }) => versions)
    .filter((versions) => !versions.every((id) => isVouchedFor(view, id)))
    .reverse();
  const forked = new Set(forks.flat());
  const passed = view.present
    .dated()
    .map((id) => ({ id, until: nextDue(view.memory(id), today) ?? today }))
    .filter(({ id, until }) => until < today && !forked.has(id))
    .sort((one, other) => other.until.localeCompare(one.until))
    .map(({ id }) => id);
  const taken = new Set([...forked, ...passed]);
  const oldBefore = monthsBefore(today, PAGE_LIMITS.oldPinMonths);
  const oldPins = view.present
    .pins()
    .filter((id) => !taken.has(id) && view.memory(id).date < oldBefore);
  return { forks, passed, oldPins };
}

export function countQuestions(view: View, today: string): number {
  const { forks, passed, oldPins } = questionsOf(view, today);
  return forks.length + passed.length + oldPins.length;
}

function correctLink(id: number): Markup {
  return html`<a class="button" href="${memoryPath(id)}?reviewing=on">Correct it</a>`;
}

function isItTrue({ id }: Memory): Markup {
  const buttons = html`${answerButton("true", "Still true")}${correctLink(id)}${answerButton("ended", "It has ended")}`;
  return answerRow(id, buttons, { reviewing: true });
}

function group<Item>(
  heading: string,
  help: string,
  items: Item[],
  list: (shown: Item[]) => Markup,
): Markup | false {
  const more = items.length - PAGE_LIMITS.reviewItems;
  return (
    items.length > 0 &&
    html`<section class="review"><h2>${heading}</h2><p class="hint">${help}</p>${list(items.slice(0, PAGE_LIMITS.reviewItems))}
${more > 0 && html`<p class="hint">${more} more will follow as you answer these.</p>`}</section>`
  );
}

export function review(context: PageContext): Promise<Reply> {
  const { today } = context.services;
  return context.services.store.read<Reply>((view) => {
    const { forks, passed, oldPins } = questionsOf(view, today());
    const asked = (ids: number[]): Markup => memoryList(view, ids, context, { below: isItTrue });
    const fork = (all: number[]): Markup => {
      const others = all.slice(-PAGE_LIMITS.reviewItems);
      const below = ({ id }: Memory): Markup => {
        const holds = !isVouchedFor(view, id) && answerButton("true", "Still true");
        const buttons = html`${answerButton("keep", "Keep this one")}${holds}${correctLink(id)}`;
        return answerRow(id, buttons, { others, reviewing: true });
      };
      return html`<div class="card">${memoryList(view, others.toReversed(), context, { below })}</div>`;
    };
    const groups = [
      group("Dates that have passed", "“Still true” takes the date off.", passed, asked),
      group(
        "Two current versions",
        "Assistants believe both. Keep one or, if both hold, say “Still true” of each.",
        forks,
        (shown) => html`${shown.map(fork)}`,
      ),
      group(
        `Pinned more than ${PAGE_LIMITS.oldPinMonths} months ago`,
        "Every assistant takes these for true.",
        oldPins,
        asked,
      ),
    ].filter(Boolean);
    return {
      tab: "review",
      title: groups.length > 0 ? "To review" : "Nothing to review",
      lead:
        groups.length > 0
          ? "Each answer is saved as a new memory. The old one stays in its history."
          : "Dates that have passed, old pins and memories with two current versions show up here.",
      body: html`${groups}`,
    };
  });
}

// The questions that only the owner can answer, all in one form.
import { WRITERS } from "../../../../schema/files.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import { QUESTION_PREFIX, type reviewRoutes } from "../../../../schema/screens/now.js";
import type { Memory } from "../../../runtime/store/log/memory.js";
import { addMonths } from "../../../runtime/store/repeats.js";
import type { View } from "../../../runtime/store/view.js";
import { type Answered, saveAnswers } from "../memories/answers.js";
import { hint, moreLink, section } from "../parts/boxes.js";
import { form, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import type { Handlers, Screen } from "../requests/context.js";

interface Questions {
  /** The current versions of each memory that has several. */
  forks: number[][];
  passed: number[];
  oldPins: number[];
}

type Option = [value: string | number, words: string];

/** A memory is asked about once, under the first question that takes it. */
function questionsOf(view: View): Questions {
  const { standings, present, today } = view;
  // Versions that the owner saved, every one, are versions that the owner has stood by.
  const forks = standings
    .forks()
    .map(({ versions }) => versions.slice(-PAGE_LIMITS.reviewVersions))
    .filter((versions) => !versions.every((id) => view.wasWrittenBy(id, WRITERS.page)))
    .reverse();
  const forked = new Set(forks.flat());
  // What a coming change will replace needs no answer.
  const isOpen = (id: number): boolean => !forked.has(id) && !standings.nextChange(id);
  const isPassed = (id: number): boolean => {
    const { until = today, every } = standings.datesOf(id);
    return !every && until < today;
  };
  const passed = present.dated().filter((id) => isPassed(id) && isOpen(id));
  const oldBefore = addMonths(today, -PAGE_LIMITS.oldPinMonths);
  const oldPins = present
    .pins()
    .filter((id) => !isPassed(id) && isOpen(id) && view.memory(id).date < oldBefore);
  return { forks, passed, oldPins };
}

export function countQuestions(view: View): number {
  const { forks, passed, oldPins } = questionsOf(view);
  return forks.length + passed.length + oldPins.length;
}

function question(view: View, ids: number[], options: Option[]): Markup {
  const name = QUESTION_PREFIX + ids.join();
  const radios = [...options, ["", "Later"]].map(
    ([value, words]) =>
      html`<label><input type="radio" name="${name}" value="${value}"${value === "" && html` checked`}>${words}</label>`,
  );
  const correct = ({ id }: Memory): Markup =>
    moreLink(pathTo("memory", { id, back: pathTo("review") }), "Correct it");
  return html`<div class="card">${memoryList(view, ids, { isBrief: ids.length === 1, hasNoTicks: true, below: correct })}
<div class="options" role="radiogroup" aria-label="About #${ids.join(", #")}">${radios}</div></div>`;
}

function group<Item>(
  heading: string,
  help: string,
  items: Item[],
  ask: (item: Item) => Markup,
): Markup | false {
  const more = items.length - PAGE_LIMITS.reviewItems;
  return (
    items.length > 0 &&
    section(heading, [
      hint(help),
      items.slice(0, PAGE_LIMITS.reviewItems).map(ask),
      more > 0 && hint(`${more} more will follow as you answer these.`),
    ])
  );
}

function reviewScreen(view: View): Screen {
  const { forks, passed, oldPins } = questionsOf(view);
  const holds: Option = ["true", "Still true"];
  const ended: Option = ["end", "It has ended"];
  const groups = [
    group("Dates that have passed", "“Still true” takes the date off for good.", passed, (id) =>
      question(view, [id], [ended, holds, ["nextYear", "Same day next year"]]),
    ),
    group("Two current versions", "Assistants believe both.", forks, (ids) =>
      question(view, ids, [
        ...ids.map((id): Option => [id, `Keep #${id}`]),
        ["true", "All are true"],
      ]),
    ),
    group(
      `Pinned more than ${PAGE_LIMITS.oldPinMonths} months ago`,
      "Every assistant takes these for true.",
      oldPins,
      (id) => question(view, [id], [ended, holds]),
    ),
  ];
  if (!groups.some(Boolean)) {
    const lead =
      "Dates that have passed, old pins and memories with two current versions show up here.";
    return { tab: "review", title: "Nothing to review", lead, body: html`` };
  }
  const save = html`<div class="bar"><button class="primary">Save answers</button></div>`;
  return {
    tab: "review",
    title: "To review",
    lead: "Answer as many as you like, then save them together.",
    body: form("saveReview", {}, [groups, save]),
  };
}

export const reviewHandlers: Handlers<typeof reviewRoutes> = {
  review: ({ services }) => services.store.read(reviewScreen),
  saveReview(context, given) {
    if (given.length === 0) return notDone(pathTo("review"), "No question was answered.");
    const answers = given.flatMap(({ ids, answer }): Answered[] =>
      typeof answer === "number"
        ? [{ answer: "keep", id: answer, others: ids }]
        : ids.map((id) => ({ answer, id })),
    );
    return saveAnswers(context, answers, pathTo("review"));
  },
};

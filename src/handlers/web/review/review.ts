// The questions that only the owner can answer, all in one form.
import { WRITERS } from "../../../../schema/files.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import { QUESTION_PREFIX } from "../../../../schema/screens/routes.js";
import { addMonths } from "../../../runtime/store/repeats.js";
import type { Memory, View } from "../../../runtime/store/view.js";
import { type Answered, saveAnswers } from "../memories/answers.js";
import { hint, moreLink, section } from "../parts/boxes.js";
import { button, form, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import { type Handler, withView } from "../requests/context.js";

const KINDS = {
  passed: {
    heading: "Dates that have passed",
    help: "“Still true” takes the date off for good.",
    answers: { end: "It has ended", true: "Still true", nextYear: "Same day next year" },
  },
  forks: {
    heading: "Two current versions",
    help: "Assistants believe both.",
    answers: { true: "All are true" },
  },
  oldPins: {
    heading: `Pinned more than ${PAGE_LIMITS.oldPinMonths} months ago`,
    help: "Every assistant takes these for true.",
    answers: { end: "It has ended", true: "Still true" },
  },
};
type Kind = keyof typeof KINDS;

/** Each question's memories. A memory is asked about once, under the first kind that takes it. */
function questionsOf(view: View): Record<Kind, number[][]> {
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
  return { passed: passed.map((id) => [id]), forks, oldPins: oldPins.map((id) => [id]) };
}

export function countQuestions(view: View): number {
  return Object.values(questionsOf(view)).flat().length;
}

function question(view: View, ids: number[], kind: Kind): Markup {
  const name = QUESTION_PREFIX + ids.join();
  const keeps = kind === "forks" ? ids.map((id) => [id, `Keep #${id}`]) : [];
  const radios = [...keeps, ...Object.entries(KINDS[kind].answers), ["", "Later"]].map(
    ([value, words]) =>
      html`<label><input type="radio" name="${name}" value="${value}"${value === "" && html` checked`}>${words}</label>`,
  );
  const correct = ({ id }: Memory): Markup =>
    moreLink(pathTo("memory", { id, back: pathTo("review") }), "Correct it");
  return html`<div class="card">${memoryList(view, ids, { isBrief: ids.length === 1, hasNoTicks: true, below: correct })}
<div class="row options" role="radiogroup" aria-label="About #${ids.join(", #")}">${radios}</div></div>`;
}

function group(view: View, kind: Kind, questions: number[][]): Markup {
  const more = questions.length - PAGE_LIMITS.reviewItems;
  return section(KINDS[kind].heading, [
    hint(KINDS[kind].help),
    questions.slice(0, PAGE_LIMITS.reviewItems).map((ids) => question(view, ids, kind)),
    more > 0 && hint(`${more} more will follow as you answer these.`),
  ]);
}

export const review = withView<"review">((view) => {
  const groups = Object.entries(questionsOf(view))
    .filter(([, questions]) => questions.length > 0)
    .map(([kind, questions]) => group(view, kind as Kind, questions));
  if (groups.length === 0) {
    const lead =
      "Dates that have passed, old pins and memories with two current versions show up here.";
    return { title: "Nothing to review", lead };
  }
  const save = html`<div class="bar">${button("Save answers", "primary")}</div>`;
  const lead = "Answer as many as you like, then save them together.";
  return { title: "To review", lead, body: form("saveReview", {}, [groups, save]) };
});

export const saveReview: Handler<"saveReview"> = ({ services }, given) => {
  if (given.length === 0) return notDone(pathTo("review"), "No question was answered.");
  const answers = given.flatMap(({ ids, answer }): Answered[] =>
    typeof answer === "number"
      ? [{ answer: "keep", id: answer, others: ids }]
      : ids.map((id) => ({ answer, id })),
  );
  return saveAnswers(services, answers, pathTo("review"));
};

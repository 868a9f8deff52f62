// One action on one memory or on all the ticked ones.
import { WRITERS } from "../../../../schema/files.js";
import { type Answer, ANSWERS, type Label } from "../../../../schema/screens/memories.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import { NONE } from "../../../../schema/topics.js";
import { labelMemories } from "../../operations/label.js";
import { done, NO_CHANGE, notDone, undoButton } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { memoryAt } from "../parts/memory-list.js";
import { memoryLinks, pathTo } from "../parts/paths.js";
import { memoriesAmount, TOPIC_NAMES } from "../parts/words.js";
import type { Outcome, PageContext, Reply } from "../requests/context.js";
import { saveAnswers } from "./answers.js";
import { locationOf, NOT_A_MEMORY, restore } from "./withdraw.js";

function isAnswer(action: string): action is Answer {
  return ANSWERS.some((answer) => answer === action);
}

function isAboutPast(given?: Label): given is "past" | "notpast" {
  return given === "past" || given === "notpast";
}

function describe(given: Label, ids: number[]): Markup {
  const what = isAboutPast(given)
    ? `Marked as ${given === "past" ? "past" : "not past"}`
    : `Filed under ${TOPIC_NAMES[given]}`;
  return html`${what}: ${memoriesAmount(ids.length)}, ${memoryLinks(ids)}. `;
}

export async function label(
  { services }: PageContext,
  { labels, ...selection }: InputOf<"label">,
): Promise<Outcome> {
  const { ids } = selection;
  const location = locationOf(selection);
  const before = await services.store.read((view) =>
    ids.map((id, at): Label => {
      const { isPast, topic = NONE } = memoryAt(view, id);
      if (!isAboutPast(labels[at])) return topic;
      return isPast ? "past" : "notpast";
    }),
  );
  const sentences: Markup[] = [];
  for (const given of new Set(labels)) {
    const group = ids.filter((_, at) => labels[at] === given);
    const change = isAboutPast(given) ? { past: given === "past" } : { topic: given };
    const result = await labelMemories(services, WRITERS.page, group, change);
    if (result.kind !== "done") return notDone(location, NOT_A_MEMORY);
    if (result.ids.length > 0) sentences.push(describe(given, result.ids));
  }
  if (sentences.length === 0) return notDone(location, NO_CHANGE);
  const undo = undoButton("label", { ...selection, labels: JSON.stringify(before) });
  return done(location, html`${sentences}`, { undo });
}

export function change(
  context: PageContext,
  { action, ...selection }: InputOf<"change">,
): Reply | Promise<Reply> {
  const { ids, back } = selection;
  const [first] = ids;
  if (first === undefined) return notDone(back ?? pathTo("now"), "No memory was ticked.");
  if (action === "withdraw") return seeOther(pathTo("confirmWithdraw", selection));
  if (action === "restore") return restore(context, selection);
  if (!isAnswer(action)) return label(context, { ...selection, labels: ids.map(() => action) });
  const answered = action === "keep" ? [first] : ids;
  const answers = answered.map((id) => ({ answer: action, id, others: ids }));
  return saveAnswers(context, answers, back);
}

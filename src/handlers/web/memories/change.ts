// One action on one memory or on all the ticked ones.
import { WRITERS } from "../../../../schema/files.js";
import { type Answer, ANSWERS, type Label } from "../../../../schema/screens/routes.js";
import { NONE, TOPIC_NAMES } from "../../../../schema/topics.js";
import { labelMemories } from "../../operations/bookkeeping.js";
import { notDone, undoButton } from "../parts/forms.js";
import type { Markup } from "../parts/html.js";
import { memoryAt } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import type { Handler } from "../requests/context.js";
import { saveAnswers } from "./answers.js";
import { locationOf, NO_CHANGE, NOT_A_MEMORY, restore, tally } from "./withdraw.js";

function isAnswer(action: string): action is Answer {
  return ANSWERS.some((answer) => answer === action);
}

function isAboutPast(given?: Label): given is "past" | "notpast" {
  return given === "past" || given === "notpast";
}

function describe(given: Label): string {
  if (!isAboutPast(given)) return `Filed under ${TOPIC_NAMES[given]}`;
  return `Marked as ${given === "past" ? "past" : "not past"}`;
}

export const label: Handler<"label"> = async ({ services }, { labels, ...selection }) => {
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
    if (result.ids.length > 0) sentences.push(tally(describe(given), result.ids));
  }
  if (sentences.length === 0) return notDone(location, NO_CHANGE);
  const undo = undoButton("label", { ...selection, labels: JSON.stringify(before) });
  return { location, said: sentences, undo };
};

export const change: Handler<"change"> = (context, { action, ...selection }) => {
  const { ids, back } = selection;
  const [first] = ids;
  if (first === undefined) return notDone(back ?? pathTo("now"), "No memory was ticked.");
  if (action === "withdraw") return { location: pathTo("confirmWithdraw", selection) };
  if (action === "restore") return restore(context, selection);
  if (!isAnswer(action)) return label(context, { ...selection, labels: ids.map(() => action) });
  const answered = action === "keep" ? [first] : ids;
  const answers = answered.map((id) => ({ answer: action, id, others: ids }));
  return saveAnswers(context.services, answers, back);
};

// One action on one memory or on all the ticked ones.
import { WRITERS } from "../../../../schema/files.js";
import type { Selection } from "../../../../schema/screens/memories.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import { NONE, type Topic } from "../../../../schema/topics.js";
import { labelMemories } from "../../operations/label.js";
import { done, NO_CHANGE, notDone, undoButton } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { memoryAt } from "../parts/memory-list.js";
import { memoryLinks, pathTo } from "../parts/paths.js";
import { memoriesAmount, TOPIC_NAMES } from "../parts/words.js";
import type { PageContext } from "../requests/context.js";
import type { Outcome, Reply } from "../requests/reply.js";
import { saveAnswers } from "./answers.js";
import { locationOf, NOT_A_MEMORY, restore } from "./withdraw.js";

type TopicChoice = Topic | typeof NONE;

async function markPast(
  { services }: PageContext,
  selection: Selection,
  past: boolean,
): Promise<Outcome> {
  const location = locationOf(selection);
  const result = await labelMemories(services, WRITERS.page, selection.ids, { past });
  if (result.kind !== "done") return notDone(location, NOT_A_MEMORY);
  const { ids } = result;
  if (ids.length === 0) return notDone(location, NO_CHANGE);
  const said = html`Marked as ${!past && "not "}past: ${memoriesAmount(ids.length)}, ${memoryLinks(ids)}.`;
  const undo = undoButton("change", { ...selection, ids, action: past ? "notpast" : "past" });
  return done(location, said, { undo });
}

export async function setTopics(
  { services }: PageContext,
  { topics, ...selection }: Selection & { topics: TopicChoice[] },
): Promise<Outcome> {
  const { ids } = selection;
  const location = locationOf(selection);
  const before = await services.store.read((view) =>
    ids.map((id) => memoryAt(view, id).topic ?? NONE),
  );
  const sentences: Markup[] = [];
  for (const topic of new Set(topics)) {
    const group = ids.filter((_, at) => topics[at] === topic);
    const result = await labelMemories(services, WRITERS.page, group, { topic });
    if (result.kind !== "done") return notDone(location, NOT_A_MEMORY);
    if (result.ids.length === 0) continue;
    sentences.push(
      html`Filed under ${TOPIC_NAMES[topic]}: ${memoriesAmount(result.ids.length)}, ${memoryLinks(result.ids)}. `,
    );
  }
  if (sentences.length === 0) return notDone(location, NO_CHANGE);
  const undo = undoButton("setTopics", { ...selection, topics: JSON.stringify(before) });
  return done(location, html`${sentences}`, { undo });
}

export function change(
  context: PageContext,
  { action, ...selection }: InputOf<"change">,
): Reply | Promise<Reply> {
  const { ids, back } = selection;
  const [first] = ids;
  if (first === undefined) return notDone(back ?? pathTo("now"), "No memory was ticked.");
  switch (action) {
    case "withdraw":
      return seeOther(pathTo("confirmWithdraw", selection));
    case "restore":
      return restore(context, selection);
    case "past":
    case "notpast":
      return markPast(context, selection, action === "past");
    case "keep":
      return saveAnswers(context, [{ answer: action, id: first, others: ids }], back);
    case "pin":
    case "unpin":
    case "true":
    case "nextYear":
    case "end":
    case "undo":
      return saveAnswers(
        context,
        ids.map((id) => ({ answer: action, id })),
        back,
      );
    default:
      return setTopics(context, { ...selection, topics: ids.map(() => action) });
  }
}

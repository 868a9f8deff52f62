// What one tap can say of a memory. Each answer is a note that replaces it.
import { type Answer, answerForm, type Draft, PAGE_PATHS } from "../../../../schema/page.js";
import { NO_DATE } from "../../../../schema/values.js";
import { hasPassed } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { html, type Markup } from "../parts/html.js";
import { guard, hidden } from "../parts/forms.js";
import { memoryAt } from "../parts/lists.js";
import { saveDraft } from "./note.js";
import { BadRequest, parse, type Visit } from "../requests/visit.js";
import { memoryPath } from "../parts/words.js";

const ENDED = "Ended:";

interface Setting {
  others?: number[];
  reviewing?: boolean;
}

/** `content` holds the buttons, from `answerButton`. */
export function answerRow(
  id: number,
  content: Markup,
  { others = [], reviewing }: Setting = {},
): Markup {
  return html`<form class="row" method="post" action="${memoryPath(id, PAGE_PATHS.answer)}">${guard()}
${hidden({ others: others.join(" "), reviewing: reviewing ? "on" : undefined })}${content}</form>`;
}

export function answerButton(answer: Answer["answer"], label: string): Markup {
  return html`<button name="answer" value="${answer}">${label}</button>`;
}

function draftOf(
  view: View,
  { id, answer, until, others, reviewing }: Answer,
  today: string,
): Draft {
  const memory = memoryAt(view, id);
  if (memory.standing === "damaged")
    throw new BadRequest(`#${id} is damaged, so it cannot be saved again.`, 409);
  const { pin, until: date } = memory.markers;
  const same = { text: memory.words, replaces: [id], pin, until: date, dated: true, reviewing };
  switch (answer) {
    case "pin":
    case "unpin":
      return { ...same, pin: answer === "pin" };
    case "date":
      return { ...same, until: until === NO_DATE ? undefined : until };
    case "undate":
      return { ...same, until: undefined };
    case "true":
      return { ...same, until: hasPassed(memory, today) ? undefined : date };
    case "ended":
      return { ...same, text: `${ENDED} ${memory.words}`, pin: false, until: undefined };
    case "keep": {
      const replaces = [...new Set([id, ...others])];
      return { ...same, replaces, pin: replaces.some((one) => memoryAt(view, one).markers.pin) };
    }
  }
}

export async function saveAnswer(visit: Visit): Promise<Response> {
  const { store, today } = visit.services;
  const given = parse(answerForm, visit.fields);
  const draft = await store.read((view) => draftOf(view, given, today()));
  return saveDraft(visit, draft, { isConfirming: given.answer === "true" });
}

// What one tap can say of a memory. Each answer is a note that replaces it.
import type { Answer, Draft } from "../../../../schema/screens/memories.js";
import { NONE } from "../../../../schema/topics.js";
import { hasPassed } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { form } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryAt } from "../parts/lists.js";
import { BadRequest, type PageContext, type Reply } from "../requests/context.js";
import { saveDraft } from "./note.js";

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
  return form("saveAnswer", { id, others, reviewing }, content, { style: "row" });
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
      return { ...same, until: until === NONE ? undefined : until };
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

export async function saveAnswer(context: PageContext, given: Answer): Promise<Reply> {
  const { store, today } = context.services;
  const draft = await store.read((view) => draftOf(view, given, today()));
  return saveDraft(context, draft, { isConfirming: given.answer === "true" });
}

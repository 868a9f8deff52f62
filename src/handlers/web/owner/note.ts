// Adding, correcting and pinning are all one note.
import { LIMITS } from "../../../../schema/limits.js";
import { type Draft, noteForm, PAGE_PATHS } from "../../../../schema/page.js";
import { normalise } from "../../../../schema/values.js";
import { formatMarkers, parseMarkers } from "../../../runtime/memory/markers.js";
import { html, type Markup } from "../kit/html.js";
import { seeOther } from "../kit/layout.js";
import { frame } from "./frame.js";
import { memoryList } from "./lists.js";
import { callTool, parse, reasonOf, type Session, type Visit } from "./visit.js";
import { memoryLink, memoryPath, prose } from "./words.js";

/** A draft, to be carried by a form that does not show it. */
export function hiddenDraft({ text, replaces, pin }: Partial<Draft>): Markup {
  const fields = Object.entries({ text, replaces, pin: pin ? "on" : "" });
  return html`${fields.map(([name, value = ""]) => value !== "" && html`<input type="hidden" name="${name}" value="${value}">`)}`;
}

export function noteEditor({ text, replaces, pin }: Draft, problem?: string): Markup {
  const isNew = replaces === undefined;
  const pinMarker = formatMarkers({ pin: true, replaces: [], body: "" });
  const replacesMarker = formatMarkers({ pin: false, replaces: isNew ? [] : [replaces], body: "" });
  return html`<form class="note" method="post" action="${PAGE_PATHS.memories}" data-limit="${LIMITS.textBytes}" data-pin-marker="${pinMarker}" data-replaces-marker="${replacesMarker}">
${hiddenDraft({ replaces })}
<label for="text">${isNew ? "One fact that will still make sense in a year" : "The whole fact, as it is now"}</label>
<textarea id="text" name="text" rows="3" dir="auto" required aria-describedby="${problem && "problem "}bytes"${problem && html` aria-invalid="true" autofocus`}>
${text}</textarea>
${problem && html`<p id="problem" class="problem" role="alert">${prose(problem)}</p>`}
<p id="bytes" class="hint">At most ${LIMITS.textBytes} bytes. A pin takes ${pinMarker.length + 1} of them${!isNew && `, and naming #${replaces} takes ${replacesMarker.length + 1}`}.</p>
<label class="check"><input type="checkbox" name="pin"${pin && html` checked`}> Pin it for every conversation</label>
<button class="primary">${isNew ? "Save note" : "Save correction"}</button>
</form>`;
}

/** It reads nothing from the store, so the text comes back whatever has gone wrong. */
export function unsavedPage(session: Session, draft: Draft, problem?: string): Response {
  const { replaces } = draft;
  return frame(session, {
    tab: "memories",
    title: "Not saved yet",
    status: problem ? 422 : 200,
    lead: html`Here is ${replaces === undefined ? "your note" : html`your correction of ${memoryLink(replaces)}`}, as you typed it.`,
    body: html`<div class="card">${noteEditor(draft, problem)}</div>`,
  });
}

async function changesNothing({ services }: Visit, draft: Draft): Promise<boolean> {
  const { text, replaces, pin } = draft;
  if (replaces === undefined) return false;
  return services.store
    .read((view) => {
      if (replaces >= view.count || view.marks.replacedBy(replaces) !== undefined) return false;
      const old = parseMarkers(view.memory(replaces).text);
      return old.body === normalise(text) && old.pin === pin;
    })
    .catch(() => false);
}

/** The current memories that the note tool found the new one to resemble. */
async function lookalikes({ services }: Visit, reply: string): Promise<Markup | undefined> {
  const lines = /\nIt resembles .*((?:\n {2}#.*)+)/.exec(reply)?.[1];
  if (!lines) return undefined;
  const ids = [...lines.matchAll(/\n {2}#(\d+)/g)].map(([, id]) => Number(id));
  const list = await services.store.read((view) => memoryList(view, ids));
  return html` It resembles these, which still count as current. If one is out of date, open it and correct it.${list}`;
}

export async function saveNote(visit: Visit): Promise<Response> {
  const { session, fields } = visit;
  const draft = parse(noteForm, fields);
  if (await changesNothing(visit, draft)) {
    return unsavedPage(session, draft, "That is what the memory already says. Change it first.");
  }
  const reply = await callTool(visit, "note", draft);
  if (reply.isError) return unsavedPage(session, draft, reasonOf(reply));
  const [saved = ""] = reply.text.split("\n");
  session.outcome = html`<strong>${saved}</strong>${await lookalikes(visit, reply.text)}`;
  return seeOther(memoryPath(Number(/\d+/.exec(saved)?.[0])));
}

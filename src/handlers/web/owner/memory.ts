import { memoryAddress, PAGE_LIMITS, PAGE_PATHS } from "../../../../schema/page.js";
import { parseMarkers } from "../../../runtime/memory/markers.js";
import type { View } from "../../../runtime/memory/view.js";
import { html, type Markup } from "../kit/html.js";
import { frame } from "./frame.js";
import { memoryList, replacedIds } from "./lists.js";
import { hiddenDraft, noteEditor } from "./note.js";
import { BadRequest, parse, type Visit } from "./visit.js";
import { day, memoriesAmount, memoryLink, notice } from "./words.js";

/** The nearest memories that `step` leads to. A figure corrected daily has thousands. */
function reach(
  id: number,
  step: (from: number) => readonly number[],
): { ids: number[]; isCut: boolean } {
  const found = new Set([id]);
  for (const from of found) {
    for (const next of step(from)) {
      if (found.has(next)) continue;
      if (found.size > PAGE_LIMITS.chainMemories) return { ids: [...found], isCut: true };
      found.add(next);
    }
  }
  return { ids: [...found], isCut: false };
}

function chain(view: View, id: number): Markup | false {
  const earlier = reach(id, (from) => replacedIds(view, from));
  const later = reach(id, (from) => view.marks.directReplacers(from));
  const ids = [...new Set([...earlier.ids, ...later.ids, view.marks.replacedBy(id) ?? id])];
  ids.sort((one, other) => other - one);
  return (
    ids.length > 1 &&
    html`<section class="chain"><h2>Its history, newest first</h2>${memoryList(view, ids, id)}
${(earlier.isCut || later.isCut) && html`<p class="hint">The history is longer than this. Open one of these to follow it from there.</p>`}</section>`
  );
}

function current(view: View, id: number): Markup {
  const { pin, body: text } = parseMarkers(view.memory(id).text);
  const replacer = view.marks.replacedBy(id);
  if (replacer !== undefined) {
    return html`<div class="card"><blockquote class="text replaced" dir="auto">${text}</blockquote>
<p class="notice">This is out of date. It was replaced by ${memoryLink(replacer)}.</p></div>`;
  }
  return html`<div class="card"><blockquote class="text" dir="auto">${text}</blockquote>
<form class="row" method="post" action="${PAGE_PATHS.memories}">${hiddenDraft({ text, replaces: id, pin: !pin })}
<button>${pin ? "Unpin" : "Pin"}</button>
<span class="hint">${pin ? "Pinned: every assistant gets it word for word." : "A pinned memory reaches every assistant word for word."}</span></form></div>
<details class="card"><summary>Correct it</summary>${noteEditor({ text, replaces: id, pin })}</details>`;
}

export function memory({ services, session, fields }: Visit): Promise<Response> {
  const { id } = parse(memoryAddress, fields);
  return services.store.read((view) => {
    if (id >= view.count) {
      throw new BadRequest(`There is no #${id}: the log holds ${memoriesAmount(view.count)}.`, 404);
    }
    const { date, damaged } = view.memory(id);
    const [seal] = view.seals(id, 1);
    return frame(session, {
      tab: "memories",
      title: `Memory #${id}`,
      lead: html`${!damaged && html`${day(date)}${seal && html`, by <bdi>${seal.writer}</bdi>`}. `}<a href="${PAGE_PATHS.memories}?from=${id}">See it in the log</a>`,
      body: html`${damaged ? notice("This record is damaged. Health says what to do.") : current(view, id)}${chain(view, id)}`,
    });
  });
}

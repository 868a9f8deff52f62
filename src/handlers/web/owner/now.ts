import { LIMITS } from "../../../../schema/limits.js";
import { PAGE_LIMITS, PAGE_PATHS } from "../../../../schema/page.js";
import type { View } from "../../../runtime/memory/view.js";
import { html, type Markup } from "../kit/html.js";
import { connectGuide } from "./connect.js";
import { frame } from "./frame.js";
import { idsDownFrom, memoryList } from "./lists.js";
import { stretchesOf, strip } from "./strip.js";
import { callTool, reasonOf, type Visit } from "./visit.js";
import { amount, day, memoriesAmount, notice } from "./words.js";

/** Follows wake's own Next: lines, as an assistant does. */
async function wakeText(visit: Visit): Promise<Markup> {
  const parts: Markup[] = [];
  for (let given: string | undefined = "{}"; given; ) {
    const reply = await callTool(visit, "wake", JSON.parse(given) as object);
    if (reply.isError) return notice(reasonOf(reply));
    parts.push(html`<pre class="wake">${reply.text}</pre>`);
    given = /\nNext: \w+ (.*)$/.exec(reply.text)?.[1];
  }
  return html`<details><summary>Read it exactly as an assistant gets it</summary>${parts}</details>`;
}

function pinned(view: View): Markup {
  const ids = view.marks.pinsAt(view.count);
  if (ids.length === 0) {
    return html`<p class="hint">Nothing is pinned. Open a memory and pin it, and every assistant gets it word for word, however old it grows.</p>`;
  }
  return html`${memoryList(view, ids.slice(-LIMITS.currentPins).reverse())}
${ids.length > LIMITS.currentPins && notice(`${amount(ids.length, "memory is", "memories are")} pinned. Assistants get only these, the newest ${LIMITS.currentPins}.`)}`;
}

function overview(view: View, wake: Markup): Markup {
  const { fault, count } = view;
  return html`${fault && notice(fault.message)}
${
  fault?.stops !== "summaries" &&
  html`<section><h2>What an assistant reads when it wakes</h2>
${strip(view, stretchesOf(view))}
${!view.firstPending() && wake}</section>`
}
<div class="columns">
<section class="pins"><h2>Pinned</h2>${pinned(view)}</section>
<section><h2>Newest</h2>${memoryList(view, idsDownFrom(count - 1, PAGE_LIMITS.newestMemories))}
<p class="more"><a href="${PAGE_PATHS.memories}">All memories</a></p></section>
</div>`;
}

export async function now(visit: Visit): Promise<Response> {
  const wake = await wakeText(visit);
  const content = await visit.services.store.read((view) =>
    view.count === 0
      ? {
          title: "Nothing is remembered yet",
          lead: html`Connect an assistant, or <a href="${PAGE_PATHS.memories}">write the first note</a> yourself.`,
          body: html`${view.fault && notice(view.fault.message)}${connectGuide(visit.origin)}`,
        }
      : {
          title: "What your assistants know",
          lead: `${memoriesAmount(view.count)} since ${day(view.memory(0).date)}. Open any of them to correct or pin it.`,
          body: overview(view, wake),
        },
  );
  return frame(visit.session, { tab: "now", ...content });
}

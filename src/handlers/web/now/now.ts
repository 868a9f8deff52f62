// The facts first, then how an assistant comes to know them.
import { LIMITS } from "../../../../schema/limits.js";
import { PAGE_LIMITS, PAGE_PATHS } from "../../../../schema/page.js";
import { IMPORT_PATHS } from "../../../../schema/transfer.js";
import { hasPassed } from "../../../runtime/store/log/memory.js";
import type { Memory, View } from "../../../runtime/store/view.js";
import { headOf } from "../../operations/head.js";
import { wakeTexts } from "../../tools/wake.js";
import { html, type Markup } from "../parts/html.js";
import { connectGuide } from "../access/connect.js";
import { pageFrom } from "../parts/frame.js";
import { memoryList } from "../parts/lists.js";
import { countQuestions } from "../review/review.js";
import { stretchesOf, strip } from "../summaries/cover-bar.js";
import type { Visit } from "../requests/visit.js";
import { amount, day, memoriesAmount, notice } from "../parts/words.js";

const BRIEF = { isBrief: true };

function newestCurrent(view: View, shown: Set<number>): number[] {
  const ids: number[] = [];
  for (let id = view.count - 1; id >= 0 && ids.length < PAGE_LIMITS.newestMemories; id--) {
    if (view.standings.isCurrent(id) && !shown.has(id)) ids.push(id);
  }
  return ids;
}

/** What a correction has changed. */
function before(view: View, { id, firstNoted }: Memory): Markup | false {
  const old = view.standings.directlyReplaced(id).at(-1);
  const words = old !== undefined && !firstNoted && view.memory(old).words;
  return Boolean(words) && html`<p class="was">Was: <bdi>${words}</bdi></p>`;
}

function pinned(visit: Visit, view: View, ids: number[], count: number): Markup {
  if (count === 0) {
    return html`<p class="hint">Nothing is pinned. Open a memory and pin it, and every assistant gets it word for word, however old it grows.</p>`;
  }
  return html`${memoryList(view, ids, visit, BRIEF)}
${count > ids.length && notice(visit, `${amount(count, "memory is", "memories are")} pinned. Assistants get only these, the newest ${LIMITS.currentPins}.`)}`;
}

function machinery({ services }: Visit, view: View): Markup | false {
  if (view.fault?.stops === "summaries") return false;
  const texts = view.firstPending()
    ? []
    : wakeTexts(view, services.config.APOCRYPHA_OWNER, services.today());
  return html`<section><h2>What an assistant reads when it wakes</h2>
${strip(view, stretchesOf(view))}
${texts.length > 0 && html`<details><summary>Read it exactly as an assistant gets it</summary>${texts.map((text) => html`<pre class="wake">${text}</pre>`)}</details>`}</section>`;
}

function overview(visit: Visit, view: View): Markup {
  const today = visit.services.today();
  const head = headOf(view, today);
  const pins = head.pins.map(({ id }) => id).reverse();
  const passed = head.dated.filter((memory) => hasPassed(memory, today)).reverse();
  const dated = [...head.dated.slice(passed.length), ...passed].map(({ id }) => id);
  const newest = newestCurrent(view, new Set([...pins, ...dated]));
  const questions = countQuestions(view, today);
  return html`<nav class="chips" aria-label="Shortcuts">${questions > 0 && html`<a class="urgent" href="${PAGE_PATHS.review}">${questions} to review</a>`}
${dated.length > 0 && html`<a href="#dates">${amount(dated.length, "date")}</a>`}
${newest.length > 0 && html`<a href="#lately">Changes</a>`}</nav>
<div class="columns">
<section class="pins"><h2>Pinned</h2>${pinned(visit, view, pins, head.pinCount)}</section>
<div>${dated.length > 0 && html`<section id="dates"><h2>Due or passed</h2>${memoryList(view, dated, visit, BRIEF)}</section>`}
<section id="lately">${newest.length > 0 && html`<h2>Changed lately</h2>${memoryList(view, newest, visit, { ...BRIEF, below: (memory) => before(view, memory) })}`}
<p class="more"><a href="${PAGE_PATHS.memories}">All ${memoriesAmount(view.count)}, since ${day(view.memory(0).date)}</a></p></section></div>
</div>
${machinery(visit, view)}`;
}

export function now(visit: Visit): Promise<Response> {
  // Read while the owner looks at this, a long log does not hold up Memories, which reports any fault.
  visit.services.store
    .view()
    .then((view) => visit.catalogue.runsOf(view))
    .catch(() => undefined);
  return pageFrom(visit, (view) =>
    view.count === 0
      ? {
          tab: "now",
          title: "Nothing is remembered yet",
          lead: html`Connect an assistant, <a href="${PAGE_PATHS.memories}">write the first note</a> yourself, or <a href="${IMPORT_PATHS.form}">bring in what you have</a>.`,
          body: connectGuide(visit),
        }
      : { tab: "now", title: "What is true now", body: overview(visit, view) },
  );
}

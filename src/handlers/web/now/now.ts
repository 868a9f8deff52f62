// The facts first, then how an assistant comes to know them.
import { LIMITS } from "../../../../schema/limits.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import { hasPassed, type Memory } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { headOf } from "../../operations/head.js";
import { wakeTexts } from "../../tools/wake.js";
import { connectGuide } from "../access/connect.js";
import { notice } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/lists.js";
import { pathTo } from "../parts/paths.js";
import { amount, day, memoriesAmount } from "../parts/words.js";
import type { PageContext, Reply } from "../requests/context.js";
import { countQuestions } from "../review/review.js";
import { stretchesOf, strip } from "../summaries/cover-bar.js";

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

function pinned(context: PageContext, view: View, ids: number[], count: number): Markup {
  if (count === 0) {
    return html`<p class="hint">Nothing is pinned. Open a memory and pin it, and every assistant gets it word for word, however old it grows.</p>`;
  }
  return html`${memoryList(view, ids, context, BRIEF)}
${count > ids.length && notice(`${amount(count, "memory is", "memories are")} pinned. Assistants get only these, the newest ${LIMITS.currentPins}.`)}`;
}

function machinery({ services }: PageContext, view: View): Markup | false {
  if (view.fault?.stops === "summaries") return false;
  const texts = view.firstPending() ? [] : wakeTexts(view, services.config.APOCRYPHA_OWNER);
  return html`<section><h2>What an assistant reads when it wakes</h2>
${strip(view, stretchesOf(view))}
${texts.length > 0 && html`<details><summary>Read it exactly as an assistant gets it</summary>${texts.map((text) => html`<pre class="wake">${text}</pre>`)}</details>`}</section>`;
}

function overview(context: PageContext, view: View): Markup {
  const today = context.services.today();
  const head = headOf(view);
  const pins = head.pins.map(({ id }) => id);
  const passed = head.dated.filter((memory) => hasPassed(memory, today));
  const dated = [...head.dated.filter((memory) => !passed.includes(memory)), ...passed].map(
    ({ id }) => id,
  );
  const newest = newestCurrent(view, new Set([...pins, ...dated]));
  const questions = countQuestions(view, today);
  return html`<nav class="chips" aria-label="Shortcuts">${questions > 0 && html`<a class="urgent" href="${pathTo("review")}">${questions} to review</a>`}
${dated.length > 0 && html`<a href="#dates">${amount(dated.length, "date")}</a>`}
${newest.length > 0 && html`<a href="#lately">Changes</a>`}</nav>
<div class="columns">
<section class="pins"><h2>Pinned</h2>${pinned(context, view, pins, head.pinCount)}</section>
<div>${dated.length > 0 && html`<section id="dates"><h2>Due or passed</h2>${memoryList(view, dated, context, BRIEF)}</section>`}
<section id="lately">${newest.length > 0 && html`<h2>Changed lately</h2>${memoryList(view, newest, context, { ...BRIEF, below: (memory) => before(view, memory) })}`}
<p class="more"><a href="${pathTo("memories")}">All ${memoriesAmount(view.count)}, since ${day(view.memory(0).date)}</a></p></section></div>
</div>
${machinery(context, view)}`;
}

export function now(context: PageContext): Promise<Reply> {
  // Read while the owner looks at this, a long log does not hold up Memories, which reports any fault.
  context.services.store
    .view()
    .then((view) => context.catalogue.runsOf(view))
    .catch(() => undefined);
  return context.services.store.read<Reply>((view) =>
    view.count === 0
      ? {
          tab: "now",
          title: "Nothing is remembered yet",
          lead: html`Connect an assistant, <a href="${pathTo("memories")}">write the first note</a> yourself, or <a href="${pathTo("startImport")}">bring in what you have</a>.`,
          body: connectGuide(context),
        }
      : { tab: "now", title: "What is true now", body: overview(context, view) },
  );
}

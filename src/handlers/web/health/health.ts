import { html, type Markup } from "../parts/html.js";
import { downloads } from "../downloads/downloads.js";
import { frame } from "../parts/frame.js";
import type { Standing } from "./job-standings.js";
import { standingsOf } from "./standings.js";
import type { Visit } from "../requests/visit.js";
import { amount, memoriesAmount, orRefusal, prose, summariesAmount } from "../parts/words.js";

function card(visit: Visit, { subject, mood, headline, advice, more }: Standing): Markup {
  return html`<section class="card standing"><h2>${subject}</h2><p class="headline ${mood}">${headline}</p>
${advice.map((sentence) => html`<p>${prose(visit, sentence)}</p>`)}${more}</section>`;
}

export async function health(visit: Visit): Promise<Response> {
  const standings = await standingsOf(visit, true);
  const copies = await orRefusal(visit, async () =>
    downloads(visit, await visit.services.store.view()),
  );
  return frame(visit, {
    tab: "health",
    title: "Health",
    lead: "Whether the memory is whole, summarised and copied.",
    body: html`<div class="tiles">${standings.map((standing) => card(visit, standing))}
<section class="card standing"><h2>Downloads</h2>${copies}</section></div>`,
  });
}

export async function fullCheck(visit: Visit): Promise<Response> {
  const { ok, memories, sealed, summaries, findings, findingCount } = await visit.findings.check();
  const items = findings.map(
    ({ subject, problem, remedy }) =>
      html`<li><p><strong>${subject}</strong>: ${prose(visit, problem)}</p><p class="hint">${prose(visit, remedy)}</p></li>`,
  );
  const sound = `Read ${memoriesAmount(memories)} and ${summariesAmount(summaries)}. ${amount(sealed, "memory has a checksum", "memories have a checksum")}, and none has changed.`;
  return frame(visit, {
    tab: "health",
    title: "Full check",
    body: html`${card(visit, {
      subject: "Result",
      mood: ok ? "good" : "bad",
      headline: ok ? "Everything is sound" : amount(findingCount, "finding"),
      advice: ok ? [sound] : [],
      more: !ok && html`<ul class="entries">${items}</ul>`,
    })}
${findings.length < findingCount && html`<p class="hint">The first ${findings.length} are listed.</p>`}`,
  });
}

import type { healthRoutes } from "../../../../schema/screens/health.js";
import { downloads } from "../downloads/downloads.js";
import { orRefusal } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { amount, memoriesAmount, summariesAmount } from "../parts/words.js";
import type { Handlers, PageContext, Reply } from "../requests/context.js";
import type { Standing } from "./job-standings.js";
import { standingsOf } from "./standings.js";

function card({ subject, mood, headline, advice, more }: Standing): Markup {
  return html`<section class="card standing"><h2>${subject}</h2><p class="headline ${mood}">${headline}</p>
${advice.map((sentence) => html`<p>${sentence}</p>`)}${more}</section>`;
}

async function health(context: PageContext): Promise<Reply> {
  const standings = await standingsOf(context, true);
  const copies = await orRefusal(context, async () =>
    downloads(context, await context.services.store.view()),
  );
  return {
    tab: "health",
    title: "Health",
    lead: "Whether the memory is whole, summarised and copied.",
    body: html`<div class="tiles">${standings.map((standing) => card(standing))}
<section class="card standing"><h2>Downloads</h2>${copies}</section></div>`,
  };
}

async function fullCheck(context: PageContext): Promise<Reply> {
  const { ok, memories, sealed, summaries, findings, findingCount } =
    await context.findings.check();
  const items = findings.map(
    ({ subject, problem, remedy }) =>
      html`<li><p><strong>${subject}</strong>: ${problem}</p><p class="hint">${remedy}</p></li>`,
  );
  const sound = `Read ${memoriesAmount(memories)} and ${summariesAmount(summaries)}. ${amount(sealed, "memory has a checksum", "memories have a checksum")}, and none has changed.`;
  return {
    tab: "health",
    title: "Full check",
    body: html`${card({
      subject: "Result",
      mood: ok ? "good" : "bad",
      headline: ok ? "Everything is sound" : amount(findingCount, "finding"),
      advice: ok ? [sound] : [],
      more: !ok && html`<ul class="entries">${items}</ul>`,
    })}
${findings.length < findingCount && html`<p class="hint">The first ${findings.length} are listed.</p>`}`,
  };
}

export const healthHandlers: Handlers<typeof healthRoutes> = { health, fullCheck };

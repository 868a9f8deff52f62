import type { healthRoutes } from "../../../../schema/screens/health.js";
import { mirrorStatus } from "../../../runtime/mirror/status.js";
import type { Verdict } from "../../../runtime/store/damage/verify.js";
import { lookAt, type Result, titleOf } from "../../health/checks.js";
import { describeCounts } from "../../health/store.js";
import { downloads } from "../downloads/downloads.js";
import { buttonLink, commandBox, fold, hint, orRefusal, row } from "../parts/boxes.js";
import { html, type Markup, type Part } from "../parts/html.js";
import { blockPath, pathTo } from "../parts/paths.js";
import { amount } from "../parts/words.js";
import type { Handlers, PageContext, Reply } from "../requests/context.js";
import { restoreGuide } from "./restore-guide.js";

const MOODS = { ok: "good", waiting: "waiting", off: "off", warning: "waiting", problem: "bad" };

function tile(title: string, content: Part): Markup {
  return html`<section class="card standing"><h2>${title}</h2>${content}</section>`;
}

function headline(state: Result["state"], words: string): Markup {
  return html`<p class="headline ${MOODS[state]}">${words}</p>`;
}

/** What the page offers under a check's result, if anything. */
async function actionFor(context: PageContext, { check, state }: Result): Promise<Part> {
  const { config, store } = context.services;
  if (check === "store") return row(buttonLink(pathTo("fullCheck"), "See the full check"));
  if (check === "backup") return fold("How to restore", restoreGuide(context));
  if (check === "summaries" && state === "waiting") {
    const block = await store.read((view) => view.firstPending());
    return block !== undefined && row(buttonLink(blockPath(block), "Write one yourself"));
  }
  const url = check === "mirror" && mirrorStatus(config, 0).url;
  return url ? html`<p><a href="${url}" rel="noreferrer">Open the Doc</a></p>` : false;
}

async function resultTile(context: PageContext, result: Result): Promise<Markup> {
  const { state, message, details = [], remedy, command } = result;
  const sentences = [...details, remedy].map((sentence) => sentence && html` <p>${sentence}</p>`);
  const action = await actionFor(context, result);
  return tile(titleOf(result), [
    headline(state, message),
    sentences,
    commandBox(context, command),
    action,
  ]);
}

async function health(context: PageContext): Promise<Reply> {
  const { services, verifier } = context;
  const results = await lookAt({ ...services, verdict: () => verifier.verify() });
  const tiles = await Promise.all(results.map((result) => resultTile(context, result)));
  const copies = await orRefusal(context, async () =>
    downloads(context, await services.store.view()),
  );
  return {
    tab: "health",
    title: "Health",
    lead: "Whether the memory is whole, summarised and copied.",
    body: html`<div class="tiles">${tiles}${tile("Downloads", copies)}</div>`,
  };
}

function findingItem({ subject, problem, remedy }: Verdict["findings"][number]): Markup {
  return html`<li><p><strong>${subject}</strong>: ${problem}</p>${hint(remedy)}</li>`;
}

async function fullCheck(context: PageContext): Promise<Reply> {
  const verdict = await context.verifier.verify();
  const { findings, findingCount } = verdict;
  const content = verdict.ok
    ? html`${headline("ok", "Everything is sound")} <p>Read ${describeCounts(verdict)}, and the files beside them.</p>`
    : html`${headline("problem", amount(findingCount, "finding"))}
${findings.length < findingCount && hint(`The first ${findings.length} are listed.`)}
<ul class="entries">${findings.map(findingItem)}</ul>${commandBox(context, findings[0]?.command)}`;
  return { tab: "health", title: "Full check", body: tile("Result", content) };
}

export const healthHandlers: Handlers<typeof healthRoutes> = { health, fullCheck };

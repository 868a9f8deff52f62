import { mirrorStatus } from "../../../runtime/mirror/status.js";
import type { Verdict } from "../../../runtime/store/damage/verify.js";
import { lookAt, type Result, titleOf } from "../../health/checks.js";
import { describeCounts } from "../../health/store.js";
import { buttonLink, fold, hint, row } from "../parts/boxes.js";
import { html, type Markup, type Part } from "../parts/html.js";
import { entries } from "../parts/memory-list.js";
import { blockPath, pathTo } from "../parts/paths.js";
import { amount } from "../parts/words.js";
import { commandBox, type Handler, orRefusal, type PageContext } from "../requests/context.js";
import { downloads } from "./downloads.js";

const MOODS = { ok: "good", waiting: "waiting", off: "off", warning: "waiting", problem: "bad" };
/** Verifying this many memories for the first time takes some tens of milliseconds. */
const QUICK_TO_VERIFY = 5_000;

/** A tab does not wait for a large store: it takes the last verdict, and has it renewed. */
async function recentVerdict({ services, verifier }: PageContext): Promise<Verdict | undefined> {
  const { count, fault } = await services.store.viewAsFound();
  return count <= QUICK_TO_VERIFY || fault ? verifier.verify() : verifier.lastVerdict();
}

/** For every tab but Health: a line that names whatever needs the owner. */
export async function alerts(context: PageContext): Promise<Part> {
  const results = await lookAt({ ...context.services, verdict: () => recentVerdict(context) });
  const wrong = results.filter(({ remedy }) => remedy);
  const mood = wrong.some(({ state }) => state === "problem") ? "bad" : "waiting";
  const messages = wrong.map(({ message }) => message).join(" ");
  return messages && html`<a class="alert ${mood}" href="${pathTo("health")}">${messages}</a>`;
}

/** Restore is a command, since the server must not be running meanwhile. */
export function restoreGuide(context: PageContext): Markup {
  return html`<p>A backup is restored into a memory that is empty. Put its file on the server, stop the server, and run this with the file's name:</p>
${commandBox(context, "restore backup.tar.gz")}
${hint("For an encrypted backup, add --identity and the file that holds its key.")}`;
}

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
  const ways = [commandBox(context, command), await actionFor(context, result)];
  return tile(titleOf(result), [headline(state, message), sentences, ways]);
}

export const health: Handler<"health"> = async (context) => {
  const { services, verifier } = context;
  const results = await lookAt({ ...services, verdict: () => verifier.verify() });
  const tiles = await Promise.all(results.map((result) => resultTile(context, result)));
  const copies = await orRefusal(context, downloads(context));
  return {
    title: "Health",
    lead: "Whether the memory is whole, summarised and copied.",
    body: html`<div class="tiles">${tiles}${tile("Downloads", copies)}</div>`,
  };
};

function findingItem({ subject, problem, remedy }: Verdict["findings"][number]): Markup {
  return html`<li><p><strong>${subject}</strong>: ${problem}</p>${hint(remedy)}</li>`;
}

export const fullCheck: Handler<"fullCheck"> = async (context) => {
  const verdict = await context.verifier.verify();
  const { findings, findingCount } = verdict;
  const content = verdict.ok
    ? html`${headline("ok", "Everything is sound")} <p>Read ${describeCounts(verdict)}, and the files beside them.</p>`
    : html`${headline("problem", amount(findingCount, "finding"))}
${findings.length < findingCount && hint(`The first ${findings.length} are listed.`)}
${entries(findings.map(findingItem))}${commandBox(context, findings[0]?.command)}`;
  return { title: "Full check", body: tile("Result", content) };
};

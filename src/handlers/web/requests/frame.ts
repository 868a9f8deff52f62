import fs from "node:fs";
import { createRequire } from "node:module";
import type { InputOf } from "../../../../schema/screens/routes.js";
import { alerts } from "../health/alerts.js";
import { orRefusal } from "../parts/boxes.js";
import { form, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { inline, page } from "../parts/layout.js";
import { memoryList, tickedBar } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import type { Outcome, PageContext, Reply, Screen } from "./context.js";
import { FIND_PRIVATE_PATH } from "./private-path.js";

const TABS = {
  now: "Now",
  review: "Review",
  memories: "Memories",
  access: "Access",
  health: "Health",
} as const;
const COUNTER = inline(fs.readFileSync(createRequire(import.meta.url).resolve("#counter"), "utf8"));

function navigation(current: Screen["tab"]): Markup {
  const links = (Object.keys(TABS) as (keyof typeof TABS)[]).map(
    (tab) =>
      html`<a href="${pathTo(tab)}"${tab === current && html` aria-current="page"`}>${TABS[tab]}</a>`,
  );
  return html`<nav aria-label="Main">${links}</nav>${form("signOut", {}, html`<button>Sign out</button>`)}`;
}

async function outcomeBox(
  context: PageContext,
  { said, ids = [], undo, isWarning }: Outcome,
): Promise<Markup> {
  const list = (): Promise<Markup> => context.services.store.read((view) => memoryList(view, ids));
  return html`<div class="outcome${isWarning && " warning"}" role="status"><p>${said}</p>${undo}${ids.length > 0 && (await orRefusal(context, list))}</div>`;
}

/** What surrounds every page of the signed-in owner. */
export async function frame(context: PageContext, screen: Screen): Promise<Response> {
  const { tab, title, lead, body, status } = screen;
  const { done: replyId } = context.fields;
  const kept = replyId === undefined ? undefined : await context.replies.find(replyId);
  const outcome = kept && "said" in kept && (await outcomeBox(context, kept));
  return page({
    title,
    status,
    scripts: [COUNTER, FIND_PRIVATE_PATH],
    owner: { navigation: navigation(tab), footer: tickedBar(context.address) },
    body: html`${tab !== "health" && (await alerts(context))}${outcome}
<h1>${title}</h1>
${lead && html`<p class="lead">${lead}</p>`}
${body}`,
  });
}

export async function keptScreen(
  { replies }: PageContext,
  { reply }: InputOf<"reply">,
): Promise<Reply> {
  const gone = "That page answered a form, and is no longer kept.";
  return (await replies.find(reply)) ?? notDone(pathTo("now"), gone);
}

import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { InputOf } from "../../../../schema/screens/routes.js";
import { alerts } from "../health/alerts.js";
import { orRefusal } from "../parts/boxes.js";
import { notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { inline, page } from "../parts/layout.js";
import { memoryList } from "../parts/lists.js";
import { pathTo } from "../parts/paths.js";
import type { Outcome, PageContext, Reply, Screen } from "./context.js";

const TABS = {
  now: "Now",
  review: "Review",
  memories: "Memories",
  access: "Access",
  health: "Health",
} as const;
const beside = (name: string): URL => new URL(name, import.meta.url);
const style = inline(
  ...[
    "../parts/frame.css",
    "../parts/lists.css",
    "../parts/forms.css",
    "../import/import.css",
    "../access/access.css",
  ].map(beside),
);
const script = inline(pathToFileURL(createRequire(import.meta.url).resolve("#counter")));

function navigation(current: Screen["tab"]): Markup {
  const links = (Object.keys(TABS) as (keyof typeof TABS)[]).map(
    (tab) =>
      html`<a href="${pathTo(tab)}"${tab === current && html` aria-current="page"`}>${TABS[tab]}</a>`,
  );
  return html`<nav aria-label="Main">${links}</nav>
<form method="post" action="${pathTo("signOut")}"><button class="quiet">Sign out</button></form>`;
}

async function outcomeBox(
  context: PageContext,
  { said, ids = [], undo, isWarning }: Outcome,
): Promise<Markup> {
  const list = (): Promise<Markup> =>
    context.services.store.read((view) => memoryList(view, ids, context));
  return html`<div class="outcome${isWarning && " warning"}" role="status"><p>${said}</p>${ids.length > 0 && (await orRefusal(context, list))}${undo}</div>`;
}

/** What surrounds every page of the signed-in owner. */
export async function frame(context: PageContext, screen: Screen): Promise<Response> {
  const { tab, title, lead, body, status } = screen;
  const outcome = context.replies.outcomes.get(context.fields.done);
  return page({
    title,
    status,
    wide: { nav: navigation(tab), style, script },
    body: html`${tab !== "health" && (await alerts(context))}${outcome && (await outcomeBox(context, outcome))}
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
  return (await replies.screen(reply)) ?? notDone(pathTo("now"), gone);
}

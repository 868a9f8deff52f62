import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { PAGE_PATHS } from "../../../../schema/page.js";
import type { View } from "../../../runtime/store/view.js";
import { html, type Markup } from "./html.js";
import { inline, page } from "./layout.js";
import { memoryList } from "./lists.js";
import { standingsOf } from "../health/standings.js";
import type { Outcome, Visit } from "../requests/visit.js";
import { orRefusal } from "./words.js";

const TABS = {
  now: "Now",
  review: "Review",
  memories: "Memories",
  access: "Access",
  health: "Health",
} as const;
const beside = (name: string): URL => new URL(name, import.meta.url);
const style = inline(
  ...["frame.css", "lists.css", "forms.css", "../import/import.css", "../access/access.css"].map(
    beside,
  ),
);
const script = inline(pathToFileURL(createRequire(import.meta.url).resolve("#counter")));

export interface OwnerPage {
  tab?: keyof typeof TABS;
  title: string;
  lead?: Markup | string | false;
  body: Markup;
  status?: number;
}

/** A page, or the way to another. */
export type Shown = OwnerPage | Response;

function navigation(current: OwnerPage["tab"]): Markup {
  const links = (Object.keys(TABS) as (keyof typeof TABS)[]).map(
    (tab) =>
      html`<a href="${PAGE_PATHS[tab]}"${tab === current && html` aria-current="page"`}>${TABS[tab]}</a>`,
  );
  return html`<nav aria-label="Main">${links}</nav>
<form method="post" action="${PAGE_PATHS.signOut}"><button class="quiet">Sign out</button></form>`;
}

/** Whatever is wrong on Health. */
async function alerts(visit: Visit): Promise<Markup | false> {
  const wrong = (await standingsOf(visit)).filter(({ alert }) => alert);
  const isGrave = wrong.some(({ mood }) => mood === "bad");
  return (
    wrong.length > 0 &&
    html`<a class="alert ${isGrave ? "bad" : "waiting"}" href="${PAGE_PATHS.health}">${wrong.map(({ alert }) => alert).join(". ")}.</a>`
  );
}

async function outcomeBox(visit: Visit, { said, ids = [], isWarning }: Outcome): Promise<Markup> {
  const list = (): Promise<Markup> =>
    visit.services.store.read((view) => memoryList(view, ids, visit));
  return html`<div class="outcome${isWarning && " warning"}" role="status"><p>${said}</p>${ids.length > 0 && (await orRefusal(visit, list))}</div>`;
}

/** What surrounds every page of the signed-in owner. */
export async function frame(visit: Visit, shown: Shown): Promise<Response> {
  if (shown instanceof Response) return shown;
  const { tab, title, lead, body, status } = shown;
  const { outcome } = visit.session;
  visit.session.outcome = undefined;
  return page({
    title,
    status,
    wide: { nav: navigation(tab), style, script },
    body: html`${tab !== "health" && (await alerts(visit))}${outcome && (await outcomeBox(visit, outcome))}
<h1>${title}</h1>
${lead && html`<p class="lead">${lead}</p>`}
${body}`,
  });
}

/** A page that is made from one view of the store. */
export async function pageFrom(visit: Visit, look: (view: View) => Shown): Promise<Response> {
  return frame(visit, await visit.services.store.read(look));
}

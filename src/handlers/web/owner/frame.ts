import { PAGE_PATHS } from "../../../../schema/page.js";
import { html, type Markup } from "../kit/html.js";
import { inline, page } from "../kit/layout.js";
import type { Session } from "./visit.js";

const TABS = { now: "Now", memories: "Memories", access: "Access", health: "Health" } as const;
const beside = (name: string): URL => new URL(name, import.meta.url);
const style = inline(...["frame.css", "lists.css", "forms.css"].map(beside));
const script = inline(beside("counter.js"));

interface OwnerPage {
  tab?: keyof typeof TABS;
  title: string;
  lead?: Markup | string;
  body: Markup;
  status?: number;
}

function navigation(current: OwnerPage["tab"]): Markup {
  const links = (Object.keys(TABS) as (keyof typeof TABS)[]).map(
    (tab) =>
      html`<a href="${PAGE_PATHS[tab]}"${tab === current && html` aria-current="page"`}>${TABS[tab]}</a>`,
  );
  return html`<nav aria-label="Main">${links}</nav>
<form method="post" action="${PAGE_PATHS.signOut}"><button class="quiet">Sign out</button></form>`;
}

/** What surrounds every page of the signed-in owner. */
export function frame(session: Session, { tab, title, lead, body, status }: OwnerPage): Response {
  const { outcome } = session;
  session.outcome = undefined;
  return page({
    title,
    status,
    wide: { nav: navigation(tab), style, script },
    body: html`${outcome && html`<div class="outcome" role="status">${outcome}</div>`}
<h1>${title}</h1>
${lead && html`<p class="lead">${lead}</p>`}
${body}`,
  });
}

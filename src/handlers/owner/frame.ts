import { createHash } from "node:crypto";
import fs from "node:fs";
import { raw } from "h3/node";
import { PAGE_PATHS } from "../../../schema/page.js";
import { html, type Markup } from "../pages/html.js";
import { page } from "../pages/layout.js";
import type { Session } from "./visit.js";

const TABS = { now: "Now", memories: "Memories", access: "Access", health: "Health" } as const;
const read = (name: string): string =>
  fs.readFileSync(new URL(name, import.meta.url), "utf8").replaceAll("\r", "");
const hash = (text: string): string =>
  `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const STYLE = ["frame.css", "lists.css", "forms.css"].map(read).join("");
const SCRIPT = read("counter.js");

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
  const response = page({
    title,
    status,
    isWide: true,
    nav: html`<style>${raw(STYLE)}</style>${navigation(tab)}`,
    body: html`${outcome && html`<div class="outcome" role="status">${outcome}</div>`}
<h1>${title}</h1>
${lead && html`<p class="lead">${lead}</p>`}
${body}<script type="module">${raw(SCRIPT)}</script>`,
  });
  const policy = response.headers.get("content-security-policy") ?? "";
  response.headers.set(
    "content-security-policy",
    policy.replace(
      "style-src",
      `script-src ${hash(SCRIPT)}; form-action 'self'; style-src ${hash(STYLE)}`,
    ),
  );
  return response;
}

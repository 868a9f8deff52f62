// What surrounds every page of the signed-in owner.
import fs from "node:fs";
import { createRequire } from "node:module";
import type { RouteName } from "../../../../schema/screens/routes.js";
import { alerts } from "../health/health.js";
import { button, form, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { page } from "../parts/layout.js";
import { memoryList, tickedBar } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import { type Handler, orRefusal, type PageContext, type Screen } from "./context.js";
import { FIND_PRIVATE_PATH } from "./private-path.js";

const TABS: [RouteName, string][] = [
  ["now", "Now"],
  ["review", "Review"],
  ["memories", "Memories"],
  ["access", "Access"],
  ["health", "Health"],
];
const COUNTER = fs.readFileSync(createRequire(import.meta.url).resolve("#counter"), "utf8");

export function tabOf(path: string): RouteName | undefined {
  return TABS.findLast(([tab]) => path.startsWith(pathTo(tab)))?.[0];
}

function navigation(current?: RouteName): Markup {
  const links = TABS.map(
    ([tab, name]) =>
      html`<a href="${pathTo(tab)}"${tab === current && html` aria-current="page"`}>${name}</a>`,
  );
  return html`<nav aria-label="Main">${links}</nav>${form("signOut", {}, button("Sign out"))}`;
}

/** What the form that led here did, if one did. */
async function outcomeBox(context: PageContext): Promise<Markup | false> {
  const { fields, replies, services } = context;
  const kept = fields.done !== undefined && (await replies.find(fields.done));
  if (!kept || "title" in kept) return false;
  const { said, ids = [], undo, isWarning } = kept;
  const read = (): Promise<Markup> => services.store.read((view) => memoryList(view, ids));
  const list = ids.length > 0 && (await orRefusal(context, read()));
  return html`<div class="outcome${isWarning && " warning"}" role="status"><p>${said}</p>${undo}${list}</div>`;
}

export async function frame(context: PageContext, screen: Screen): Promise<Response> {
  const outcome = await outcomeBox(context);
  const banners = [screen.tab !== "health" && (await alerts(context)), outcome];
  const owner = { navigation: navigation(screen.tab), banners, footer: tickedBar(context.address) };
  return page({ ...screen, owner, scripts: [COUNTER, FIND_PRIVATE_PATH] });
}

export const keptScreen: Handler<"reply"> = async ({ replies }, { reply }) => {
  const gone = "That page answered a form, and is no longer kept.";
  return (await replies.find(reply)) ?? notDone(pathTo("now"), gone);
};

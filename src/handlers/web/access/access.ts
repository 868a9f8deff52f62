import { ACCESS_PATHS } from "../../../../schema/access.js";
import { PAGE_PATHS } from "../../../../schema/page.js";
import { html, type Markup } from "../parts/html.js";
import { clientCard } from "./card.js";
import { rename, revoke, setLevel } from "./changes.js";
import { addToken, connectGuide, setUp, tokenOffer } from "./connect.js";
import { frame } from "../parts/frame.js";
import { signIns } from "../requests/sign-in.js";
import type { Route, Visit } from "../requests/visit.js";
import { orRefusal } from "../parts/words.js";

async function clientLists(visit: Visit): Promise<Markup> {
  const all = visit.clients.list();
  const cards = async (canConnect: boolean): Promise<Markup> => {
    const clients = all.filter((client) => client.canConnect === canConnect);
    return html`<ul class="clients">${await Promise.all(clients.map((client) => clientCard(visit, client)))}</ul>`;
  };
  if (all.every(({ canConnect }) => canConnect)) return cards(true);
  return html`${await cards(true)}<section><h2>No longer able to get in</h2>
<p class="hint">These were approved when the server had another address. Connect them again at this one. Unless you revoke them, they would get in again at the old address.</p>
${await cards(false)}</section>`;
}

async function access(visit: Visit): Promise<Response> {
  const lists = await orRefusal(visit, () => clientLists(visit));
  return frame(visit, {
    tab: "access",
    title: "Who has access",
    lead: "Whatever can get in can read every memory. Read-only access stops it from saving or changing any.",
    body: html`${lists}${connectGuide(visit)}${tokenOffer()}${signIns(visit)}`,
  });
}

export const ACCESS_ROUTES: Route[] = [
  ["GET", PAGE_PATHS.access, access],
  ["POST", ACCESS_PATHS.revoke, revoke],
  ["POST", ACCESS_PATHS.rename, rename],
  ["POST", ACCESS_PATHS.level, setLevel],
  ["POST", ACCESS_PATHS.token, addToken],
  ["POST", ACCESS_PATHS.setUp, setUp],
];

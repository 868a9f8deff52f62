import type { accessRoutes } from "../../../../schema/screens/access.js";
import { orRefusal } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import type { Handlers, PageContext, Reply } from "../requests/context.js";
import { signIns } from "../requests/sign-in.js";
import { clientCard } from "./card.js";
import { rename, revoke, setLevel } from "./changes.js";
import { addToken, connectGuide, setUp, tokenOffer } from "./connect.js";

async function clientLists(context: PageContext): Promise<Markup> {
  const all = context.clients.list();
  const cards = async (canConnect: boolean): Promise<Markup> => {
    const clients = all.filter((client) => client.canConnect === canConnect);
    return html`<ul class="clients">${await Promise.all(clients.map((client) => clientCard(context, client)))}</ul>`;
  };
  if (all.every(({ canConnect }) => canConnect)) return cards(true);
  return html`${await cards(true)}<section><h2>No longer able to get in</h2>
<p class="hint">These were approved when the server had another address. Connect them again at this one. Unless you revoke them, they would get in again at the old address.</p>
${await cards(false)}</section>`;
}

async function access(context: PageContext): Promise<Reply> {
  const lists = await orRefusal(context, () => clientLists(context));
  return {
    tab: "access",
    title: "Who has access",
    lead: "Whatever can get in can read every memory. Read-only access stops it from saving or changing any.",
    body: html`${lists}${connectGuide(context)}${tokenOffer()}${signIns(context)}`,
  };
}

export const accessHandlers: Handlers<typeof accessRoutes> = {
  access,
  revoke,
  rename,
  setLevel,
  addToken,
  setUp,
};

import type { accessRoutes } from "../../../../schema/screens/access.js";
import { orRefusal } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import type { Handlers, PageContext, Reply } from "../requests/context.js";
import { signIns } from "../requests/sign-in.js";
import { clientCard } from "./card.js";
import { rename, revoke, setLimits } from "./changes.js";
import { addCalendar, addToken, connectGuide, grantForms, setUp } from "./connect.js";

async function clientLists(context: PageContext): Promise<Markup> {
  const all = context.clients.list();
  const cards = async (canConnect: boolean): Promise<Markup> => {
    const clients = all.filter((client) => client.canConnect === canConnect);
    return html`${await Promise.all(clients.map((client) => clientCard(context, client)))}`;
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
    lead: "Each sign-in, token and calendar has its own limits: which topics it sees, and whether it can write.",
    body: html`${lists}${connectGuide(context)}${grantForms()}${signIns(context)}`,
  };
}

export const accessHandlers: Handlers<typeof accessRoutes> = {
  access,
  revoke,
  rename,
  setLimits,
  addToken,
  addCalendar,
  setUp,
};

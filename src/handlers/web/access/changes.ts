import { clientForm, levelForm, renameForm } from "../../../../schema/access.js";
import { PAGE_PATHS } from "../../../../schema/page.js";
import { type ConnectedClient, UnknownClient } from "../../../runtime/auth/clients.js";
import { html, type Markup } from "../parts/html.js";
import { done, isAsSeen, notDone } from "../parts/forms.js";
import { BadRequest, parse, type Visit } from "../requests/visit.js";

const GONE = "That client no longer has access.";

/** Acts on the form's client, unless what its card showed of `relied` is out of date. */
async function change(
  visit: Visit,
  relied: keyof ConnectedClient,
  act: (id: string) => Promise<Markup>,
  ifGone = notDone,
): Promise<Response> {
  const { client: id } = parse(clientForm, visit.fields);
  const client = visit.clients.list().find((one) => one.id === id);
  if (!client) return ifGone(visit, PAGE_PATHS.access, GONE);
  if (client.kind === "static")
    throw new BadRequest("The static token is changed in the server's settings.");
  if (!isAsSeen(visit, client[relied])) {
    const said = html`<bdi>${client.name}</bdi> has changed since you opened the page, so nothing was done.`;
    return notDone(visit, PAGE_PATHS.access, said);
  }
  try {
    return done(visit, PAGE_PATHS.access, await act(id));
  } catch (error) {
    if (error instanceof UnknownClient) return ifGone(visit, PAGE_PATHS.access, GONE);
    throw error;
  }
}

export function revoke(visit: Visit): Promise<Response> {
  const end = async (client: string): Promise<Markup> => {
    const name = await visit.clients.revoke(client);
    visit.services.log.info({ client }, "Revoked on the owner's page");
    return html`<bdi>${name}</bdi> no longer has access.`;
  };
  return change(visit, "approvedAt", end, done);
}

export function rename(visit: Visit): Promise<Response> {
  const { name } = parse(renameForm, visit.fields);
  return change(visit, "name", async (client) => {
    await visit.clients.rename(client, name);
    return html`It is now called <bdi>${name}</bdi>, also on what it writes from now on.`;
  });
}

export function setLevel(visit: Visit): Promise<Response> {
  const { read_only: isReadOnly } = parse(levelForm, visit.fields);
  return change(visit, "approvedAt", async (client) => {
    const name = await visit.clients.setReadOnly(client, isReadOnly);
    visit.services.log.info({ client, isReadOnly }, "Access changed on the owner's page");
    return html`<bdi>${name}</bdi> can now ${isReadOnly ? "only read." : "write. It may need a restart to see the tools for that."}`;
  });
}

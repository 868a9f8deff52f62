import type { InputOf } from "../../../../schema/screens/routes.js";
import { type ConnectedClient, UnknownClient } from "../../../runtime/auth/clients.js";
import { done, isAsSeen, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { BadRequest, type PageContext, type Reply } from "../requests/context.js";

const GONE = "That client no longer has access.";

/** Acts on the form's client, unless what its card showed of `relied` is out of date. */
async function change(
  context: PageContext,
  id: string,
  relied: keyof ConnectedClient,
  act: (id: string) => Promise<Markup>,
  ifGone: typeof notDone = notDone,
): Promise<Reply> {
  const client = context.clients.list().find((one) => one.id === id);
  if (!client) return ifGone(pathTo("access"), GONE);
  if (client.kind === "static")
    throw new BadRequest("The static token is changed in the server's settings.");
  if (!isAsSeen(context, client[relied])) {
    const said = html`<bdi>${client.name}</bdi> has changed since you opened the page, so nothing was done.`;
    return notDone(pathTo("access"), said);
  }
  try {
    return done(pathTo("access"), await act(id));
  } catch (error) {
    if (error instanceof UnknownClient) return ifGone(pathTo("access"), GONE);
    throw error;
  }
}

export function revoke(context: PageContext, { client: id }: InputOf<"revoke">): Promise<Reply> {
  const end = async (client: string): Promise<Markup> => {
    const name = await context.clients.revoke(client);
    context.services.log.info({ client }, "Revoked on the owner's page");
    return html`<bdi>${name}</bdi> no longer has access.`;
  };
  return change(context, id, "approvedAt", end, done);
}

export function rename(
  context: PageContext,
  { client: id, name }: InputOf<"rename">,
): Promise<Reply> {
  return change(context, id, "name", async (client) => {
    await context.clients.rename(client, name);
    return html`It is now called <bdi>${name}</bdi>, also on what it writes from now on.`;
  });
}

export function setLevel(
  context: PageContext,
  { client: id, read_only: isReadOnly }: InputOf<"setLevel">,
): Promise<Reply> {
  return change(context, id, "approvedAt", async (client) => {
    const name = await context.clients.setReadOnly(client, isReadOnly);
    context.services.log.info({ client, isReadOnly }, "Access changed on the owner's page");
    return html`<bdi>${name}</bdi> can now ${isReadOnly ? "only read." : "write. It may need a restart to see the tools for that."}`;
  });
}

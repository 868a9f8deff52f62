import type { InputOf } from "../../../../schema/screens/routes.js";
import { type ConnectedClient, UnknownClient } from "../../../runtime/auth/clients.js";
import { describeTopics } from "../../access-words.js";
import { done, fingerprint, form, isAsSeen, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { BadRequest, type Outcome, type PageContext } from "../requests/context.js";

const ACCESS = pathTo("access");
const UNDO = html`<button>Undo</button>`;

/** With its id, since several clients may have one name. */
function named({ name, id }: ConnectedClient): Markup {
  return html`<bdi>${name}</bdi> (${id})`;
}

function changedMeanwhile(client: ConnectedClient): Outcome {
  return notDone(
    ACCESS,
    html`${named(client)} has changed since you opened the page, so nothing was done.`,
  );
}

async function withClient(
  context: PageContext,
  id: string,
  act: (client: ConnectedClient) => Promise<Outcome>,
): Promise<Outcome> {
  const gone = notDone(ACCESS, "That client had lost its access already.");
  const client = context.clients.list().find((one) => one.id === id);
  if (!client) return gone;
  if (client.kind === "static")
    throw new BadRequest("The static token is changed in the server's settings.");
  return act(client).catch((error: unknown) => {
    if (error instanceof UnknownClient) return gone;
    throw error;
  });
}

export function revoke(context: PageContext, { client: id }: InputOf<"revoke">): Promise<Outcome> {
  return withClient(context, id, async (client) => {
    await context.clients.revoke(id);
    context.services.log.info({ client: id }, "Revoked on the owner's page");
    const hasNamesake = context.clients.list().some(({ name }) => name === client.name);
    return done(
      ACCESS,
      html`${named(client)} no longer has access.${hasNamesake && " Another client of that name is still listed below."}`,
    );
  });
}

export function rename(
  context: PageContext,
  { client: id, name }: InputOf<"rename">,
): Promise<Outcome> {
  return withClient(context, id, async (client) => {
    if (!isAsSeen(context, client.name)) return changedMeanwhile(client);
    await context.clients.rename(id, name);
    const undo = form("rename", { client: id, name: client.name, seen: fingerprint(name) }, UNDO);
    return done(
      ACCESS,
      html`${named(client)} is now called <bdi>${name}</bdi>, also on what it writes from now on.`,
      { undo },
    );
  });
}

export function setLimits(context: PageContext, input: InputOf<"setLimits">): Promise<Outcome> {
  const { client: id, topics: ticked } = input;
  return withClient(context, id, async (client) => {
    if (!isAsSeen(context, [client.readOnly, client.topics])) return changedMeanwhile(client);
    const isReadOnly = input.read_only || client.kind === "calendar";
    // Topics that stay keep their order, since the client's notes take the first.
    const kept = client.topics?.filter((topic) => ticked?.includes(topic)) ?? [];
    const topics = ticked && [...new Set([...kept, ...ticked])];
    await context.clients.setLimits(id, { isReadOnly, topics });
    context.services.log.info({ client: id, isReadOnly, topics }, "Limits set on the owner's page");
    const before = { read_only: client.readOnly ? "on" : undefined, topics: client.topics?.join() };
    const undo = form(
      "setLimits",
      { client: id, ...before, seen: fingerprint([isReadOnly, topics]) },
      UNDO,
    );
    const sees = await describeTopics(context.services, topics);
    const writes = isReadOnly
      ? "cannot write"
      : "can write. It may need a restart to list new tools";
    return done(ACCESS, html`${named(client)} now sees ${sees}, and ${writes}.`, { undo });
  });
}

import type { InputOf } from "../../../../schema/screens/routes.js";
import type { ConnectedClient } from "../../../runtime/auth/clients.js";
import { describeTopics } from "../../access-words.js";
import { done, fingerprint, isAsSeen, notDone, undoButton } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { BadRequest, type Outcome, type PageContext } from "../requests/context.js";
import { chosenTopics } from "./fields.js";

const ACCESS = pathTo("access");
const GONE = notDone(ACCESS, "That client had lost its access already.");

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

function find({ clients }: PageContext, id: string): ConnectedClient | undefined {
  const client = clients.list().find((one) => one.id === id);
  if (client?.kind !== "static") return client;
  throw new BadRequest("The static token is changed in the server's settings.");
}

export async function revoke(context: PageContext, input: InputOf<"revoke">): Promise<Outcome> {
  const client = find(context, input.client);
  if (!client) return GONE;
  await context.clients.revoke(client.id);
  context.services.log.info({ client: client.id }, "Revoked on the owner's page");
  const hasNamesake = context.clients.list().some(({ name }) => name === client.name);
  const more = hasNamesake && " Another client of that name is still listed below.";
  return done(ACCESS, html`${named(client)} no longer has access.${more}`);
}

export async function rename(context: PageContext, input: InputOf<"rename">): Promise<Outcome> {
  const { client: id, name } = input;
  const client = find(context, id);
  if (!client) return GONE;
  if (!isAsSeen(context, client.name)) return changedMeanwhile(client);
  await context.clients.change(id, { name });
  const undo = undoButton("rename", { client: id, name: client.name, seen: fingerprint(name) });
  const said = html`${named(client)} is now called <bdi>${name}</bdi>, also on what it writes from now on.`;
  return done(ACCESS, said, { undo });
}

export async function setLimits(
  context: PageContext,
  input: InputOf<"setLimits">,
): Promise<Outcome> {
  const { client: id } = input;
  const client = find(context, id);
  if (!client) return GONE;
  if (!isAsSeen(context, [client.readOnly, client.topics])) return changedMeanwhile(client);
  const isReadOnly = input.read_only || client.kind === "calendar";
  const topics = chosenTopics(input);
  await context.clients.change(id, { isReadOnly, topics });
  context.services.log.info({ client: id, isReadOnly, topics }, "Limits set on the owner's page");
  const before = { client: id, read_only: client.readOnly, topics: client.topics?.join() };
  const undo = undoButton("setLimits", { ...before, seen: fingerprint([isReadOnly, topics]) });
  const sees = await describeTopics(context.services, topics);
  const writes = isReadOnly ? "cannot write" : "can write. It may need a restart to list new tools";
  return done(ACCESS, html`${named(client)} now sees ${sees}, and ${writes}.`, { undo });
}

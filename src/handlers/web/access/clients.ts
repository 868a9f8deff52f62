// Who has access, and the forms that change it.
import type { ConnectedClient } from "../../../runtime/auth/clients.js";
import { describeTopics } from "../../access-words.js";
import { fold, folds, hint, row, section } from "../parts/boxes.js";
import { button, fingerprint, form, isAsSeen, notDone, undoButton } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { amount } from "../parts/words.js";
import { BadRequest, type Handler, orRefusal, type PageContext } from "../requests/context.js";
import type { Outcome } from "../requests/replies.js";
import { clientCard } from "./card.js";
import { connectGuide, grantForms } from "./connect.js";
import { chosenTopics } from "./fields.js";

const location = pathTo("access");
const GONE = notDone(location, "That client had lost its access already.");

async function clientLists(context: PageContext): Promise<Markup> {
  const all = context.clients.list();
  const cards = await Promise.all(all.map((client) => clientCard(context, client)));
  const connected = cards.filter((_, at) => all[at]?.canConnect);
  const cutOff = cards.filter((card) => !connected.includes(card));
  const why =
    "These were approved when the server had another address. Connect them again at this one. Unless you revoke them, they would get in again at the old address.";
  return html`${connected}${cutOff.length > 0 && section("No longer able to get in", [hint(why), cutOff])}`;
}

function signIns({ sessions }: PageContext): Markup {
  const meaning = hint("For a lost phone. Your assistants stay connected.");
  const ending = form(
    "signOutEverywhere",
    {},
    row(button("Sign out everywhere", "danger"), meaning),
  );
  const signedIn = `${amount(sessions.count, "browser is", "browsers are")} signed in`;
  return section("This page", folds(fold(signedIn, ending)));
}

export const access: Handler<"access"> = async (context) => ({
  title: "Who has access",
  lead: "Each sign-in, token and calendar has its own limits: which topics it sees, and whether it can write.",
  body: html`${await orRefusal(context, clientLists(context))}${connectGuide(context)}${grantForms()}${signIns(context)}`,
});

/** With its id, since several clients may have one name. */
function named({ name, id }: ConnectedClient): Markup {
  return html`<bdi>${name}</bdi> (${id})`;
}

function changedMeanwhile(client: ConnectedClient): Outcome {
  const said = html`${named(client)} has changed since you opened the page, so nothing was done.`;
  return notDone(location, said);
}

function find({ clients }: PageContext, id: string): ConnectedClient | undefined {
  const client = clients.list().find((one) => one.id === id);
  if (client?.kind !== "static") return client;
  throw new BadRequest("The static token is changed in the server's settings.");
}

export const revoke: Handler<"revoke"> = async (context, input) => {
  const client = find(context, input.client);
  if (!client) return GONE;
  await context.clients.revoke(client.id);
  context.services.log.info({ client: client.id }, "Revoked on the owner's page");
  const hasNamesake = context.clients.list().some(({ name }) => name === client.name);
  const more = hasNamesake && " Another client of that name is still listed below.";
  return { location, said: html`${named(client)} no longer has access.${more}` };
};

export const rename: Handler<"rename"> = async (context, { client: id, name }) => {
  const client = find(context, id);
  if (!client) return GONE;
  if (!isAsSeen(context, client.name)) return changedMeanwhile(client);
  await context.clients.change(id, { name });
  const undo = undoButton("rename", { client: id, name: client.name, seen: fingerprint(name) });
  const said = html`${named(client)} is now called <bdi>${name}</bdi>, also on what it writes from now on.`;
  return { location, said, undo };
};

export const setLimits: Handler<"setLimits"> = async (context, { client: id, ...input }) => {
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
  return { location, said: html`${named(client)} now sees ${sees}, and ${writes}.`, undo };
};

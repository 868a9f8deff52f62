// Who has access, and the forms that change it.
import type { Written } from "../../../../schema/activity.js";
import { destinationOf } from "../../../runtime/auth/client-id.js";
import type { ConnectedClient } from "../../../runtime/auth/clients.js";
import { describeTopics, listTopics } from "../../access-words.js";
import { localTime } from "../../local-time.js";
import { card, fold, folds, hint, notice, row, section } from "../parts/boxes.js";
import { button, fingerprint, form, isAsSeen, notDone, undoButton } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { blockLink, memoryLink, pathTo } from "../parts/paths.js";
import { amount, day } from "../parts/words.js";
import { BadRequest, type Handler, orRefusal, type PageContext } from "../requests/context.js";
import type { Outcome } from "../requests/replies.js";
import { connectGuide, grantForms } from "./connect.js";
import { chosenTopics, limitFields, nameField, topicFields } from "./fields.js";

const location = pathTo("access");
const GONE = notDone(location, "That client had lost its access already.");
const CUT_OFF =
  "These were approved when the server had another address. Connect them again at this one. Unless you revoke them, they would get in again at the old address.";

function howItGotIn(client: ConnectedClient): Markup {
  const { kind, name, claimedName, redirectUri, isWaiting } = client;
  if (kind === "static") {
    return html`Anything that holds <code>MCP_BEARER_TOKEN</code>. To end it, set a new one and restart.`;
  }
  if (kind === "calendar") return html`A calendar address that you made.`;
  if (!redirectUri)
    return html`A token that you made.${isWaiting && " It lapses unless it is used."}`;
  const where = html`<strong>${destinationOf(redirectUri)}</strong>`;
  if (isWaiting) return html`Approved for ${where}, but it has not signed in yet.`;
  const claim =
    claimedName === name
      ? "It chose its own name."
      : html`It calls itself <bdi>${claimedName}</bdi>.`;
  return html`Signed in through ${where}. ${claim}`;
}

function tags({ kind, readOnly, topics, canConnect }: ConnectedClient): string[] {
  if (!canConnect) return ["Cannot get in"];
  const level = readOnly ? "Read-only" : "Reads and writes";
  return [
    kind === "calendar" ? "Dates only" : level,
    topics ? `Only ${listTopics(topics)}` : "Every topic",
  ];
}

function moment({ services }: PageContext, time: string | null): Markup {
  if (!time) return html`never`;
  const [date = "", clock] = localTime(time, services.config).split(" ");
  return html`<time datetime="${time}">${day(date)}, ${clock}</time>`;
}

async function lastWrite({ services }: PageContext, written: Written): Promise<Markup> {
  if ("summary" in written) return html`The summary of ${blockLink(written.summary)}`;
  const id = written.memory;
  // Access must open while the log cannot be read.
  const words = await services.store
    .read((view) => (id < view.count ? view.memory(id).words : ""))
    .catch(() => "");
  return html`${memoryLink(id)} <bdi>${words}</bdi>`;
}

function changeForms({ id, kind, name, readOnly, topics, canConnect }: ConnectedClient): Markup {
  const renaming = form("rename", { client: id, seen: fingerprint(name) }, [
    nameField("Your name for it", name),
    row(button("Rename")),
  ]);
  const limiting = form("setLimits", { client: id, seen: fingerprint([readOnly, topics]) }, [
    kind === "calendar" ? topicFields(topics) : limitFields({ isReadOnly: readOnly, topics }),
    row(button("Save its limits")),
  ]);
  const meaning = "What it wrote stays. It needs your approval or a new token to connect again.";
  const ending = row(button("End its access", "danger"), hint(meaning));
  const which = html`<span class="unseen"> <bdi>${name}</bdi> ${id}</span>…`;
  return html`${canConnect && fold(html`Change${which}`, [renaming, limiting])}
${fold(html`Revoke${which}`, form("revoke", { client: id }, ending))}`;
}

async function clientCard(context: PageContext, client: ConnectedClient): Promise<Markup> {
  const { id, kind, name, canConnect, isWaiting, approvedAt, lastWokeAt, lastWritten } = client;
  const fact = (label: string, time: string | null): Markup =>
    html`<div><dt>${label}</dt><dd>${moment(context, time)}</dd></div>`;
  const facts = [
    approvedAt && fact(kind === "oauth" ? "Approved" : "Made", approvedAt),
    fact("Last used", client.lastUsedAt),
    kind !== "calendar" && [fact("Last woke", lastWokeAt), fact("Last wrote", client.lastWroteAt)],
  ];
  const neverWoke = kind === "oauth" && canConnect && !isWaiting && !lastWokeAt;
  return card(html`<h2 class="name"><bdi>${kind === "static" ? "The static token" : name}</bdi></h2>
<p class="meta"><code>${id}</code>${tags(client).map((tag) => html` <span class="tag pin">${tag}</span>`)}</p>
${hint(howItGotIn(client))}<dl class="figures">${facts}</dl>
${lastWritten && html`<p class="text">${await lastWrite(context, lastWritten)}</p>`}
${neverWoke && notice("It has never asked for your memory at the start of a conversation. Give it the custom instructions below.")}
${kind !== "static" && changeForms(client)}`);
}

async function clientLists(context: PageContext): Promise<Markup> {
  const all = context.clients.list();
  const cards = (canConnect: boolean): Promise<Markup[]> => {
    const clients = all.filter((client) => client.canConnect === canConnect);
    return Promise.all(clients.map((client) => clientCard(context, client)));
  };
  const cutOff = await cards(false);
  return html`${await cards(true)}
${cutOff.length > 0 && section("No longer able to get in", [hint(CUT_OFF), cutOff])}`;
}

function signIns({ sessions }: PageContext): Markup {
  const meaning = hint("For a lost phone. Your assistants stay connected.");
  const ending = row(button("Sign out everywhere", "danger"), meaning);
  const signedIn = `${amount(sessions.count, "browser is", "browsers are")} signed in`;
  return section("This page", folds(fold(signedIn, form("signOutEverywhere", {}, ending))));
}

export const access: Handler<"access"> = async (context) => {
  const lists = await orRefusal(context, clientLists(context));
  return {
    title: "Who has access",
    lead: "Each sign-in, token and calendar has its own limits: which topics it sees, and whether it can write.",
    body: [lists, connectGuide(context), grantForms(), signIns(context)],
  };
};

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

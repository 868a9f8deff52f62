import type { Written } from "../../../../schema/activity.js";
import type { ConnectedClient } from "../../../runtime/auth/clients.js";
import { destinationOf } from "../../../runtime/auth/client-id.js";
import { listTopics } from "../../access-words.js";
import { localTime } from "../../local-time.js";
import { card, fold, hint, notice, row } from "../parts/boxes.js";
import { button, fingerprint, form } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { blockLink, memoryLink } from "../parts/paths.js";
import { day } from "../parts/words.js";
import type { PageContext } from "../requests/context.js";
import { limitFields, nameField, topicFields } from "./fields.js";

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
  const ending = form(
    "revoke",
    { client: id },
    row(button("End its access", "danger"), hint(meaning)),
  );
  const which = html`<span class="unseen"> <bdi>${name}</bdi> ${id}</span>…`;
  return html`${canConnect && fold(html`Change${which}`, [renaming, limiting])}${fold(html`Revoke${which}`, ending)}`;
}

export async function clientCard(context: PageContext, client: ConnectedClient): Promise<Markup> {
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

import { PAGE_PATHS, revokeForm } from "../../../../schema/page.js";
import { type ConnectedClient, STATIC_CLIENT } from "../../../runtime/auth/clients.js";
import { destinationOf } from "../../../runtime/auth/destination.js";
import { html, type Markup } from "../kit/html.js";
import { seeOther } from "../kit/layout.js";
import { connectGuide } from "./connect.js";
import { frame } from "./frame.js";
import { BadRequest, parse, type Visit } from "./visit.js";
import { ago, notice, orRefusal } from "./words.js";

function revocation({ id, name, lastWokeAt }: ConnectedClient): Markup {
  return html`${!lastWokeAt && notice("It has never read your memory at the start of a conversation. Give it the custom instructions below.")}
<details><summary>Revoke<span class="unseen"> <bdi>${name}</bdi></span>…</summary>
<form class="row" method="post" action="${PAGE_PATHS.access}"><input type="hidden" name="client" value="${id}">
<button class="danger">End its access</button>
<span class="hint">What it wrote stays. It needs your approval to connect again.</span></form></details>`;
}

function clientCard(client: ConnectedClient): Markup {
  const { id, name, redirectUri, approvedAt, lastWokeAt, lastWroteAt } = client;
  const isStatic = id === STATIC_CLIENT.id;
  const fact = (label: string, time: string | null): Markup =>
    html`<div><dt>${label}</dt><dd>${time ? ago(time) : "never"}</dd></div>`;
  return html`<li class="card"><h2 class="name"><bdi>${isStatic ? "The static token" : name}</bdi></h2>
<p class="hint">${redirectUri ? html`Signed in through <strong>${destinationOf(redirectUri)}</strong>. It chose its own name.` : html`Anything that holds <code>MCP_BEARER_TOKEN</code>. To end it, set a new one and restart.`}</p>
<dl class="figures">${fact("Last woke", lastWokeAt)}${fact("Last wrote", lastWroteAt)}${approvedAt && fact("Approved", approvedAt)}</dl>
${!isStatic && revocation(client)}</li>`;
}

export async function access({ clients, session, origin }: Visit): Promise<Response> {
  const cards = await orRefusal(
    () => html`<ul class="clients">${clients.list().map(clientCard)}</ul>`,
  );
  return frame(session, {
    tab: "access",
    title: "Who has access",
    lead: "Each of these can read every memory and add new ones.",
    body: html`${cards}${connectGuide(origin)}`,
  });
}

export async function revoke({ clients, session, fields, services }: Visit): Promise<Response> {
  const { client } = parse(revokeForm, fields);
  if (!clients.list().some(({ id }) => id === client && id !== STATIC_CLIENT.id)) {
    throw new BadRequest("That is not a connected client. It may have been revoked already.", 404);
  }
  const name = await clients.revoke(client);
  services.log.info({ client }, "Revoked on the owner's page");
  session.outcome = html`<bdi>${name}</bdi> no longer has access.`;
  return seeOther(PAGE_PATHS.access);
}

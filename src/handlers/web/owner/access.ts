import { PAGE_PATHS, revokeForm } from "../../../../schema/page.js";
import { type ConnectedClient, STATIC_CLIENT } from "../../../runtime/auth/clients.js";
import { destinationOf } from "../../../runtime/auth/destination.js";
import { html, type Markup } from "../kit/html.js";
import { connectGuide } from "./connect.js";
import { done, guard } from "./forms.js";
import { frame } from "./frame.js";
import { signIns } from "./sign-in.js";
import { BadRequest, parse, type Visit } from "./visit.js";
import { ago, orRefusal } from "./words.js";

function revocation({ id, name, lastWokeAt }: ConnectedClient): Markup {
  return html`${!lastWokeAt && html`<p class="notice">It has never read your memory at the start of a conversation. Give it the custom instructions below.</p>`}
<details><summary>Revoke<span class="unseen"> <bdi>${name}</bdi></span>…</summary>
<form class="row" method="post" action="${PAGE_PATHS.access}">${guard()}<input type="hidden" name="client" value="${id}">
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

export async function access(visit: Visit): Promise<Response> {
  const { clients } = visit;
  const cards = await orRefusal(
    visit,
    () => html`<ul class="clients">${clients.list().map(clientCard)}</ul>`,
  );
  return frame(visit, {
    tab: "access",
    title: "Who has access",
    lead: "Each of these can read every memory and add new ones.",
    body: html`${cards}${signIns(visit)}${connectGuide(visit)}`,
  });
}

export async function revoke(visit: Visit): Promise<Response> {
  const { clients, fields, services } = visit;
  const { client } = parse(revokeForm, fields);
  if (!clients.list().some(({ id }) => id === client && id !== STATIC_CLIENT.id)) {
    throw new BadRequest("That is not a connected client. It may have been revoked already.", 404);
  }
  const name = await clients.revoke(client);
  services.log.info({ client }, "Revoked on the owner's page");
  return done(visit, PAGE_PATHS.access, html`<bdi>${name}</bdi> no longer has access.`);
}

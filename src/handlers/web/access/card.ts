import type { Written } from "../../../../schema/grants.js";
import { OAUTH_LIMITS } from "../../../../schema/oauth.js";
import type { RouteName } from "../../../../schema/screens/routes.js";
import { formatBlock } from "../../../../schema/values.js";
import type { ConnectedClient } from "../../../runtime/auth/clients.js";
import { destinationOf } from "../../../runtime/auth/destination.js";
import { localTime } from "../../local-time.js";
import { fingerprint, form, hidden } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { blockPath, memoryLink } from "../parts/paths.js";
import { day } from "../parts/words.js";
import type { PageContext } from "../requests/context.js";

function whence({ kind, name, claimedName, redirectUri }: ConnectedClient): Markup {
  if (kind === "static") {
    return html`Anything that holds <code>MCP_BEARER_TOKEN</code>. To end it, set a new one and restart.`;
  }
  if (!redirectUri) return html`A token that you made.`;
  const claim =
    claimedName === name
      ? "It chose its own name."
      : html`It calls itself <bdi>${claimedName}</bdi>.`;
  return html`Signed in through <strong>${destinationOf(redirectUri)}</strong>. ${claim}`;
}

function moment({ services }: PageContext, time: string | null): Markup {
  if (!time) return html`never`;
  const [date = "", clock] = localTime(time, services.config).split(" ");
  return html`<time datetime="${time}">${day(date)}, ${clock}</time>`;
}

async function lastWrite({ services }: PageContext, written: Written): Promise<Markup> {
  if ("summary" in written) {
    return html`The summary of <a href="${blockPath(written.summary)}">#${formatBlock(written.summary)}</a>`;
  }
  const id = written.memory;
  // Access must open while the log cannot be read.
  const words = await services.store
    .read((view) => (id < view.count ? view.memory(id).words : ""))
    .catch(() => "");
  return html`${memoryLink(id)} <bdi>${words}</bdi>`;
}

function changes({ id, name, readOnly, canConnect, approvedAt }: ConnectedClient): Markup {
  const change = (route: RouteName, seen: unknown, fields: Markup): Markup =>
    form(route, { client: id, seen: fingerprint(seen) }, fields, { style: "row" });
  const naming = html`<label for="name-${id}">Your name for it</label>
<input id="name-${id}" name="name" value="${name}" maxlength="${OAUTH_LIMITS.clientNameCharacters}" required><button>Rename</button>`;
  const level = readOnly
    ? html`<button>Let it write</button><span class="hint">It could then save and withdraw memories.</span>`
    : html`${hidden({ read_only: "on" })}<button>Make it read-only</button><span class="hint">It could still read everything.</span>`;
  const ending = html`<button class="danger">End its access</button>
<span class="hint">What it wrote stays. It needs your approval or a new token to connect again.</span>`;
  const which = html`<span class="unseen"> <bdi>${name}</bdi> ${id}</span>…`;
  return html`${canConnect && html`<details><summary>Change${which}</summary>${change("rename", name, naming)}${change("setLevel", approvedAt, level)}</details>`}
<details><summary>Revoke${which}</summary>${change("revoke", approvedAt, ending)}</details>`;
}

export async function clientCard(context: PageContext, client: ConnectedClient): Promise<Markup> {
  const { id, kind, name, readOnly, canConnect, approvedAt, lastWokeAt, lastWritten } = client;
  const isStatic = kind === "static";
  const fact = (label: string, time: string | null): Markup =>
    html`<div><dt>${label}</dt><dd>${moment(context, time)}</dd></div>`;
  const level = readOnly ? "Read-only" : "Reads and writes";
  return html`<li class="card"><h2 class="name"><bdi>${isStatic ? "The static token" : name}</bdi></h2>
<p class="meta"><code>${id}</code>${canConnect ? html`<span class="tag pin">${level}</span>` : html`<span class="tag">Cannot get in</span>`}</p>
<p class="hint">${whence(client)}</p>
<dl class="figures">${approvedAt && fact(kind === "token" ? "Made" : "Approved", approvedAt)}${fact("Last woke", lastWokeAt)}${fact("Last wrote", client.lastWroteAt)}</dl>
${lastWritten && html`<p class="written">${await lastWrite(context, lastWritten)}</p>`}
${kind === "oauth" && canConnect && !lastWokeAt && html`<p class="notice">It has never asked for your memory at the start of a conversation. Give it the custom instructions below.</p>`}
${!isStatic && changes(client)}</li>`;
}

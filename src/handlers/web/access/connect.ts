import { ACCESS_PATHS, setUpForm, tokenForm } from "../../../../schema/access.js";
import { mcp } from "../../../../schema/http.js";
import { OAUTH_LIMITS } from "../../../../schema/oauth.js";
import { PAGE_PATHS } from "../../../../schema/page.js";
import { AGENTS, isAgent, setUpAgent } from "../../setups/agents.js";
import { type ClientSetup, CUSTOM_INSTRUCTIONS, clientSetups } from "../../setups/overview.js";
import { html, type Markup } from "../parts/html.js";
import { guard, hidden } from "../parts/forms.js";
import { frame } from "../parts/frame.js";
import { BadRequest, parse, type Visit } from "../requests/visit.js";
import { prose } from "../parts/words.js";

const BACK = html`<p class="more"><a href="${PAGE_PATHS.access}">Back to Access</a></p>`;

/** A form, since a set-up may come with a new token. */
function agentOffer([agent, { name, hasHook }]: [
  string,
  { name: string; hasHook: boolean },
]): Markup {
  return html`<details><summary>${name}</summary>
<form class="row" method="post" action="${ACCESS_PATHS.setUp}">${guard()}${hidden({ agent })}
<button>Make the set-up for ${name}</button>
<span class="hint">One paste connects it${hasHook && ", and brings your pins into every conversation with a new read-only token"}.</span></form></details>`;
}

export function connectGuide(visit: Visit): Markup {
  const entry = ({ name, steps, snippet }: ClientSetup, index: number): Markup =>
    html`<details${index === 0 && html` open`}><summary>${name}</summary>
<p>${prose(visit, steps)}</p>${snippet && html`<pre class="copy">${snippet}</pre>`}</details>`;
  const others = clientSetups(visit.origin + mcp.path).filter(({ key }) => !isAgent(key));
  return html`<section><h2>Connect an assistant</h2>
<p class="hint">Each one sends you to an approval page, which asks for the key that you used here.</p>
<div class="card setups">${others.map(entry)}</div></section>
<section><h2>Make it look every time</h2>
<p class="hint">Paste this into the assistant's custom instructions.</p>
<pre class="copy">${CUSTOM_INSTRUCTIONS}</pre></section>
<section><h2>Connect a coding agent</h2>
<div class="card setups">${Object.entries(AGENTS).map(agentOffer)}</div></section>`;
}

export async function setUp(visit: Visit): Promise<Response> {
  const { agent } = parse(setUpForm, visit.fields);
  if (!isAgent(agent)) throw new BadRequest("There is no set-up for that program.");
  const { name, steps, snippet, afterwards } = await setUpAgent(agent, visit.origin, visit.clients);
  return frame(visit, {
    tab: "access",
    title: `Set up ${name}`,
    lead: `${steps} ${afterwards}`,
    body: html`<p class="hint">Tap the box to select all of it.</p><pre class="copy">${snippet}</pre>${BACK}`,
  });
}

export function tokenOffer(): Markup {
  return html`<section><h2>Add a token</h2>
<form class="card token" method="post" action="${ACCESS_PATHS.token}">${guard()}
<p class="hint">For a program that cannot open a browser. It lasts until you revoke it.</p>
<p class="row"><label for="token-name">Name</label>
<input id="token-name" name="name" maxlength="${OAUTH_LIMITS.clientNameCharacters}" placeholder="Budget script" required></p>
<label class="check"><input type="checkbox" name="read_only"> Read-only</label>
<button>Make a token</button></form></section>`;
}

export async function addToken(visit: Visit): Promise<Response> {
  const { name, read_only: isReadOnly } = parse(tokenForm, visit.fields);
  const { id, token } = await visit.clients.add(name, isReadOnly);
  visit.services.log.info({ client: id, isReadOnly }, "A token was made on the owner's page");
  return frame(visit, {
    tab: "access",
    title: "Your new token",
    lead: html`With it, <bdi>${name}</bdi> can ${isReadOnly ? "only read" : "read and write"}. Copy it now: it cannot be shown again.`,
    body: html`<pre class="copy">${token}</pre>
<p>The program sends it to <code>${visit.origin}${mcp.path}</code> as <code>Authorization: Bearer &lt;token&gt;</code>.</p>${BACK}`,
  });
}

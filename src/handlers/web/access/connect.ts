import { mcp } from "../../../../schema/http.js";
import { OAUTH_LIMITS } from "../../../../schema/oauth.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import { AGENTS, isAgent, setUpAgent } from "../../setups/agents.js";
import { type ClientSetup, clientSetups, CUSTOM_INSTRUCTIONS } from "../../setups/overview.js";
import { fold, section } from "../parts/boxes.js";
import { form } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { BadRequest, type PageContext, type Reply } from "../requests/context.js";

const BACK = html`<p class="more"><a href="${pathTo("access")}">Back to Access</a></p>`;

/** A form, since a set-up may come with a new token. */
function agentOffer([agent, { name, hasHook }]: [
  string,
  { name: string; hasHook: boolean },
]): Markup {
  const offer = html`<button>Make the set-up for ${name}</button>
<span class="hint">One paste connects it${hasHook && ", and brings your pins into every conversation with a new read-only token"}.</span>`;
  return fold(name, form("setUp", { agent }, offer, { style: "row" }));
}

export function connectGuide(context: PageContext): Markup {
  const entry = ({ name, steps, snippet }: ClientSetup, index: number): Markup =>
    html`<details${index === 0 && html` open`}><summary>${name}</summary>
<p>${steps}</p>${snippet && html`<pre class="copy">${snippet}</pre>`}</details>`;
  const others = clientSetups(context.origin + mcp.path).filter(({ key }) => !isAgent(key));
  return html`<section><h2>Connect an assistant</h2>
<p class="hint">Each one sends you to an approval page, which asks for the key that you used here.</p>
<div class="card setups">${others.map(entry)}</div></section>
<section><h2>Make it look every time</h2>
<p class="hint">Paste this into the assistant's custom instructions.</p>
<pre class="copy">${CUSTOM_INSTRUCTIONS}</pre></section>
<section><h2>Connect a coding agent</h2>
<div class="card setups">${Object.entries(AGENTS).map(agentOffer)}</div></section>`;
}

export async function setUp(context: PageContext, { agent }: InputOf<"setUp">): Promise<Reply> {
  if (!isAgent(agent)) throw new BadRequest("There is no set-up for that program.");
  const { name, steps, snippet, afterwards } = await setUpAgent(
    agent,
    context.origin,
    context.clients,
  );
  return {
    tab: "access",
    isSecret: true,
    title: `Set up ${name}`,
    lead: `${steps} ${afterwards}`,
    body: html`<p class="hint">Tap the box to select all of it.</p><pre class="copy">${snippet}</pre>${BACK}`,
  };
}

export function tokenOffer(): Markup {
  const fields = html`<p class="hint">For a program that cannot open a browser. It lasts until you revoke it.</p>
<p class="row"><label for="token-name">Name</label>
<input id="token-name" name="name" maxlength="${OAUTH_LIMITS.clientNameCharacters}" placeholder="Budget script" required></p>
<label class="check"><input type="checkbox" name="read_only"> Read-only</label>
<button>Make a token</button>`;
  return section("Add a token", form("addToken", {}, fields, { style: "card token" }));
}

export async function addToken(
  context: PageContext,
  { name, read_only: isReadOnly }: InputOf<"addToken">,
): Promise<Reply> {
  const { id, token } = await context.clients.add(name, isReadOnly);
  context.services.log.info({ client: id, isReadOnly }, "A token was made on the owner's page");
  return {
    tab: "access",
    isSecret: true,
    title: "Your new token",
    lead: html`With it, <bdi>${name}</bdi> can ${isReadOnly ? "only read" : "read and write"}. Copy it now: it cannot be shown again.`,
    body: html`<pre class="copy">${token}</pre>
<p>The program sends it to <code>${context.origin}${mcp.path}</code> as <code>Authorization: Bearer &lt;token&gt;</code>.</p>${BACK}`,
  };
}

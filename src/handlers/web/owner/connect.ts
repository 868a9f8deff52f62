import { mcp } from "../../../../schema/http.js";
import { CUSTOM_INSTRUCTIONS, clientSetups } from "../../setups/overview.js";
import { html, type Markup } from "../kit/html.js";
import type { Visit } from "./visit.js";
import { prose } from "./words.js";

export function connectGuide(visit: Visit): Markup {
  const setups = clientSetups(visit.origin + mcp.path).map(
    ({ name, steps, snippet }, index) => html`<details${index === 0 && html` open`}>
<summary>${name}</summary><p>${prose(visit, steps)}</p>${snippet && html`<pre class="copy">${snippet}</pre>`}</details>`,
  );
  return html`<section><h2>Connect an assistant</h2>
<p class="hint">Each one sends you to an approval page, which asks for the key that you used here.</p>
<div class="card setups">${setups}</div></section>
<section><h2>Make it look every time</h2>
<p class="hint">Paste this into the assistant's custom instructions.</p>
<pre class="copy">${CUSTOM_INSTRUCTIONS}</pre></section>`;
}

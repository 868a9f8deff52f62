import type { KeyFailure } from "../../../runtime/auth/owner-key.js";
import { html, type Markup } from "./html.js";
import type { Page } from "./layout.js";
import { amount } from "./words.js";

function explain(failure: KeyFailure): string {
  if (failure.kind === "wrong") {
    return "That is not the access key. Check that it is not the static token, and try again.";
  }
  return `Too many wrong keys from your address. Try again in ${amount(Math.ceil(failure.seconds / 60), "minute")}.`;
}

/** The field `access_key`, with what went wrong last time. */
export function keyField(failure?: KeyFailure): Markup {
  const help = failure
    ? html`<p id="key-help" class="hint problem" role="alert">${explain(failure)}</p>`
    : html`<p id="key-help" class="hint">Your <code>OAUTH_ACCESS_KEY</code>. Apocrypha's <code>connect</code> command prints it, on the server.</p>`;
  return html`<label class="field" for="access_key">Access key</label>
<input id="access_key" name="access_key" type="password" autocomplete="current-password" required aria-describedby="key-help"${failure && html` aria-invalid="true" autofocus`}>
${help}`;
}

/** The status and headers of a page that holds the field. */
export function keyStatus(failure?: KeyFailure): Pick<Page, "status" | "headers"> {
  if (failure?.kind !== "throttled") return { status: failure ? 403 : 200 };
  return { status: 429, headers: { "retry-after": String(failure.seconds) } };
}

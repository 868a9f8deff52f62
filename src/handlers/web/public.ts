// The pages that need no sign-in. They hold nothing personal, not even the owner's name.
import fs from "node:fs";
import type { H3 } from "h3/node";
import { favicon, privacy } from "../../../schema/http.js";
import { LIMITS, MEBIBYTE } from "../../../schema/limits.js";
import { tooLarge } from "../../../schema/screens/routes.js";
import { html } from "./parts/html.js";
import { errorPage, page } from "./parts/layout.js";
import { pathTo } from "./parts/paths.js";

const ICON = fs.readFileSync(new URL("favicon.ico", import.meta.url));

function privacyPage(): Response {
  const lead =
    "This is one person's own Apocrypha server: a private memory for their AI assistants. Nobody else has an account here.";
  const body = html`<dl class="facts">
<dt>What it keeps</dt>
<dd>The notes that its owner and their assistants save, on the owner's server, for as long as the owner chooses.</dd>
<dt>Who receives them</dt>
<dd>Only the assistants, and any summary model or backup storage, that the owner has connected. Nothing is sold, and there is no advertising or analytics.</dd>
<dt>Google</dt>
<dd>If the owner connects their Google account, the server copies the notes into one Google Doc, and reads that Doc to keep it in step. It keeps the token for this and any text that it takes out of the Doc, uses them for nothing else and shares them with nobody. The owner can end this in their Google account's third-party connections.</dd>
<dt>Visitors</dt>
<dd>The web server may log your address and the page that you asked for. The only cookie is the owner's sign-in.</dd>
</dl>
<p><a href="${pathTo("now")}">The owner's page</a></p>`;
  return page({ title: "Privacy policy", lead, body });
}

/** For a browser, in place of the JSON that a program gets. */
export function failurePage(status: 404 | 413): Response {
  if (status === 404) {
    const body = html`<p>Check the address, or go to <a href="${pathTo("now")}">your memory</a>.</p>`;
    return page({ title: "There is no such page", body, status });
  }
  const size = `${LIMITS.bodyBytes / MEBIBYTE} MiB`;
  const advice = "Go back and send it in parts, or import the file with the command on the server.";
  const message = `That is more than the ${size} that this page takes, so nothing was saved. ${advice}`;
  return errorPage(status, message);
}

export function mountPublicPages(app: H3): void {
  app.get(privacy.path, privacyPage);
  app.get(tooLarge.path, () => failurePage(413));
  app.get(favicon.path, () => {
    const headers = { "content-type": "image/x-icon", "cache-control": "public, max-age=86400" };
    return new Response(ICON, { headers });
  });
}

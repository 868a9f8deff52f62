import { hash } from "node:crypto";
import fs from "node:fs";
import { raw } from "h3/node";
import { html, type Markup, type Part } from "./html.js";

/** A style or script is sent inside the page, and allowed by its hash. */
function sourceOf(code: string): string {
  // Browsers hash it with its line ends normalised.
  return `'sha256-${hash("sha256", code.replace(/\r\n?/g, "\n"), "base64")}'`;
}

const STYLE = ["page", "boxes", "forms", "lists"]
  .map((name) => fs.readFileSync(new URL(`../styles/${name}.css`, import.meta.url), "utf8"))
  .join("");

/** The cover in miniature: coarse past, fine present. */
const MARK =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#4f8a76" aria-hidden="true"><rect y="4" width="11" height="16" rx="2"/><rect x="13" y="4" width="6" height="16" rx="2"/><rect x="21" y="4" width="3" height="16" rx="1.5"/></svg>';

const POLICY = "default-src 'none'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

// Three usual choices would break signing in. Chrome applies form-action to the client's own later
// redirects; no-referrer makes browsers post "Origin: null"; and an opener policy cuts ChatGPT off
// from its pop-up.
const SECURITY_HEADERS = {
  "content-security-policy": `${POLICY}; style-src ${sourceOf(STYLE)}`,
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "no-store",
};

export interface Page {
  title: string;
  heading?: string;
  lead?: Part;
  body?: Part;
  /** Makes the narrow card a full page of the signed-in owner. */
  owner?: { navigation: Markup; banners: Part; footer: Markup };
  scripts?: string[];
  status?: number;
  headers?: Record<string, string>;
}

export function page(content: Page): Response {
  const { title, heading = title, lead, body, owner, scripts = [], status } = content;
  const document = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title} · Apocrypha</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(MARK)}">
<style>${raw(STYLE)}</style>
${scripts.map((code) => html`<script type="module">${raw(code)}</script>`)}
</head>
<body class="${owner ? "wide" : "narrow"}">
<header><span class="brand">${raw(MARK)}Apocrypha</span>${owner?.navigation}</header>
<main>${owner?.banners}
<h1>${heading}</h1>
${lead && html`<p class="lead">${lead}</p>`}
${body}</main>${owner?.footer}
</body>
</html>
`;
  const policy = [
    SECURITY_HEADERS["content-security-policy"],
    scripts.length > 0 && `script-src ${scripts.map(sourceOf).join(" ")}`,
    // No client signs in through the owner's pages, so they can be stricter.
    owner && "form-action 'self'",
  ];
  const headers = {
    ...SECURITY_HEADERS,
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": policy.filter(Boolean).join("; "),
    ...(owner && { "cross-origin-opener-policy": "same-origin" }),
    ...content.headers,
  };
  return new Response(document.value, { status, headers });
}

export function errorPage(status: number, message: string): Response {
  return page({ title: "That did not work", status, body: html`<p>${message}</p>` });
}

/** Always 303: a 307 would post the form again, access key included. */
export function seeOther(location: string, more?: Record<string, string>): Response {
  const headers = { ...SECURITY_HEADERS, location, ...more };
  return new Response(null, { status: 303, headers });
}

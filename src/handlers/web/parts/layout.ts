import { createHash } from "node:crypto";
import fs from "node:fs";
import { raw } from "h3/node";
import { html, type Markup } from "./html.js";

/** A style or script, sent inside the page and allowed by its hash. */
interface Inline {
  text: Markup;
  source: string;
}

export function inline(...files: URL[]): Inline {
  // Browsers hash it with its line ends normalised.
  const text = files.map((file) => fs.readFileSync(file, "utf8").replaceAll("\r", "")).join("");
  const hash = createHash("sha256").update(text).digest("base64");
  return { text: raw(text), source: `'sha256-${hash}'` };
}

const STYLE = inline(new URL("style.css", import.meta.url));

/** The cover in miniature: coarse past, fine present. */
const MARK =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#4f8a76" aria-hidden="true"><rect y="4" width="11" height="16" rx="2"/><rect x="13" y="4" width="6" height="16" rx="2"/><rect x="21" y="4" width="3" height="16" rx="1.5"/></svg>';

const POLICY = "default-src 'none'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

// Three usual choices would break signing in. Chrome applies form-action to the client's own later
// redirects; no-referrer makes browsers post "Origin: null"; and an opener policy cuts ChatGPT off
// from its pop-up.
const SECURITY_HEADERS = {
  "content-security-policy": `${POLICY}; style-src ${STYLE.source}`,
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "no-store",
};

/** What makes the narrow card a full page of the signed-in owner. */
interface Wide {
  /** Goes in the header, beside the name. */
  nav: Markup;
  style: Inline;
  script: Inline;
}

export interface Page {
  title: string;
  body: Markup;
  wide?: Wide;
  status?: number;
  headers?: Record<string, string>;
}

/** No client signs in through these pages, so they can be stricter. */
function wideHeaders({ style, script }: Wide): Record<string, string> {
  return {
    "content-security-policy": `${POLICY}; style-src ${STYLE.source} ${style.source}; script-src ${script.source}; form-action 'self'`,
    "cross-origin-opener-policy": "same-origin",
  };
}

export function page({ title, body, wide, status = 200, headers }: Page): Response {
  const document = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title} · Apocrypha</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(MARK)}">
<style>${STYLE.text}</style>
${wide && html`<style>${wide.style.text}</style><script type="module">${wide.script.text}</script>`}
</head>
<body class="${wide ? "wide" : "narrow"}">
<header><span class="brand">${raw(MARK)}Apocrypha</span>${wide?.nav}</header>
<main>${body}</main>
</body>
</html>
`;
  return new Response(document.value, {
    status,
    headers: {
      "content-type": "text/html; charset=utf-8",
      ...SECURITY_HEADERS,
      ...(wide && wideHeaders(wide)),
      ...headers,
    },
  });
}

export function errorPage(status: number, message: string): Response {
  const title = "That did not work";
  return page({ title, status, body: html`<h1>${title}</h1><p>${message}</p>` });
}

/** Always 303: a 307 would post the form again, access key included. */
export function seeOther(location: string, headers?: Record<string, string>): Response {
  return new Response(null, {
    status: 303,
    headers: { ...SECURITY_HEADERS, location, ...headers },
  });
}

import { createHash } from "node:crypto";
import fs from "node:fs";
import { raw } from "h3/node";
import { html, type Markup } from "./html.js";

// Browsers hash a style with its line ends normalised.
const STYLE = fs.readFileSync(new URL("style.css", import.meta.url), "utf8").replaceAll("\r", "");

/** The cover in miniature: coarse past, fine present. */
const MARK =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#4f8a76" aria-hidden="true"><rect y="4" width="11" height="16" rx="2"/><rect x="13" y="4" width="6" height="16" rx="2"/><rect x="21" y="4" width="3" height="16" rx="1.5"/></svg>';

// Three usual choices would break signing in. Chrome applies form-action to the client's own later
// redirects; no-referrer makes browsers post "Origin: null"; and an opener policy cuts ChatGPT off
// from its pop-up.
const SECURITY_HEADERS = {
  "content-security-policy": `default-src 'none'; style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'; img-src data:; base-uri 'none'; frame-ancestors 'none'`,
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "no-store",
};

export interface Page {
  title: string;
  body: Markup;
  /** Goes in the header, beside the name. */
  nav?: Markup;
  /** A full column instead of a narrow card. */
  isWide?: boolean;
  status?: number;
  headers?: Record<string, string>;
}

export function page({ title, body, nav, isWide, status = 200, headers }: Page): Response {
  const document = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title} · Apocrypha</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(MARK)}">
<style>${raw(STYLE)}</style>
</head>
<body class="${isWide ? "wide" : "narrow"}">
<header><span class="brand">${raw(MARK)}Apocrypha</span>${nav}</header>
<main>${body}</main>
</body>
</html>
`;
  return new Response(document.value, {
    status,
    headers: { "content-type": "text/html; charset=utf-8", ...SECURITY_HEADERS, ...headers },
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

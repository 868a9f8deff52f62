// The pieces from which screens are put together.
import { html, type Markup, type Part } from "./html.js";

export function section(heading: Part, content: Part): Markup {
  return html`<section><h2>${heading}</h2>${content}</section>`;
}

export function card(content: Part): Markup {
  return html`<div class="card">${content}</div>`;
}

export function fold(summary: Part, content: Part, isOpen = false): Markup {
  return html`<details${isOpen && html` open`}><summary>${summary}</summary>${content}</details>`;
}

/** A card of folds, with a line between them. */
export function folds(content: Part): Markup {
  return html`<div class="card folds">${content}</div>`;
}

/** Buttons or links side by side, wrapping where they must. */
export function row(...content: Part[]): Markup {
  return html`<div class="row">${content}</div>`;
}

export function buttonLink(path: string, words: Part): Markup {
  return html`<a class="button" href="${path}">${words}</a>`;
}

export function moreLink(path: string, words: Part): Markup {
  return html`<a class="more" href="${path}">${words}</a>`;
}

export function hint(words: Part): Markup {
  return html`<p class="hint">${words}</p>`;
}

export function notice(words: Part): Markup {
  return html`<p class="notice">${words}</p>`;
}

/** One tap selects all of it. */
export function copyBox(text: string): Markup {
  return html`<pre class="copy">${text}</pre>`;
}

// The pieces from which screens are put together.
import { html, type Markup, type Part } from "./html.js";

function box(tag: string, style: string): (content: Part) => Markup {
  return (content) => html`<${tag} class="${style}">${content}</${tag}>`;
}

export const card = box("div", "card");
/** A card of folds, with a line between them. */
export const folds = box("div", "card folds");
export const hint = box("p", "hint");
export const notice = box("p", "notice");
/** One tap selects all of it. */
export const copyBox = box("pre", "copy");

export function section(heading: Part, content: Part): Markup {
  return html`<section><h2>${heading}</h2>${content}</section>`;
}

export function fold(summary: Part, content: Part, isOpen = false): Markup {
  return html`<details${isOpen && html` open`}><summary>${summary}</summary>${content}</details>`;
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

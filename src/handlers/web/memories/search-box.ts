import { LIMITS } from "../../../../schema/limits.js";
import { html, type Markup } from "../parts/html.js";

export function searchBox(q: string): Markup {
  return html`<div class="search"><input type="search" name="q" value="${q}" dir="auto" maxlength="${LIMITS.queryCharacters}" aria-label="Search the memories" placeholder="Words, a month, or #12">
<button>Search</button></div>`;
}

/** The memory that a query such as `#12` names. */
export function idIn(q: string): number | undefined {
  return /^#\d+$/.test(q) ? Number(q.slice(1)) : undefined;
}

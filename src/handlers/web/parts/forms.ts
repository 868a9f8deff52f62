// What every form carries, so that none acts twice or on a page that is out of date.
import { randomBytes } from "node:crypto";
import { hashOf } from "../../../runtime/auth/tokens.js";
import { html, type Markup } from "./html.js";
import { seeOther } from "./layout.js";
import type { Outcome, Visit } from "../requests/visit.js";

type Values = Record<string, string | number | undefined>;

export function hidden(values: Values): Markup {
  return html`${Object.entries(values).map(
    ([name, value = ""]) =>
      value !== "" && html`<input type="hidden" name="${name}" value="${value}">`,
  )}`;
}

/** Milliseconds since 1970, on a clock that nobody can set back while the server runs. */
export function steadyNow(): number {
  return Math.floor(performance.timeOrigin + performance.now());
}

/** When the form's page was made. A program's own ticket does not say, and gives NaN. */
export function issuedAt({ fields }: Visit): number {
  return Number(/^(\d+)\./.exec(String(fields.ticket))?.[1]);
}

/**
 * Goes into every form that posts. The ticket lets `Tickets` know the form when it is sent again.
 * `seen` is what the page showed and the form relies on, for `isAsSeen`.
 */
export function guard(seen?: unknown): Markup {
  return hidden({
    ticket: `${steadyNow()}.${randomBytes(12).toString("base64url")}`,
    seen: seen === undefined ? undefined : fingerprint(seen),
  });
}

/** A program that posts without reading the page has seen nothing, and is taken at its word. */
export function isAsSeen({ fields }: Visit, now: unknown): boolean {
  return fields.seen === undefined || fields.seen === fingerprint(now);
}

function fingerprint(value: unknown): string {
  return hashOf(JSON.stringify([value]));
}

/** Ends a form that has acted, or found its work done already. */
export function done(
  { session }: Visit,
  location: string,
  said: Outcome["said"],
  ids?: number[],
): Response {
  session.outcome = { said, ids };
  return seeOther(location);
}

/** Ends a form that did nothing, on the page that shows how things stand. */
export function notDone({ session }: Visit, location: string, said: Outcome["said"]): Response {
  session.outcome = { said, isWarning: true };
  return seeOther(location);
}

import { PAGE_PATHS, signInForm, type Unsent } from "../../../../schema/page.js";
import type { KeyFailure } from "../../../runtime/auth/owner-key.js";
import { html, type Markup } from "../parts/html.js";
import { keyField, keyStatus } from "../parts/key-form.js";
import { page, seeOther } from "../parts/layout.js";
import { guard, hidden } from "../parts/forms.js";
import { type Desk, parse, type Session, type Visit } from "./visit.js";
import { amount } from "../parts/words.js";

/** `next` is where the owner was going, and `unsent` a form or a download that has to wait. */
export function signInPage(next: string, unsent?: Unsent, failure?: KeyFailure): Response {
  const isHome = next === PAGE_PATHS.now;
  const packed = unsent && Buffer.from(JSON.stringify(unsent)).toString("base64url");
  const body = html`<h1>Your memory</h1>
<p class="lead">${unsent ? "You were signed out, so that is not done yet. Sign in to go on with it." : "Sign in to see what your assistants know, and who has access."}</p>
<form method="post" action="${PAGE_PATHS.now}">
${hidden({ next: isHome ? undefined : next, unsent: packed })}
${keyField(failure)}
<div class="actions"><button type="submit" class="primary">Sign in</button></div>
</form>`;
  return page({
    title: "Sign in",
    body,
    ...(failure || isHome ? keyStatus(failure) : { status: 403 }),
  });
}

export async function signIn(
  { ownerKey, services, sessions }: Desk,
  headers: Headers,
  fields: object,
  goOn: (session: Session, unsent: Unsent, next: string) => Promise<Response>,
): Promise<Response> {
  const { next, access_key, unsent } = parse(signInForm, fields);
  const failure = await ownerKey.check(access_key, headers);
  services.log.info({ refused: failure?.kind }, "Sign-in to the owner's page");
  if (failure) return signInPage(next, unsent, failure);
  const session: Session = {};
  const cookie = await sessions.begin(headers, session);
  const response = unsent ? await goOn(session, unsent, next) : seeOther(next);
  response.headers.set("set-cookie", cookie);
  return response;
}

export async function signOutEverywhere({ sessions }: Visit): Promise<Response> {
  return seeOther(PAGE_PATHS.now, { "set-cookie": await sessions.endAll() });
}

export function signIns({ sessions }: Visit): Markup {
  return html`<section><h2>This page</h2>
<form class="card" method="post" action="${PAGE_PATHS.signOutEverywhere}">${guard()}
<p>${amount(sessions.count, "browser is", "browsers are")} signed in.</p>
<p class="row"><button>Sign out everywhere</button>
<span class="hint">For a lost phone. Your assistants stay connected.</span></p></form></section>`;
}

import { PAGE_PATHS, signInForm } from "../../../../schema/page.js";
import type { KeyFailure } from "../../../runtime/auth/owner-key.js";
import type { Sessions } from "../../../runtime/auth/session.js";
import { html } from "../kit/html.js";
import { keyField, keyStatus } from "../kit/key-form.js";
import { page, seeOther } from "../kit/layout.js";
import { hiddenDraft, unsavedPage } from "./note.js";
import { parse, type Session, type Site } from "./visit.js";

/** `fields` may hold where the owner was going, and a note that they were saving. */
export function signInPage(fields: object, failure?: KeyFailure): Response {
  const { next, access_key: _, ...draft } = parse(signInForm, fields);
  const isHome = next === PAGE_PATHS.now;
  const body = html`<h1>Your memory</h1>
<p class="lead">${draft.text ? "You were signed out, so your note is not saved yet. Sign in to get it back." : "Sign in to see what your assistants know, and who has access."}</p>
<form method="post" action="${PAGE_PATHS.now}">
${!isHome && html`<input type="hidden" name="next" value="${next}">`}${hiddenDraft(draft)}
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
  { ownerKey, services }: Site,
  sessions: Sessions<Session>,
  headers: Headers,
  fields: object,
): Promise<Response> {
  const { next, access_key, ...draft } = parse(signInForm, fields);
  const failure = await ownerKey.check(access_key, headers);
  services.log.info({ refused: failure?.kind }, "Sign-in to the owner's page");
  if (failure) return signInPage(fields, failure);
  sessions.end(headers);
  const session: Session = {};
  const response = draft.text ? unsavedPage(session, draft) : seeOther(next);
  response.headers.set("set-cookie", sessions.begin(session));
  return response;
}

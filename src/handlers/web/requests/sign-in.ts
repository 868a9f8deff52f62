import type { InputOf, signInRoutes } from "../../../../schema/screens/routes.js";
import type { KeyFailure } from "../../../runtime/auth/owner-key.js";
import { hidden, notDone } from "../parts/forms.js";
import { html } from "../parts/html.js";
import { keyField, keyStatus } from "../parts/key-form.js";
import { page, type Page, seeOther } from "../parts/layout.js";
import { pathTo } from "../parts/paths.js";
import type { Handler, Handlers } from "./context.js";
import { underPath } from "./private-path.js";

const WELCOME = "Sign in to see what your assistants know, and who has access.";
const WAITING = "You were signed out, so that is not done yet. Sign in, and it will be.";
const NOT_DONE = "You were signed out, so that was not done. You can do it now.";
const ALL_SIGNED_OUT = "Every browser is signed out. Your assistants stay connected.";

interface Circumstance extends Pick<Page, "lead" | "scripts">, Partial<InputOf<"signIn">> {
  failure?: KeyFailure;
}

export function signInPage({ next, waiting, failure, lead, scripts }: Circumstance): Response {
  const isHome = !next || next === pathTo("now");
  lead ??= waiting ? WAITING : WELCOME;
  const body = html`<form method="post" action="${pathTo("signIn")}">
${hidden({ next: !isHome && next, waiting })}
${keyField(failure)}
<div class="row actions"><button type="submit" class="primary">Sign in</button></div>
</form>`;
  const status = failure || isHome ? keyStatus(failure) : { status: 403 };
  return page({ title: "Sign in", heading: "Your memory", lead, body, scripts, ...status });
}

export const signInHandlers: Handlers<typeof signInRoutes> = {
  async signIn({ ownerKey, services, sessions, replies, request }, { access_key, next, waiting }) {
    const failure = ownerKey.check(access_key, request.headers);
    services.log.info({ refused: failure?.kind }, "Sign-in to the owner's page");
    if (failure) return signInPage({ next, waiting, failure });
    const cookie = await sessions.begin(request.headers);
    const otherwise = waiting ? notDone(next, NOT_DONE) : { location: next };
    const response = await replies.redirect((await replies.waiting.take(waiting)?.()) ?? otherwise);
    response.headers.set("set-cookie", cookie);
    return underPath(sessions.pathFor(request.headers), response);
  },
  // Anyone can send a form that waits. Only the redirect that answered it may lead to its being
  // carried out: not a link from elsewhere, nor one that a signed-in page was made to show.
  async signInToGoOn({ sessions, request: { headers } }, { waiting }) {
    const isOurs = headers.get("sec-fetch-site") === "same-origin";
    if (!isOurs || (await sessions.isSignedIn(headers))) return seeOther(pathTo("now"));
    return signInPage({ waiting });
  },
  signOut: async ({ sessions, request }) =>
    seeOther(pathTo("signedOut"), { "set-cookie": await sessions.end(request.headers) }),
  signedOut: (_, { everywhere }) =>
    signInPage({ lead: everywhere ? ALL_SIGNED_OUT : "You are signed out." }),
};

export const signOutEverywhere: Handler<"signOutEverywhere"> = async ({ sessions }) => {
  await sessions.endAll();
  return seeOther(pathTo("signedOut", { everywhere: true }));
};

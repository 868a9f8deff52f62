import type { SignInForm, signInRoutes } from "../../../../schema/screens/routes.js";
import type { KeyFailure } from "../../../runtime/auth/owner-key.js";
import { fold, folds, hint, row, section } from "../parts/boxes.js";
import { form, hidden, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { keyField, keyStatus } from "../parts/key-form.js";
import { page, type Page, seeOther } from "../parts/layout.js";
import { pathTo } from "../parts/paths.js";
import { amount } from "../parts/words.js";
import type { Handlers, PageContext } from "./context.js";
import { underPath } from "./private-path.js";

const WELCOME = "Sign in to see what your assistants know, and who has access.";
const WAITING = "You were signed out, so that is not done yet. Sign in, and it will be.";
const NOT_DONE = "You were signed out, so that was not done. You can do it now.";
const ALL_SIGNED_OUT = "Every browser is signed out. Your assistants stay connected.";

interface Circumstance extends Pick<Page, "scripts"> {
  failure?: KeyFailure;
  lead?: string;
}

export function signInPage(
  { next, waiting }: Omit<SignInForm, "access_key">,
  { failure, lead = waiting ? WAITING : WELCOME, scripts }: Circumstance = {},
): Response {
  const isHome = next === pathTo("now");
  const body = html`<h1>Your memory</h1>
<p class="lead">${lead}</p>
<form method="post" action="${pathTo("signIn")}">
${hidden({ next: !isHome && next, waiting })}
${keyField(failure)}
<div class="actions"><button type="submit" class="primary">Sign in</button></div>
</form>`;
  const status = failure || isHome ? keyStatus(failure) : { status: 403 };
  return page({ title: "Sign in", body, scripts, ...status });
}

async function signIn(context: PageContext, input: SignInForm): Promise<Response> {
  const { ownerKey, services, sessions, replies } = context;
  const { headers } = context.request;
  const failure = await ownerKey.check(input.access_key, headers);
  services.log.info({ refused: failure?.kind }, "Sign-in to the owner's page");
  if (failure) return signInPage(input, { failure });
  const cookie = await sessions.begin(headers);
  const otherwise = input.waiting ? notDone(input.next, NOT_DONE) : seeOther(input.next);
  const response = await replies.redirect(
    (await replies.waiting.take(input.waiting)?.()) ?? otherwise,
  );
  response.headers.set("set-cookie", cookie);
  return underPath(sessions.pathFor(headers), response);
}

export const signInHandlers: Handlers<typeof signInRoutes> = {
  signIn,
  // Anyone can send a form that waits. Only the redirect that answered it may lead to its being
  // carried out: not a link from elsewhere, nor one that a signed-in page was made to show.
  async signInToGoOn({ sessions, request: { headers } }, { waiting }) {
    const isOurs = headers.get("sec-fetch-site") === "same-origin";
    if (!isOurs || (await sessions.isSignedIn(headers))) return seeOther(pathTo("now"));
    return signInPage({ next: pathTo("now"), waiting });
  },
  signOut: async ({ sessions, request }) =>
    seeOther(pathTo("signedOut"), { "set-cookie": await sessions.end(request.headers) }),
  signedOut: (_, { everywhere }) =>
    signInPage(
      { next: pathTo("now") },
      { lead: everywhere ? ALL_SIGNED_OUT : "You are signed out." },
    ),
};

export async function signOutEverywhere({ sessions }: PageContext): Promise<Response> {
  await sessions.endAll();
  return seeOther(pathTo("signedOut", { everywhere: true }));
}

/** The part of Access that is about this page itself. */
export function signIns({ sessions }: PageContext): Markup {
  const meaning = hint("For a lost phone. Your assistants stay connected.");
  const button = row(html`<button class="danger">Sign out everywhere</button>`, meaning);
  const signedIn = `${amount(sessions.count, "browser is", "browsers are")} signed in`;
  return section("This page", folds(fold(signedIn, form("signOutEverywhere", {}, button))));
}

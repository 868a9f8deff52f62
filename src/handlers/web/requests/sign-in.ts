import type { InputOf, SignInForm } from "../../../../schema/screens/routes.js";
import type { KeyFailure } from "../../../runtime/auth/owner-key.js";
import { fold, hint, row, section } from "../parts/boxes.js";
import { form, hidden } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { keyField, keyStatus } from "../parts/key-form.js";
import { page, type Page, seeOther } from "../parts/layout.js";
import { pathTo } from "../parts/paths.js";
import { amount } from "../parts/words.js";
import type { PageContext } from "./context.js";
import { underPath } from "./private-path.js";

const WELCOME = "Sign in to see what your assistants know, and who has access.";
const WAITING = "You were signed out, so that is not done yet. Sign in, and it will be.";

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

/** `goOn` answers a sign-in that succeeded. */
export async function signIn(
  { ownerKey, services, sessions, request }: PageContext,
  input: SignInForm,
  goOn: () => Promise<Response>,
): Promise<Response> {
  const failure = await ownerKey.check(input.access_key, request.headers);
  services.log.info({ refused: failure?.kind }, "Sign-in to the owner's page");
  if (failure) return signInPage(input, { failure });
  const cookie = await sessions.begin(request.headers);
  const response = await goOn();
  response.headers.set("set-cookie", cookie);
  return underPath(sessions.pathFor(request.headers), response);
}

/** A link from elsewhere must not make a sign-in carry out a form that a stranger sent. */
export function signInToGoOn(
  { request }: PageContext,
  { waiting }: InputOf<"signInToGoOn">,
): Response {
  const isOurs = request.headers.get("sec-fetch-site") === "same-origin";
  return signInPage({ next: pathTo("now"), waiting: isOurs ? waiting : undefined });
}

export async function signOut({ sessions, request }: PageContext): Promise<Response> {
  return seeOther(pathTo("signedOut"), { "set-cookie": await sessions.end(request.headers) });
}

export async function signOutEverywhere({ sessions }: PageContext): Promise<Response> {
  await sessions.endAll();
  return seeOther(pathTo("signedOut", { everywhere: true }));
}

export function signedOut(_: PageContext, { everywhere }: InputOf<"signedOut">): Response {
  const lead = everywhere
    ? "Every browser is signed out. Your assistants stay connected."
    : "You are signed out.";
  return signInPage({ next: pathTo("now") }, { lead });
}

/** The part of Access that is about this page itself. */
export function signIns({ sessions }: PageContext): Markup {
  const meaning = hint("For a lost phone. Your assistants stay connected.");
  const button = row(html`<button class="danger">Sign out everywhere</button>`, meaning);
  const signedIn = `${amount(sessions.count, "browser is", "browsers are")} signed in`;
  return section(
    "This page",
    html`<div class="card folds">${fold(signedIn, form("signOutEverywhere", {}, button))}</div>`,
  );
}

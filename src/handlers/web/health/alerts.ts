import type { Verdict } from "../../../runtime/store/damage/verify.js";
import { lookAt } from "../../health/checks.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import type { PageContext } from "../requests/context.js";

/** Verifying this many memories for the first time takes some tens of milliseconds. */
const QUICK_TO_VERIFY = 5_000;

/** A tab does not wait for a large store: it takes the last verdict, and has it renewed. */
async function recentVerdict({ services, verifier }: PageContext): Promise<Verdict | undefined> {
  const { count, fault } = await services.store.viewAsFound();
  return count <= QUICK_TO_VERIFY || fault ? verifier.verify() : verifier.lastVerdict();
}

/** For every tab but Health: a line that names whatever needs the owner. */
export async function alerts(context: PageContext): Promise<Markup | false> {
  const results = await lookAt({ ...context.services, verdict: () => recentVerdict(context) });
  const wrong = results.filter(({ remedy }) => remedy);
  const mood = wrong.some(({ state }) => state === "problem") ? "bad" : "waiting";
  const messages = wrong.map(({ message }) => message).join(" ");
  return (
    wrong.length > 0 && html`<a class="alert ${mood}" href="${pathTo("health")}">${messages}</a>`
  );
}

import type { Store } from "../../runtime/store/store.js";
import { checkMirror } from "../../runtime/mirror/check.js";
import { mirrorSetUp, mirrorStatus, whyOff } from "../../runtime/mirror/status.js";
import { countedMemories } from "../words.js";
import { type Outcome, ok, problem, skipped } from "./result.js";
import type { Examined } from "./settings.js";

/** `store` is given only if it was found sound. */
export async function examineMirror(
  { config, isBad }: Examined,
  store: Store | undefined,
): Promise<Outcome> {
  const setUp = mirrorSetUp(config);
  if (setUp.missing.length > 0) return problem("Only part of it is set up.", whyOff(setUp));
  if (!setUp.configured) return skipped("No Google Doc is set up.");
  if (isBad("GOOGLE_DOCS_URL") || isBad("GOOGLE_TOKEN_URL"))
    return skipped("It needs usable URLs.");
  if (!store) return skipped("It needs a sound store to compare with.");
  const obstacle = await checkMirror(config, store);
  const { lag, problem: lastFailure } = mirrorStatus(config, (await store.view()).count);
  // A Doc that can be read may still refuse writes, which only the last sync can tell.
  const found = obstacle ?? lastFailure;
  if (found) return problem(found.message, found.remedy);
  return ok(
    `Google gives access to the Doc, which is ${countedMemories(lag ?? 0)} behind the log.`,
  );
}

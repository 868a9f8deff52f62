import { setTimeout as sleep } from "node:timers/promises";
import { MODEL_TIMING } from "../../../schema/model.js";
import type { View } from "../../runtime/store/view.js";
import { hasModel } from "../../runtime/model/set-up.js";
import type { Services } from "../../runtime/services.js";
import { isModelInCharge } from "./who-compresses.js";
import { Summariser } from "./summariser.js";

/** Gives false if the work has failed, so that there is no point in waiting. */
async function workUntil(summariser: Summariser, signal: AbortSignal): Promise<boolean> {
  try {
    while (!signal.aborted && (await summariser.step({ signal })) === "worked");
    return true;
  } catch {
    return false;
  }
}

/** Like `store.read`, but gives the model a little time first, for as long as `isPending` holds. */
export async function readAfterModel<Result>(
  services: Services,
  isPending: (view: View) => boolean,
  look: (view: View) => Result,
): Promise<Result> {
  const { config, store, summariser: background } = services;
  if (!hasModel(config)) return store.read(look);
  const deadline = AbortSignal.timeout(MODEL_TIMING.wakeWait);
  // A command cannot count on a server, so it does the work whenever none has the turn.
  const own = background ? undefined : new Summariser(services);
  for (;;) {
    background?.nudge();
    const mayWait = (!own || (await workUntil(own, deadline))) && !deadline.aborted;
    // One view decides and is read, so that no note can land in between.
    const seen = await store.read((view) => {
      if (isPending(view) && isModelInCharge(services, view)) {
        if (mayWait) return null;
        background?.waitedInVain();
      }
      return { it: look(view) };
    });
    if (seen) return seen.it;
    await sleep(MODEL_TIMING.watch);
  }
}

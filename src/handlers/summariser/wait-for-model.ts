import { setTimeout as sleep } from "node:timers/promises";
import { MODEL_TIMING } from "../../../schema/model.js";
import type { View } from "../../runtime/store/view.js";
import { hasModel } from "../../runtime/model/set-up.js";
import type { Services } from "../../runtime/services.js";
import { isModelInCharge } from "./who-compresses.js";
import { Summariser } from "./summariser.js";

/** Gives a function that moves the work on, and says whether more can be hoped for. */
function workPusher(services: Services, deadline: AbortSignal): () => Promise<boolean> {
  const { summariser: background } = services;
  if (background) {
    return async () => {
      background.nudge();
      return true;
    };
  }
  // A command cannot count on a server, so it does the work whenever none has the turn.
  const summariser = new Summariser(services);
  return async () => {
    try {
      while (!deadline.aborted && (await summariser.step({ signal: deadline })) === "worked");
      return true;
    } catch {
      return false;
    }
  };
}

/** Like `store.read`, but gives the model a little time first, for as long as `isPending` holds. */
export async function readAfterModel<Result>(
  services: Services,
  isPending: (view: View) => boolean,
  look: (view: View) => Result,
): Promise<Result> {
  const { config, store } = services;
  if (!hasModel(config)) return store.read(look);
  const deadline = AbortSignal.timeout(MODEL_TIMING.wakeWait);
  const moveOn = workPusher(services, deadline);
  for (;;) {
    const mayWait = (await moveOn()) && !deadline.aborted;
    // One view decides and is read, so that no note can land in between.
    const seen = await store.read((view) => {
      if (isPending(view) && isModelInCharge(services, view)) {
        if (mayWait) return null;
        services.summariser?.waitedInVain();
      }
      return { it: look(view) };
    });
    if (seen) return seen.it;
    await sleep(MODEL_TIMING.watch);
  }
}

// Whose job the pending compressions are: the owner's model's, or the assistants'.
import { setTimeout as sleep } from "node:timers/promises";
import { MODEL_TIMING } from "../../../schema/model.js";
import { setUpOf } from "../../runtime/jobs/status.js";
import { MODEL_SETTINGS } from "../../runtime/model/state.js";
import type { Services } from "../../runtime/services.js";
import type { View } from "../../runtime/store/view.js";
import { modelStatus } from "./status.js";
import { Summariser } from "./summariser.js";

/**
 * Whether all that is pending can be left to the model. Blocks are settled in order, so one that
 * was handed over reaches an assistant only if those before it do too.
 */
export function isModelInCharge({ config, summariser }: Services, view: View): boolean {
  const { configured, problem } = modelStatus(config, view);
  return configured && !problem && !view.fault && !summariser?.isStalled;
}

/** Like `store.read`, but gives the model a little time first, for as long as `isPending` holds. */
export async function readAfterModel(
  services: Services,
  isPending: (view: View) => boolean,
  look: (view: View) => string,
): Promise<string> {
  const { config, store, summariser: background } = services;
  if (!setUpOf(config, MODEL_SETTINGS).configured) return store.read(look);
  const deadline = AbortSignal.timeout(MODEL_TIMING.wakeWait);
  // A command cannot count on a server, so it does the work whenever none has the turn.
  const own = background ? undefined : new Summariser(services);
  for (;;) {
    background?.nudge();
    const outcome = await own?.run(deadline).catch(() => "failed");
    const mayWait = outcome !== "failed" && !deadline.aborted;
    // One view decides and is read, so that no note can land in between.
    const reply = await store.read((view) => {
      if (isPending(view) && isModelInCharge(services, view)) {
        if (mayWait) return undefined;
        background?.waitedInVain();
      }
      return look(view);
    });
    if (reply !== undefined) return reply;
    await sleep(MODEL_TIMING.watch);
  }
}

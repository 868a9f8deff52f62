import { setTimeout as sleep } from "node:timers/promises";
import { MODEL_LIMITS, MODEL_TIMING } from "../../../schema/model.js";
import { isCapped, readState } from "../../runtime/model/state.js";
import type { Services } from "../../runtime/services.js";
import { Summariser } from "./summariser.js";

/** How long until an API that is only busy may be asked again, if that is soon. */
function shortWait({ config, today }: Services): number | undefined {
  const state = readState(config, today());
  const { failure } = state;
  if (failure?.kind !== "rateLimited" && failure?.kind !== "serverError") return undefined;
  const wait = Math.max(0, Date.parse(failure.retryAt) - Date.now());
  return wait <= MODEL_TIMING.commandWait && !isCapped(config, state) ? wait : undefined;
}

/** Works until nothing is pending or the model cannot go on. Gives how many summaries it saved. */
export async function compressAll(
  services: Services,
  afterStep: () => Promise<void>,
): Promise<number> {
  const summariser = new Summariser(services);
  for (let retries = 0; ; await afterStep()) {
    const step = await summariser.step({ insist: true });
    if (step === "finished") break;
    if (step === "worked") retries = 0;
    else if (step === "busy") await sleep(MODEL_TIMING.watch);
    else {
      const wait = shortWait(services);
      if (wait === undefined || ++retries > MODEL_LIMITS.commandRetries) break;
      await sleep(wait);
    }
  }
  return summariser.saved;
}

import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import type { Store } from "../../runtime/store/store.js";
import { complete } from "../../runtime/model/client.js";
import { isAhead } from "../../runtime/model/state.js";
import { PROBE } from "../summariser/prompt.js";
import { describeFailure, describeModel, modelStatus } from "../summariser/status.js";
import { type Outcome, ok, problem, skipped } from "./result.js";
import type { Examined } from "./settings.js";

const MAY_BE_LOADING =
  "A local model may still be loading, so try again, or run `apocrypha compress`, which waits longer. Otherwise check SUMMARY_MODEL_URL.";

/** Sends one request that holds no memory. `store` is given only if it was found sound. */
export async function examineModel(
  { config, isBad }: Examined,
  store: Store | undefined,
): Promise<Outcome> {
  if (isBad("SUMMARY_MODEL_URL") || isBad("SUMMARY_MODEL_KEY")) {
    return skipped("It needs a usable address and key.");
  }
  const status = modelStatus(config, await store?.view());
  const known = status.problem;
  // A failed request may be over by now. No request could clear any other problem.
  const mayBeOver = known?.retryAt && !isAhead(known.notBefore);
  if (known && !mayBeOver) return problem(known.message, known.remedy);
  if (!status.configured) return skipped("No model is set up, so assistants do the compressions.");
  const { replyMilliseconds } = DOCTOR_LIMITS;
  const signal = AbortSignal.timeout(replyMilliseconds);
  const reply = await complete(config, PROBE, signal).catch(() => undefined);
  if (!reply) {
    const slow = `The model gave no answer in ${replyMilliseconds / 1_000} s`;
    if (status.lastAnswer && !known) return ok(`${slow}, but it did answer its last compression.`);
    return problem(`${slow}.`, known?.remedy ?? MAY_BE_LOADING);
  }
  if ("failure" in reply) {
    const { message, remedy } = describeFailure(config, reply.failure);
    return problem(message, remedy);
  }
  const earlier = known ? ` Its last compression failed: ${known.message}` : "";
  return ok(`The model answers: ${describeModel({ ...status, problem: null })}.${earlier}`);
}

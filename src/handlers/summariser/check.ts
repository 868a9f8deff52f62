import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import type { Config } from "../../runtime/config.js";
import type { JobProblem } from "../../runtime/jobs/problem.js";
import { isAhead } from "../../runtime/jobs/timing.js";
import { complete } from "../../runtime/model/client.js";
import type { View } from "../../runtime/store/view.js";
import { describeFailure, modelStatus } from "./status.js";

const MAY_BE_LOADING =
  "A local model may still be loading, so try again, or run `apocrypha compress`, which waits longer. Otherwise check SUMMARY_MODEL_URL.";

/** Asks a configured model for one word, with no memory in the request, and tells what is wrong. */
export async function checkModel(config: Config, view?: View): Promise<JobProblem | null> {
  const { problem } = modelStatus(config, view);
  // A failed request may be over by now. No request could clear any other problem.
  if (problem && !problem.retryAt) return problem;
  // Even with nothing pending, the daily cap and a wait that the API asked for are kept.
  const { problem: last, lastAnswer } = modelStatus(config);
  if (last?.kind === "dailyCap" || isAhead(last?.notBefore)) return problem;
  const wait = DOCTOR_LIMITS.replyMilliseconds;
  const probe = "Answer with one word: ready";
  const reply = await complete(config, probe, AbortSignal.timeout(wait)).catch(() => undefined);
  if (reply) return "failure" in reply ? describeFailure(config, reply.failure) : null;
  if (lastAnswer && !last) return null;
  const message = `The model gave no answer in ${wait / 1_000} s.`;
  return last ?? { kind: "timeout", message, remedy: MAY_BE_LOADING, command: "compress" };
}

// How the owner's model is doing, in the words that status, doctor, Health and the log share.
import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import { FAILURES, type Failure, type ModelState } from "../../../schema/model.js";
import { formatBlock } from "../../../schema/values.js";
import { type Config, calendar } from "../../runtime/config.js";
import { type JobProblem, type JobStatus, problemOf, setUpOf } from "../../runtime/jobs/status.js";
import { isAhead } from "../../runtime/jobs/timing.js";
import { complete, endpointOf } from "../../runtime/model/client.js";
import { isCapped, MODEL_SETTINGS, readState } from "../../runtime/model/state.js";
import type { View } from "../../runtime/store/view.js";

/** While it has a problem, assistants do the compressions. */
export interface ModelStatus extends JobStatus {
  name: string | null;
  /** Where memories are sent. Only the origin, since a path or a query can hold a key. */
  address: string | null;
  requestsToday: number;
  dailyRequests: number;
  lastAnswer: string | null;
}

/** By what was wrong with the last answer to a block that was left to the assistants. */
const IF_FREQUENT: Record<string, string | undefined> = {
  filtered: "choose a model or provider with no filter against personal details",
  promptCut:
    "give it a larger context, since its server cut the prompt: for Ollama, OLLAMA_CONTEXT_LENGTH=8192",
};

const MAY_BE_LOADING =
  "A local model may still be loading, so try again, or run `apocrypha compress`, which waits longer. Otherwise check SUMMARY_MODEL_URL.";

/** The blocks that the model gave up on, and that still wait with the same sources. */
export function stillHandedOver(view: View, state: ModelState): ModelState["handedOver"] {
  if (view.fault) return [];
  return state.handedOver.filter(
    ({ block, madeFrom }) => !view.hasSummary(block) && view.sourcesOf(block) === madeFrom,
  );
}

export function describeFailure(config: Config, { kind, code }: Failure): JobProblem {
  const [happened, remedy] = FAILURES[kind];
  const server = `The model's server at ${endpointOf(config).origin}`;
  return { kind, message: `${server} ${happened}${code ? ` (${code})` : ""}.`, remedy };
}

/** The next request would fail in the same way, so the owner is told even while none is due. */
const NEED_THE_OWNER = ["wrongAddress", "redirected", "wrongKey", "wrongModel", "noCredit"];

function whyHeld(config: Config, state: ModelState, view?: View): JobProblem | null {
  const { failure } = state;
  const isIdle = view && !view.fault && !view.firstPending();
  if (failure && (!isIdle || NEED_THE_OWNER.includes(failure.kind))) {
    const { since, retryAt, notBefore } = failure;
    return { ...describeFailure(config, failure), since, retryAt, notBefore };
  }
  if (isIdle) return null;
  if (isCapped(config, state)) {
    return {
      kind: "dailyCap",
      message: `The model has had its daily limit of requests, ${config.SUMMARY_MODEL_DAILY_REQUESTS}.`,
      remedy: "It goes on tomorrow. To go on today, raise SUMMARY_MODEL_DAILY_REQUESTS.",
    };
  }
  const [left] = view ? stillHandedOver(view, state) : [];
  if (!left) return null;
  const cure = IF_FREQUENT[left.cause ?? ""] ?? "choose a stronger model";
  return {
    kind: "handedOver",
    message: `The model could not summarise block ${formatBlock(left.block)}.`,
    remedy: `The next assistant that wakes does it, and the model then goes on. If this is frequent, ${cure}.`,
  };
}

/** From the data folder alone. Without a view, work is taken to be pending. */
export function modelStatus(config: Config, view?: View): ModelStatus {
  const setUp = setUpOf(config, MODEL_SETTINGS);
  const status: ModelStatus = {
    ...setUp,
    name: config.SUMMARY_MODEL ?? null,
    address: setUp.configured ? endpointOf(config).origin : null,
    requestsToday: 0,
    dailyRequests: config.SUMMARY_MODEL_DAILY_REQUESTS,
    lastAnswer: null,
  };
  if (!setUp.configured) return status;
  try {
    const state = readState(config, view?.today ?? calendar(config.APOCRYPHA_TIME_ZONE)());
    const { requests: requestsToday, lastAnswer = null } = state;
    return { ...status, requestsToday, lastAnswer, problem: whyHeld(config, state, view) };
  } catch (error) {
    return { ...status, problem: { ...problemOf(error), kind: "state" } };
  }
}

/** Asks a configured model for one word, with no memory in the request, and tells what is wrong. */
export async function askModel(config: Config, view?: View): Promise<JobProblem | null> {
  const { problem } = modelStatus(config, view);
  // A failed request may be over by now. No request could clear any other problem.
  if (problem && !problem.retryAt) return problem;
  // Even with nothing pending, the daily cap and a wait that the API asked for are kept.
  const { problem: last, lastAnswer } = modelStatus(config);
  if (last?.kind === "dailyCap" || isAhead(last?.notBefore)) return problem;
  const wait = DOCTOR_LIMITS.replyMilliseconds;
  const probe = "Answer with one word: ready";
  const reply = await complete(config, probe, AbortSignal.timeout(wait)).catch(() => undefined);
  if (reply) return reply.failure ? describeFailure(config, reply.failure) : null;
  if (lastAnswer && !last) return null;
  const message = `The model gave no answer in ${wait / 1_000} s.`;
  return last ?? { kind: "timeout", message, remedy: MAY_BE_LOADING, command: "compress" };
}

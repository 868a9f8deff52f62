// How the owner's model is doing, in the words that status, doctor, Health and the log share.
import { type Failure, MODEL_TIMING, type ModelState } from "../../../schema/model.js";
import { formatBlock } from "../../../schema/values.js";
import { type Config, calendar } from "../../runtime/config.js";
import type { View } from "../../runtime/store/view.js";
import { type JobProblem, problemOf } from "../../runtime/jobs/problem.js";
import { type JobStatus, setUpOf } from "../../runtime/jobs/set-up.js";
import { endpointOf, MODEL_SETTINGS } from "../../runtime/model/set-up.js";
import { isCapped, readState } from "../../runtime/model/state.js";
import { stillHandedOver } from "./who-compresses.js";

/** While it has a problem, assistants do the compressions. */
export interface ModelStatus extends JobStatus {
  name: string | null;
  /** Where memories are sent. Only the origin, since a path or a query can hold a key. */
  address: string | null;
  requestsToday: number;
  dailyRequests: number;
  lastAnswer: string | null;
}

const FAILURES: Record<Failure["kind"], [happened: string, remedy: string]> = {
  unreachable: [
    "cannot be reached",
    "Start the model's server, or correct the host and port in SUMMARY_MODEL_URL. If it lies behind a proxy, see docs/model.md.",
  ],
  timeout: [
    `gave no answer in ${MODEL_TIMING.request / 1_000} s`,
    "Check the load on its machine, or choose a smaller model, or one that does not think first.",
  ],
  wrongAddress: [
    "has no chat API at that address",
    "Set SUMMARY_MODEL_URL to the API's base, which mostly ends in /v1 and holds no password.",
  ],
  redirected: [
    "points to another address, which is not followed",
    "Set SUMMARY_MODEL_URL to the final address; often that is https in place of http.",
  ],
  wrongKey: [
    "refuses the key, or needs one",
    "Set SUMMARY_MODEL_KEY to a valid key that may use this model.",
  ],
  wrongModel: [
    "does not know the model's name",
    "Set SUMMARY_MODEL to a name that it lists. With Ollama, pull the model first.",
  ],
  noCredit: [
    "says that the account has no credit left",
    "Add credit, or raise the spending limit, on the provider's billing page.",
  ],
  rateLimited: [
    "limits how often it is asked",
    "Wait: it is asked again by itself. If this lasts, raise the account's rate limit.",
  ],
  serverError: [
    "is failing",
    "Wait: it is asked again by itself. If this lasts, look at its log or status page.",
  ],
  rejected: [
    "rejects the request",
    "Choose a chat model with a context of 8,192 tokens or more, and no filter against personal details.",
  ],
  badReply: [
    "sent something other than a chat completion, or far too much",
    "Check that SUMMARY_MODEL_URL names an OpenAI-compatible API, and not a web page.",
  ],
};

/** By what was wrong with the last answer to a block that was left to the assistants. */
const IF_FREQUENT: Record<string, string | undefined> = {
  filtered: "choose a model or provider with no filter against personal details",
  promptCut:
    "give it a larger context, since its server cut the prompt: for Ollama, OLLAMA_CONTEXT_LENGTH=8192",
};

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
    const state = readState(config, calendar(config.APOCRYPHA_TIME_ZONE)());
    const { requests: requestsToday, lastAnswer = null } = state;
    return { ...status, requestsToday, lastAnswer, problem: whyHeld(config, state, view) };
  } catch (error) {
    return { ...status, problem: { ...problemOf(error), kind: "state" } };
  }
}

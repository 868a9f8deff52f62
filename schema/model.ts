// The owner's own model: what it is sent, what it may answer, and what is remembered of it.
import { z } from "zod";
import { retry } from "./jobs.js";
import { MEBIBYTE } from "./limits.js";

export const MODEL_LIMITS = {
  /** Answers to one block before it goes to the assistants. */
  answersPerBlock: 3,
  /** Room for a long thinking block. */
  replyBytes: MEBIBYTE,
  /** `compress` sits out this many failures in a row of an API that is only busy. */
  commandRetries: 3,
};

/** In milliseconds. */
export const MODEL_TIMING = {
  /** A local model may have to load, and then to think. Node's fetch gives up at 300 s. */
  request: 280_000,
  wakeWait: 10_000,
  /** How often someone who waits for the work looks at it. */
  watch: 20,
  /** How often a server looks for work that no note of its own announced. */
  poll: 1_000,
  firstRetry: 1_000,
  longestRetry: 600_000,
  /** `compress` gives up rather than wait longer for a retry. */
  commandWait: 60_000,
};

/** The one summary that need not be made of its sources' words. */
export const NOTHING_TO_KEEP = "Nothing of lasting effect.";

/** Some APIs send a list of parts, with the thinking in a part of its own. */
const parts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((all) => all.map(({ type, text }) => (type === "text" ? text : "")).join(""));

export const chatReply = z.object({
  choices: z
    .array(
      z.object({
        message: z
          .object({ content: z.union([z.string(), parts]).nullish(), refusal: z.unknown() })
          .nullish(),
        finish_reason: z.string().nullish(),
        error: z.unknown(),
      }),
    )
    .nonempty(),
  usage: z.object({ prompt_tokens: z.number() }).optional().catch(undefined),
  error: z.unknown(),
});
export type ChatReply = z.infer<typeof chatReply>;

/** The values of `finish_reason` that say that the model ended its answer itself. */
export const FINISHED = ["stop", "stop_sequence", "end_turn", "eos", "eos_token"];

const errorDetail = z
  .object({ code: z.unknown(), message: z.unknown(), type: z.unknown() })
  .transform((fields) => Object.values(fields).join(" "));
const errorBody = z.union([
  z.object({ error: z.union([z.string(), errorDetail]) }).transform(({ error }) => error),
  errorDetail,
]);

/** An error's words, which only tell its kind: they can quote the key or a memory. */
export const errorReply = z.union([errorBody, z.array(errorBody).transform(String)]);

/** How a request can fail: what the model's server did, then what to do. */
export const FAILURES = {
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
} as const;

const failure = z.object({
  kind: z.string().refine((kind): kind is keyof typeof FAILURES => Object.hasOwn(FAILURES, kind)),
  /** An HTTP status, or a system error's code. */
  code: z.string().optional(),
  /** From `Retry-After`. Not even a command asks before it. */
  notBefore: z.string().datetime().optional(),
});
export type Failure = z.infer<typeof failure>;

const count = z.number().int().min(0);

/** MODEL.json. It holds no key and no memory text. */
export const storedModel = z.object({
  day: z.string(),
  /** Sent on that day, whatever the settings were. */
  requests: count,
  /** A short hash of the settings to which the rest applies. */
  settings: z.string(),
  lastAnswer: z.string().datetime().optional(),
  failure: failure.merge(retry).optional(),
  /** Blocks left to the assistants, for as long as their sources stay the same. */
  handedOver: z.array(
    z.object({
      block: z.object({ start: count, size: count.min(2) }),
      madeFrom: z.string(),
      /** What was wrong with the last answer. Version 1 lacks it. */
      cause: z.string().optional(),
    }),
  ),
});
export type ModelState = z.infer<typeof storedModel>;

// Tells what a reply means. APIs agree on few statuses, so the words of an error count too.
import { LONGEST_WAIT } from "../../../schema/jobs.js";
import { type ChatReply, errorReply, type Failure, FINISHED } from "../../../schema/model.js";

export type ReplyFlaw = { kind: "filtered" | "unfinished" | "promptCut" };

const NO_CREDIT = /insufficient.(quota|credit|balance|funds)|credit balance|billing_/i;
const BAD_KEY = /api.?key/i;
const NO_MODEL =
  /model_not_found|(invalid|unknown|no such).model|not a valid model|model\b.{0,200}(not.found|not exist)/i;
const FILTERED = /content.?(filter|policy)|moderation|flagged/i;
const NO_ENDPOINT = /unexpected endpoint/i;
const FILTER_REASON = /filter|safety|prohibited|blocklist|refusal|recitation/;
/** A full stop after a digit may stand inside a number. */
const ENDS_A_SENTENCE = /\D[.!。]["”'`*\s]*$/;
/** No server's context is so small that it would cut a shorter prompt. */
const SAFE_PROMPT_BYTES = 1_024;
const MOST_CHARACTERS_IN_A_TOKEN = 6;

function kindOf(status: number, words: string): Failure["kind"] {
  if (status >= 300 && status < 400) return "redirected";
  if (status === 402 || NO_CREDIT.test(words)) return "noCredit";
  if (status === 429) return "rateLimited";
  if (status === 401) return "wrongKey";
  if (NO_MODEL.test(words) || (status === 404 && /\bmodels?\b/i.test(words))) return "wrongModel";
  if (FILTERED.test(words)) return "rejected";
  if (status === 403 || (status === 400 && BAD_KEY.test(words))) return "wrongKey";
  if (status === 404 || status === 405 || NO_ENDPOINT.test(words)) return "wrongAddress";
  if (status === 408 || status >= 500) return "serverError";
  return status < 300 ? "badReply" : "rejected";
}

/** The header holds seconds or a date. */
function notBefore(header: string | null): string | undefined {
  if (!header) return undefined;
  const now = Date.now();
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1_000 : Date.parse(header) - now;
  if (!(wait > 0)) return undefined;
  return new Date(now + Math.min(wait, LONGEST_WAIT)).toISOString();
}

/** An error inside a 200 gives its status among its words, or is the server's own. */
function statusMeant(status: number, words: string): number {
  if (status !== 200 || !words) return status;
  return Number(/\b[45]\d\d\b/.exec(words)?.[0] ?? 500);
}

export function failureOf({ status, headers }: Response, body: unknown): Failure {
  const words = errorReply.safeParse(body).data?.trim() ?? "";
  return {
    kind: kindOf(statusMeant(status, words), words),
    code: `HTTP ${status}`,
    notBefore: notBefore(headers.get("retry-after")),
  };
}

/**
 * Ollama cuts a long prompt to its context or to half of it, and only the count of tokens shows it:
 * that is then too small for the prompt, or next to a power of two (2,050 for a context of 4,096).
 */
function wasCut(prompt: string, tokens: number | undefined): boolean {
  if (!tokens || Buffer.byteLength(prompt) <= SAFE_PROMPT_BYTES) return false;
  const isAtLimit = [512, 1_024, 2_048, 4_096].some((limit) => Math.abs(tokens - limit) <= 3);
  return isAtLimit || tokens < prompt.length / MOST_CHARACTERS_IN_A_TOKEN;
}

/** Why an answer is not whole, or was not made from the whole prompt. */
export function replyFlaw({ choices, usage }: ChatReply, prompt: string): ReplyFlaw | undefined {
  const { message, finish_reason } = choices[0];
  const reason = finish_reason?.toLowerCase() ?? "";
  if (message?.refusal || FILTER_REASON.test(reason)) return { kind: "filtered" };
  if (wasCut(prompt, usage?.prompt_tokens)) return { kind: "promptCut" };
  const isWhole = reason ? FINISHED.includes(reason) : ENDS_A_SENTENCE.test(message?.content ?? "");
  return isWhole ? undefined : { kind: "unfinished" };
}

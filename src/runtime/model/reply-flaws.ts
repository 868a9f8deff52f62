// Tells from what the API says about an answer whether it is whole, and made from the whole prompt.
import { type ChatReply, FINISHED } from "../../../schema/model.js";

export type ReplyFlaw = { kind: "filtered" | "unfinished" | "promptCut" };

const FILTER_REASON = /filter|safety|prohibited|blocklist|refusal|recitation/;
/** A full stop after a digit may stand inside a number. */
const ENDS_A_SENTENCE = /\D[.!。]["”'`*\s]*$/;
/** No server's context is so small that it would cut a shorter prompt. */
const SAFE_PROMPT_BYTES = 1_024;
const MOST_CHARACTERS_IN_A_TOKEN = 6;

/**
 * Ollama cuts a long prompt to its context or to half of it, and only the count of tokens shows it:
 * that is then too small for the prompt, or next to a power of two (2,050 for a context of 4,096).
 */
function wasCut(prompt: string, tokens: number | undefined): boolean {
  if (!tokens || Buffer.byteLength(prompt) <= SAFE_PROMPT_BYTES) return false;
  const isAtLimit = [512, 1_024, 2_048, 4_096].some((limit) => Math.abs(tokens - limit) <= 3);
  return isAtLimit || tokens < prompt.length / MOST_CHARACTERS_IN_A_TOKEN;
}

export function replyFlaw({ choices, usage }: ChatReply, prompt: string): ReplyFlaw | undefined {
  const { message, finish_reason } = choices[0];
  const reason = finish_reason?.toLowerCase() ?? "";
  if (message?.refusal || FILTER_REASON.test(reason)) return { kind: "filtered" };
  if (wasCut(prompt, usage?.prompt_tokens)) return { kind: "promptCut" };
  const isWhole = reason ? FINISHED.includes(reason) : ENDS_A_SENTENCE.test(message?.content ?? "");
  return isWhole ? undefined : { kind: "unfinished" };
}

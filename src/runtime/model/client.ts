import { chatReply, type Failure, MODEL_LIMITS, MODEL_TIMING } from "../../../schema/model.js";
import type { Config } from "../config.js";
import { errorCode } from "../errors.js";
import { withDeadline } from "../jobs/timing.js";
import { failureOf, type ReplyFlaw, replyFlaw } from "./replies.js";

type Completion = { text: string; flaw?: ReplyFlaw; failure?: never } | { failure: Failure };

const COMPLETIONS_PATH = "/chat/completions";

/** The setting may end in a slash, or be the whole endpoint. A query stays. */
export function endpointOf(config: Config): URL {
  const url = new URL(config.SUMMARY_MODEL_URL ?? "");
  const base = url.pathname.replace(/\/+$/, "");
  url.pathname = base.endsWith(COMPLETIONS_PATH) ? base : base + COMPLETIONS_PATH;
  return url;
}

/** Undefined for a body that is too large or not JSON. */
async function readJson({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MODEL_LIMITS.replyBytes) return undefined;
    chunks.push(chunk);
  }
  return new Response(Buffer.concat(chunks)).json().catch(() => undefined);
}

async function post(config: Config, prompt: string, signal: AbortSignal): Promise<Completion> {
  const { SUMMARY_MODEL: model, SUMMARY_MODEL_KEY: key } = config;
  const url = endpointOf(config);
  if (url.username || url.password) return { failure: { kind: "wrongAddress" } };
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    // Nothing else is sent: reasoning models refuse `temperature` and `max_tokens`.
    body: JSON.stringify({ model, messages: [{ role: "user", content: prompt }] }),
    // The key and the memories go only to the address that the owner named.
    redirect: "manual",
    signal,
  });
  const body = await readJson(response);
  const reply = response.ok ? chatReply.safeParse(body).data : undefined;
  const error = reply?.error ?? reply?.choices[0].error;
  if (!reply || error) return { failure: failureOf(response, error ? { error } : body) };
  return { text: reply.choices[0].message?.content ?? "", flaw: replyFlaw(reply, prompt) };
}

/** One request. It throws only when `abandon` fires. */
export function complete(
  config: Config,
  prompt: string,
  abandon?: AbortSignal,
): Promise<Completion> {
  return withDeadline(MODEL_TIMING.request, abandon, (signal) =>
    post(config, prompt, signal).catch((error: Error) => {
      abandon?.throwIfAborted();
      if (signal.aborted) return { failure: { kind: "timeout" } };
      return { failure: { kind: "unreachable", code: errorCode(error.cause) } };
    }),
  );
}

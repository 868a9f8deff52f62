// Tells what a refused request means. APIs agree on few statuses, so their words count too.
import { LONGEST_WAIT } from "../../../schema/jobs.js";
import { errorReply, type Failure } from "../../../schema/model.js";

const NO_CREDIT = /insufficient.(quota|credit|balance|funds)|credit balance|billing_/i;
const BAD_KEY = /api.?key/i;
const NO_MODEL =
  /model_not_found|(invalid|unknown|no such).model|not a valid model|model\b.{0,200}(not.found|not exist)/i;

function kindOf(status: number, words: string): Failure["kind"] {
  if (status >= 300 && status < 400) return "redirected";
  if (status === 402 || NO_CREDIT.test(words)) return "noCredit";
  if (status === 429) return "rateLimited";
  if (status === 401) return "wrongKey";
  if (NO_MODEL.test(words) || (status === 404 && /\bmodels?\b/i.test(words))) return "wrongModel";
  if (status === 403 || (status === 400 && BAD_KEY.test(words))) return "wrongKey";
  if (status === 404 || status === 405) return "wrongAddress";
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

export function failureOf({ status, headers }: Response, body: unknown): Failure {
  return {
    kind: kindOf(status, errorReply.safeParse(body).data ?? ""),
    code: `HTTP ${status}`,
    notBefore: notBefore(headers.get("retry-after")),
  };
}

import { assertBodySize, H3, type H3Event, type HTTPError } from "h3/node";
import type { Logger } from "pino";
import { LIMITS } from "../../../schema/limits.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { asDiskRefusal, describeForLog, errorCode, Refusal } from "../errors.js";
import { isLoopbackHost } from "../loopback.js";

export const JSON_HEADERS = { "content-type": "application/json", "cache-control": "no-store" };

export function jsonResponse(status: number, body: unknown): Response {
  return Response.json(body, { status, headers: JSON_HEADERS });
}

export function errorResponse(
  status: number,
  error: string,
  description: string,
  more?: Record<string, string>,
): Response {
  const headers = { ...JSON_HEADERS, ...more };
  return Response.json({ error, error_description: description }, { status, headers });
}

/** h3's own messages echo the request or the thrown error, so none of them is passed on. */
function answerFailure(error: HTTPError, log: Logger): Response {
  // The caller hung up half-way. That is no fault of ours, and nobody will read the answer.
  if (errorCode(error.cause) === "ECONNRESET") {
    return errorResponse(400, "invalid_request", "The request was cut short.");
  }
  const cause = asDiskRefusal(error.cause);
  if (cause instanceof Refusal) return errorResponse(503, "temporarily_unavailable", cause.message);
  if (error.status === 404) return errorResponse(404, "not_found", "There is no such path.");
  if (error.status === 413) {
    const advice = `Send a body of at most ${LIMITS.bodyBytes} bytes, or ${OAUTH_LIMITS.bodyBytes} when signing in.`;
    return errorResponse(413, "too_large", advice);
  }
  if (error.status < 500) return errorResponse(error.status, "invalid_request", "Bad request.");
  log.error({ error: describeForLog(error.cause) }, "A request failed");
  return errorResponse(500, "server_error", "Unexpected error. See the server's log.");
}

/** An app with no routes yet, and the guards that every route shares. */
export function createHttpApp(
  origin: string,
  log: Logger,
  failurePage: (status: 404 | 413) => Response,
): H3 {
  const publicName = new URL(origin).hostname;
  const onError = (error: HTTPError, { req }: H3Event): Response => {
    const { status } = error;
    const isBrowser = req.headers.get("accept")?.includes("text/html");
    if (isBrowser && (status === 404 || status === 413)) return failurePage(status);
    return answerFailure(error, log);
  };
  const app = new H3({ silent: true, onError });
  return app.use((event) => {
    const host = event.req.headers.get("host") ?? "";
    if (!isLoopbackHost(host) && host.toLowerCase().replace(/:\d+$/, "") !== publicName) {
      const advice = "This host name is not the server's. Set MCP_PUBLIC_HOSTNAME to it.";
      return errorResponse(403, "forbidden_host", advice);
    }
    // Node holds a body to its declared length, so a short one needs no counting stream.
    const length = event.req.headers.get("content-length");
    if (length === null || Number(length) > LIMITS.bodyBytes) {
      assertBodySize(event, LIMITS.bodyBytes);
    }
    return undefined;
  });
}

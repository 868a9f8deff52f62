// The two routes that give a client memories outside MCP.
import type { H3 } from "h3/node";
import { brief, calendar, hookOutput } from "../../../schema/http.js";
import { describeIssues } from "../../../schema/values.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import { errorResponse, jsonResponse } from "./app.js";
import { admit, type Caller, type TokenCheck } from "./bearer.js";
import { fieldsOf } from "./forms.js";

type Read = (caller: Caller) => Promise<string>;

function textResponse(type: string, text: string): Response {
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
  };
  return new Response(text, { headers });
}

async function orUnavailable(answer: () => Promise<Response>): Promise<Response> {
  try {
    return await answer();
  } catch (thrown) {
    const error = asDiskRefusal(thrown);
    if (!(error instanceof Refusal)) throw error;
    return errorResponse(503, "temporarily_unavailable", error.message);
  }
}

export function mountBrief(app: H3, tokenCheck: TokenCheck, read: Read): void {
  app.get(brief.path, ({ req, url }) =>
    orUnavailable(async () => {
      const caller = await admit(tokenCheck, req.headers);
      if (!("id" in caller)) return caller;
      const query = brief.query.safeParse(fieldsOf(url.searchParams));
      if (query.error) return errorResponse(400, "invalid_request", describeIssues(query.error));
      const text = await read(caller);
      return query.data.format === "json"
        ? jsonResponse(200, hookOutput(text))
        : textResponse("text/plain", text);
    }),
  );
}

export function calendarUrl(origin: string, key: string): string {
  return `${origin}${calendar.path}?key=${key}`;
}

export function mountCalendar(
  app: H3,
  check: (key: string) => Caller | undefined,
  read: Read,
): void {
  app.get(calendar.path, ({ url }) =>
    orUnavailable(async () => {
      const caller = check(url.searchParams.get("key") ?? "");
      if (caller) return textResponse("text/calendar", await read(caller));
      const advice =
        "This address is incomplete or was revoked. Make a new one on the Access page.";
      return errorResponse(401, "invalid_token", advice, { "www-authenticate": "Bearer" });
    }),
  );
}

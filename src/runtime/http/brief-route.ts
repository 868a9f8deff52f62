import type { H3 } from "h3/node";
import { brief, hookOutput } from "../../../schema/http.js";
import { describeIssues } from "../../../schema/values.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import { errorResponse, jsonResponse } from "./app.js";
import { admit, type Caller, type TokenCheck } from "./bearer.js";
import { fieldsOf } from "./forms.js";

const TEXT_HEADERS = {
  "content-type": "text/plain; charset=utf-8",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};

export function mountBrief(
  app: H3,
  tokenCheck: TokenCheck,
  read: (caller: Caller) => Promise<string>,
): void {
  app.get(brief.path, async ({ req, url }) => {
    const caller = await admit(tokenCheck, req.headers);
    if (!("id" in caller)) return caller;
    const query = brief.query.safeParse(fieldsOf(url.searchParams));
    if (query.error) return errorResponse(400, "invalid_request", describeIssues(query.error));
    try {
      const text = await read(caller);
      if (query.data.format === "json") return jsonResponse(200, hookOutput(text));
      return new Response(text, { headers: TEXT_HEADERS });
    } catch (thrown) {
      const error = asDiskRefusal(thrown);
      if (!(error instanceof Refusal)) throw error;
      return errorResponse(503, "temporarily_unavailable", error.message);
    }
  });
}

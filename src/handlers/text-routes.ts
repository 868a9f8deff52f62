// The two routes that give a client memories outside MCP.
import type { H3 } from "h3/node";
import { brief as briefRoute, calendar, hookOutput } from "../../schema/http.js";
import { describeIssues } from "../../schema/values.js";
import type { Activity } from "../runtime/auth/activity.js";
import { calendarOf } from "../runtime/export/calendar.js";
import { errorResponse, jsonResponse } from "../runtime/http/app.js";
import { fieldsOf } from "../runtime/http/forms.js";
import type { Gate } from "../runtime/http/gate.js";
import { limitedTo, type Services } from "../runtime/services.js";
import { brief } from "./tools/head.js";

function textResponse(type: string, text: string): Response {
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
  };
  return new Response(text, { headers });
}

export function mountTextRoutes(app: H3, gate: Gate, services: Services, activity: Activity): void {
  app.get(briefRoute.path, async ({ req, url }) => {
    const caller = await gate.byBearerToken(req.headers);
    if (!("id" in caller)) return caller;
    const query = briefRoute.query.safeParse(fieldsOf(url.searchParams));
    if (query.error) return errorResponse(400, "invalid_request", describeIssues(query.error));
    activity.woke(caller.id);
    const text = await brief(limitedTo(services, caller.topics));
    return query.data.format === "json"
      ? jsonResponse(200, hookOutput(text))
      : textResponse("text/plain", text);
  });

  app.get(calendar.path, async ({ url }) => {
    const caller = gate.byCalendarKey(url.searchParams.get("key") ?? "");
    if (!("id" in caller)) return caller;
    const { store } = limitedTo(services, caller.topics);
    return textResponse("text/calendar", await store.read(calendarOf));
  });
}

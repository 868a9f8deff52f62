import { type H3, type H3Event, type HTTPResponse, handleCors } from "h3/node";
import { RESOURCE_METADATA_PATH } from "../../../schema/discovery.js";
import { mcp } from "../../../schema/http.js";
import { SCOPE } from "../../../schema/oauth.js";
import { errorResponse, isLoopbackHost } from "./app.js";

/** Whoever presented a valid token. Seals record the name. */
export interface Caller {
  id: string;
  name: string;
}

export interface McpRoute {
  origin: string;
  moreOrigins: string[];
  authenticate: (token: string) => Promise<Caller | undefined>;
  answer: (request: Request, caller: Caller) => Promise<Response | HTTPResponse>;
}

const ASSISTANT_ORIGINS = ["https://claude.ai", "https://claude.com", "https://chatgpt.com"];

function challenge(origin: string, hadToken: boolean): Response {
  const metadata = origin + RESOURCE_METADATA_PATH;
  const error = hadToken ? 'error="invalid_token", ' : "";
  return errorResponse(
    401,
    hadToken ? "invalid_token" : "unauthorized",
    "Sign in with OAuth, or send the static token as Authorization: Bearer.",
    { "www-authenticate": `Bearer ${error}resource_metadata="${metadata}", scope="${SCOPE}"` },
  );
}

function isPreflight({ req }: H3Event): boolean {
  return req.method === "OPTIONS" && req.headers.has("access-control-request-method");
}

export function mountMcp(app: H3, route: McpRoute): void {
  const allowed = new Set([route.origin, ...ASSISTANT_ORIGINS, ...route.moreOrigins]);
  const isAllowed = (origin: string): boolean =>
    allowed.has(origin) || isLoopbackHost(/^https?:\/\/(.*)/.exec(origin)?.[1] ?? "");

  app.all(mcp.path, async (event) => {
    const { headers, method } = event.req;
    const origin = headers.get("origin");
    if (origin !== null && !isAllowed(origin)) {
      const advice = "This origin may not call the server. Add it to MCP_ALLOWED_ORIGINS.";
      return errorResponse(403, "forbidden_origin", advice);
    }
    if (origin !== null && (method !== "OPTIONS" || isPreflight(event))) {
      const preflight = handleCors(event, {
        origin: [origin],
        methods: [mcp.method],
        exposeHeaders: ["www-authenticate"],
      });
      if (preflight) return preflight;
    }
    const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    const caller = token === undefined ? undefined : await route.authenticate(token);
    if (!caller) return challenge(route.origin, token !== undefined);
    if (method !== mcp.method) {
      return errorResponse(405, "method_not_allowed", "Use POST.", { allow: mcp.method });
    }
    return route.answer(event.req, caller);
  });
}

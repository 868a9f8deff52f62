import { type H3, handleCors } from "h3/node";
import { mcp } from "../../../schema/http.js";
import { isLoopbackHost } from "../loopback.js";
import { errorResponse } from "./app.js";
import type { Gate } from "./gate.js";
import { answerMcp, type McpTools } from "./mcp-protocol.js";

const ASSISTANT_ORIGINS = ["https://claude.ai", "https://claude.com", "https://chatgpt.com"];

export function mountMcp(app: H3, gate: Gate, moreOrigins: string[], tools: McpTools): void {
  const allowed = new Set([gate.origin, ...ASSISTANT_ORIGINS, ...moreOrigins]);
  const isAllowed = (origin: string): boolean =>
    allowed.has(origin) || isLoopbackHost(/^https?:\/\/(.*)/.exec(origin)?.[1] ?? "");

  app.all(mcp.path, async (event) => {
    const { headers, method } = event.req;
    const origin = headers.get("origin");
    if (origin !== null && !isAllowed(origin)) {
      const advice = "This origin may not call the server. Add it to MCP_ALLOWED_ORIGINS.";
      return errorResponse(403, "forbidden_origin", advice);
    }
    if (origin !== null) {
      const preflight = handleCors(event, {
        origin: [origin],
        methods: [mcp.method],
        exposeHeaders: ["www-authenticate"],
      });
      if (preflight) return preflight;
    }
    const caller = await gate.byBearerToken(headers);
    if (!("id" in caller)) return caller;
    if (method !== mcp.method) {
      return errorResponse(405, "method_not_allowed", "Use POST.", { allow: mcp.method });
    }
    return answerMcp(tools, event.req, caller);
  });
}

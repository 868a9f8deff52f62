import {
  type CallToolResult,
  createMcpHandler,
  isLegacyRequest,
  ProtocolError,
  ProtocolErrorCode,
  SERVER_INFO_META_KEY,
  Server,
  type Tool,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { type H3, HTTPResponse, handleCors } from "h3/node";
import { mcp } from "../../../schema/http.js";
import { parseJson } from "../../../schema/json.js";
import { VERSION } from "../../../schema/version.js";
import { isLoopbackHost } from "../loopback.js";
import { errorResponse, JSON_HEADERS, jsonResponse } from "./app.js";
import type { Caller, Gate } from "./gate.js";
import { readPlainCall } from "./plain-call.js";

type ToolReply = { text: string; isError: boolean };

export interface McpTools {
  has: (name: string) => boolean;
  offerTo: (caller: Caller) => { instructions: string; listed: Tool[] };
  call: (name: string, given: object, caller: Caller) => Promise<ToolReply>;
}

const ASSISTANT_ORIGINS = ["https://claude.ai", "https://claude.com", "https://chatgpt.com"];
const SERVER_INFO = { name: "apocrypha", title: "Apocrypha", version: VERSION };
const MODERN_RESULT = { resultType: "complete", _meta: { [SERVER_INFO_META_KEY]: SERVER_INFO } };

function resultOf({ text, isError }: ToolReply): CallToolResult {
  return { content: [{ type: "text", text }], ...(isError && { isError }) };
}

/** Not the SDK's McpServer, which would refuse loose arguments ("10" for 10) that we accept. */
function serverFor(tools: McpTools, caller: Caller): Server {
  const { instructions, listed } = tools.offerTo(caller);
  const server = new Server(SERVER_INFO, { capabilities: { tools: {} }, instructions });
  // A cancelled call gets no reply, which would leave its batch's connection open for ever.
  server.removeNotificationHandler("notifications/cancelled");
  server.setRequestHandler("tools/list", () => ({ tools: listed }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    if (!tools.has(params.name)) {
      const message = `Unknown tool. Use one of: ${listed.map(({ name }) => name).join(", ")}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    return resultOf(await tools.call(params.name, params.arguments ?? {}, caller));
  });
  return server;
}

/** Models send `"arguments": null`, which the SDK would refuse as a malformed call. */
function dropNullArguments(key: string, value: unknown): unknown {
  return key === "arguments" && value === null ? undefined : value;
}

/** Answers both protocol eras statelessly, and always in JSON. */
async function answerMcp(
  tools: McpTools,
  request: Request,
  caller: Caller,
): Promise<Response | HTTPResponse> {
  const parsedBody = parseJson(await request.text(), dropNullArguments);
  if (parsedBody === undefined) {
    const error = { code: ProtocolErrorCode.ParseError, message: "The body is not JSON." };
    return jsonResponse(400, { jsonrpc: "2.0", id: null, error });
  }
  const call = readPlainCall(request.headers, parsedBody);
  if (call && tools.has(call.name)) {
    const reply = await tools.call(call.name, call.given, caller);
    const result = { ...resultOf(reply), ...(call.isModern && MODERN_RESULT) };
    const answer = JSON.stringify({ jsonrpc: "2.0", id: call.id, result });
    // Unlike a Response, this goes out in one write and not through a stream.
    return new HTTPResponse(answer, { headers: JSON_HEADERS });
  }
  // The SDK answers 406 unless both types are listed, though only JSON is ever sent.
  request.headers.set("accept", "application/json, text/event-stream");
  const server = serverFor(tools, caller);
  if (!(await isLegacyRequest(request, parsedBody))) {
    const handler = createMcpHandler(() => server, { legacy: "reject" });
    return handler.fetch(request, { parsedBody });
  }
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  const response = await transport.handleRequest(request, { parsedBody });
  if (!Array.isArray(parsedBody) || response.status !== 200) return response;
  // The SDK unwraps a lone reply, but JSON-RPC answers a batch with an array.
  return jsonResponse(200, [await response.json()].flat());
}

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

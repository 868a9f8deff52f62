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
import { HTTPResponse } from "h3/node";
import { VERSION } from "../../../schema/version.js";
import type { Offer, ToolReply } from "../toolbox.js";
import { JSON_HEADERS, jsonResponse } from "./app.js";
import type { Caller } from "./gate.js";
import { readPlainCall } from "./plain-call.js";

export interface McpTools {
  has: (name: string) => boolean;
  offerTo: (caller: Caller) => Offer;
  call: (name: string, given: object, caller: Caller) => Promise<ToolReply>;
}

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
  server.setRequestHandler("tools/list", () => ({ tools: listed as Tool[] }));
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
export async function answerMcp(
  tools: McpTools,
  request: Request,
  caller: Caller,
): Promise<Response | HTTPResponse> {
  const body = await request.text();
  let parsedBody: unknown;
  try {
    parsedBody = JSON.parse(body, dropNullArguments);
  } catch {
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

import {
  createMcpHandler,
  isLegacyRequest,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { VERSION } from "../../../schema/version.js";
import type { ToolReply } from "../toolbox.js";
import type { AdvertisedTool } from "../wire.js";
import { jsonResponse } from "./app.js";
import type { Caller, McpRoute } from "./mcp-route.js";

export interface McpTools {
  instructions: string;
  advertised: AdvertisedTool[];
  call: (name: string, given: object, caller: Caller) => Promise<ToolReply>;
}

/** The low-level class, because the high-level one validates arguments before Zod can ease them. */
function serverFor(tools: McpTools, caller: Caller): Server {
  const server = new Server(
    { name: "apocrypha", title: "Apocrypha", version: VERSION },
    { capabilities: { tools: {} }, instructions: tools.instructions },
  );
  // A cancelled call gets no reply, which would leave its batch's connection open for ever.
  server.removeNotificationHandler("notifications/cancelled");
  server.setRequestHandler("tools/list", () => ({ tools: tools.advertised as Tool[] }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const names = tools.advertised.map(({ name }) => name);
    if (!names.includes(params.name)) {
      const message = `Unknown tool. Use one of: ${names.join(", ")}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const { text, isError } = await tools.call(params.name, params.arguments ?? {}, caller);
    return { content: [{ type: "text", text }], ...(isError && { isError }) };
  });
  return server;
}

/** Models send `"arguments": null`, which the SDK would refuse as a malformed call. */
function dropNullArguments(key: string, value: unknown): unknown {
  return key === "arguments" && value === null ? undefined : value;
}

/** Answers both protocol eras statelessly, and always in JSON. */
export function mcpProtocol(tools: McpTools): McpRoute["answer"] {
  return async (request, caller) => {
    const body = await request.text();
    let parsedBody: unknown;
    try {
      parsedBody = JSON.parse(body, dropNullArguments);
    } catch {
      const error = { code: ProtocolErrorCode.ParseError, message: "The body is not JSON." };
      return jsonResponse(400, { jsonrpc: "2.0", id: null, error });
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
  };
}

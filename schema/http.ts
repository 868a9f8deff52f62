import { z } from "zod";
import { defineEndpoint } from "./define.js";

const jsonRpc = z.object({ jsonrpc: z.literal("2.0") }).passthrough();
const jsonRpcOrBatch = z.union([jsonRpc, z.array(jsonRpc)]);
export const healthReply = z.object({ ok: z.boolean(), version: z.string() }).strict();

export const mcp = defineEndpoint({
  name: "mcp",
  method: "POST",
  path: "/mcp",
  summary: "MCP over stateless Streamable HTTP, in both protocol eras",
  needsToken: true,
  body: { mediaType: "application/json", schema: jsonRpcOrBatch },
  responses: {
    200: { description: "The reply", schema: jsonRpcOrBatch },
    202: { description: "A notification was taken" },
    400: { description: "Not a valid MCP request", schema: jsonRpc },
    401: { description: "No valid token; WWW-Authenticate holds the challenge" },
    403: { description: "Host or Origin is not allowed" },
    404: { description: "Unknown method (2026-07-28 only)", schema: jsonRpc },
    413: { description: "The body is too large" },
    415: { description: "The body is not application/json", schema: jsonRpc },
  },
});

export const health = defineEndpoint({
  name: "health",
  method: "GET",
  path: "/healthz",
  summary: "Whether the store takes writes",
  responses: {
    200: { description: "It does", schema: healthReply },
    503: { description: "It refuses writes", schema: healthReply },
  },
});

export const endpoints = [mcp, health];

// A well-formed tool call needs none of the SDK's per-request server and transport,
// which take longer than a wake does. Anything else, and so every protocol error, goes to the SDK.
import {
  classifyInboundRequest,
  isJsonContentType,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import { z } from "zod";

interface PlainCall {
  id: string | number;
  name: string;
  given: object;
  isModern: boolean;
}

const MODERN_VERSION = "2026-07-28";
const METHOD = "tools/call";

const toolCall = z.object({
  id: z.string().or(z.number().int().safe()),
  method: z.literal(METHOD),
  params: z
    .object({ name: z.string(), arguments: z.record(z.unknown()).optional(), _meta: z.unknown() })
    .strict(),
});

export function readPlainCall(headers: Headers, body: unknown): PlainCall | undefined {
  const call = toolCall.safeParse(body).data;
  if (!call || !isJsonContentType(headers.get("content-type"))) return undefined;
  const { name, arguments: given = {} } = call.params;
  const version = headers.get("mcp-protocol-version") ?? undefined;
  const { kind } = classifyInboundRequest({
    httpMethod: "POST",
    protocolVersionHeader: version,
    body,
  });
  const isLegacy =
    kind === "legacy" && (version === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(version));
  const isModern =
    kind === "modern" &&
    version === MODERN_VERSION &&
    headers.get("mcp-method") === METHOD &&
    headers.get("mcp-name") === name;
  return isLegacy || isModern ? { id: call.id, name, given, isModern } : undefined;
}

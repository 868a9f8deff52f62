// Ways to call the tools over a socket. Each gives `call("note", { text })`.
import {
  Client as ModernClient,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { TOKEN } from "./process.js";

const INFO = { name: "test", version: "1" };

function replyOf(result) {
  return { text: result.content[0].text as string, isError: result.isError === true };
}

async function connect(client, Transport, base: string, token: string) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new Transport(new URL(`${base}/mcp`), { requestInit }));
  const call = async (tool: string, given?: object) =>
    replyOf(await client.callTool({ name: `apocrypha_${tool}`, arguments: given }));
  return { client, call };
}

export const sdkClients = {
  "SDK 1.x": (base: string, token = TOKEN) =>
    connect(new LegacyClient(INFO), LegacyTransport, base, token),
  "SDK 2 on 2026-07-28": (base: string, token = TOKEN) =>
    connect(
      new ModernClient(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
      StreamableHTTPClientTransport,
      base,
      token,
    ),
};

export function post(base: string, body: unknown, headers: Record<string, string> = {}) {
  return fetch(`${base}/mcp`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
}

/** Plain JSON-RPC, with no handshake. */
export function httpCaller(base: string, token = TOKEN) {
  return async (tool: string, given = {}) => {
    const params = { name: `apocrypha_${tool}`, arguments: given };
    const body = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
    const response = await post(base, body, { authorization: `Bearer ${token}` });
    return replyOf((await response.json()).result);
  };
}

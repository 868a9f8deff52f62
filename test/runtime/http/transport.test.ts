import { once } from "node:events";
import { get } from "node:http";
import { describe, expect, test } from "vitest";
import { post } from "../../support/clients.js";
import { checkedFetch } from "../../support/oauth-server.js";
import { TOKEN } from "../../support/process.js";
import { testServer } from "../../support/server.js";

const authorization = `Bearer ${TOKEN}`;
const rpc = (method: string, params?: object, id: unknown = 1) => ({
  jsonrpc: "2.0",
  id,
  method,
  params,
});
const PING = rpc("ping");

async function exchange(base: string, body: unknown, headers = {}) {
  const response = await checkedFetch(`${base}/mcp`, {
    method: "POST",
    headers: { authorization, "content-type": "application/json", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  expect(response.headers.get("content-type")).toMatch(/^application\/json/);
  expect(response.headers.has("mcp-session-id")).toBe(false);
  return { status: response.status, ...(await response.json()) };
}

describe("guards", () => {
  test("Host must be the public one or loopback", async () => {
    const { base } = await testServer(undefined, { MCP_PUBLIC_HOSTNAME: "memory.example.com" });
    const hosts = {
      "Memory.example.com:443": 200,
      "localhost:1": 200,
      "a.example": 403,
      "localhost.a.example": 403,
    };
    for (const [host, status] of Object.entries(hosts)) {
      const [response] = await once(
        get(`${base}/healthz`, { headers: { host }, agent: false }),
        "response",
      );
      expect(response.resume().statusCode, host).toBe(status);
    }
  });

  test("Origin must be ours, an assistant's, loopback or listed", async () => {
    const { base } = await testServer(undefined, { MCP_ALLOWED_ORIGINS: "https://app.example" });
    for (const origin of [
      base,
      "https://claude.ai",
      "https://claude.com",
      "https://chatgpt.com",
      "http://localhost:6274",
      "https://app.example",
    ]) {
      const { status, headers } = await post(base, PING, { origin });
      expect([status, headers.get("access-control-allow-origin")]).toEqual([200, origin]);
    }
    for (const origin of ["https://claude.ai.a.example", "http://localhost.a.example", "null"]) {
      expect(await exchange(base, PING, { origin })).toMatchObject({
        status: 403,
        error: "forbidden_origin",
      });
    }
  });

  test("the challenge comes before parsing and before the method is looked at", async () => {
    const { base } = await testServer();
    const challenge = `resource_metadata="${base}/.well-known/oauth-protected-resource/mcp", scope="apocrypha"`;
    for (const [init, error] of [
      [{ method: "POST" }, ""],
      [{ method: "GET" }, ""],
      [{ method: "POST", body: "{", headers: { authorization: "Bearer" } }, ""],
      [{ method: "POST", headers: { authorization: "Bearer wrong" } }, 'error="invalid_token", '],
    ]) {
      const { status, headers } = await fetch(`${base}/mcp?access_token=${TOKEN}`, init);
      expect([status, headers.get("www-authenticate")]).toEqual([
        401,
        `Bearer ${error as string}${challenge}`,
      ]);
    }
    for (const method of ["GET", "DELETE"]) {
      const { status, headers } = await fetch(`${base}/mcp`, {
        method,
        headers: { authorization },
      });
      expect([status, headers.get("allow")]).toEqual([405, "POST"]);
    }
  });

  test("a body may be 1 MiB and no more, declared or streamed", async () => {
    const { base } = await testServer();
    const body = JSON.stringify(PING).padEnd(1_048_576);
    expect((await exchange(base, body)).status).toBe(200);
    expect((await exchange(base, `${body} `)).status).toBe(413);
    const streamed = {
      method: "POST",
      headers: { authorization },
      body: new Blob([body, " "]).stream(),
      duplex: "half",
    };
    expect((await checkedFetch(`${base}/mcp`, streamed)).status).toBe(413);
  });

  test("/healthz needs no token, and an unknown path gets JSON", async () => {
    const { base } = await testServer();
    expect(await (await checkedFetch(`${base}/healthz`)).json()).toEqual({
      ok: true,
      version: expect.stringMatching(/^\d+\./),
    });
    const missing = await fetch(`${base}/.well-known/other`);
    expect([missing.status, (await missing.json()).error]).toEqual([404, "not_found"]);
  });
});

describe("the era of initialize", () => {
  test("a known version is echoed, and another gets 2025-11-25", async () => {
    const { base } = await testServer();
    for (const protocolVersion of [
      "2024-11-05",
      "2025-03-26",
      "2025-06-18",
      "2025-11-25",
      "1999-01-01",
    ]) {
      const params = { protocolVersion, capabilities: {}, clientInfo: { name: "t", version: "1" } };
      expect((await exchange(base, rpc("initialize", params))).result).toMatchObject({
        protocolVersion: protocolVersion.replace("1999-01-01", "2025-11-25"),
        capabilities: { tools: {} },
      });
    }
  });

  test("any Accept, id or session header is answered, and batches and notifications too", async () => {
    const { base } = await testServer();
    for (const [id, accept] of [
      [0, "*/*"],
      ["a", "application/json"],
      [7, ""],
    ]) {
      const headers = { accept, "mcp-session-id": "stale", "last-event-id": "1" };
      expect(await exchange(base, rpc("ping", undefined, id), headers)).toEqual({
        status: 200,
        jsonrpc: "2.0",
        id,
        result: {},
      });
    }
    const notification = { jsonrpc: "2.0", method: "notifications/initialized" };
    const taken = await post(base, notification);
    expect([taken.status, await taken.text()]).toEqual([202, ""]);
    const batch = await post(base, [PING, notification, rpc("tools/list", {}, 2)]);
    expect(await batch.json()).toMatchObject([{ id: 1 }, { id: 2 }]);
    expect(await (await post(base, [PING])).json()).toMatchObject([{ id: 1 }]);
  });

  test("a batch that cancels its own call is still answered", async () => {
    const { base } = await testServer();
    const cancel = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } };
    const response = await post(base, [rpc("tools/call", { name: "apocrypha_wake" }), cancel]);
    expect(await response.json()).toMatchObject([{ id: 1 }]);
  });

  test("faults get the codes of JSON-RPC", async () => {
    const { base } = await testServer();
    for (const [body, status, code] of [
      ["{", 400, -32700],
      [rpc("nothing"), 200, -32601],
      [rpc("tools/call", { name: "nothing" }), 200, -32602],
      [rpc("tools/call", {}), 200, -32602],
    ]) {
      expect(await exchange(base, body)).toMatchObject({ status, error: { code } });
    }
    for (const body of ["[]", "null", "1", "{}", rpc("ping", undefined, null)]) {
      expect((await exchange(base, body)).status).toBe(400);
    }
    const { result } = await exchange(
      base,
      rpc("tools/call", { name: "apocrypha_wake", arguments: null }),
    );
    expect(result).toEqual({ content: [{ type: "text", text: expect.any(String) }] });
  });

  test("the tool list is small, and in a shape that every client takes", async () => {
    const { base } = await testServer();
    const { tools } = (await exchange(base, rpc("tools/list"))).result;
    expect(tools).toHaveLength(10);
    expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(13_000);
    expect(JSON.stringify(tools)).not.toMatch(/\$schema|\$ref|outputSchema/);
    for (const { name, title, description, annotations } of tools) {
      expect(name).toMatch(/^apocrypha_[a-z]+$/);
      expect(title).toBeTruthy();
      expect(description.length).toBeLessThan(2_000);
      expect(Object.keys(annotations).filter((key) => key.endsWith("Hint"))).toHaveLength(4);
    }
  });
});

describe("2026-07-28", () => {
  const VERSION = "io.modelcontextprotocol/protocolVersion";
  const _meta = { [VERSION]: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {} };
  const send = (base, method, params = {}, headers = {}) =>
    exchange(base, rpc(method, { _meta, ...params }), {
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      ...headers,
    });

  test("results are complete, name the server and carry cache hints", async () => {
    const { base } = await testServer();
    const complete = {
      resultType: "complete",
      _meta: { "io.modelcontextprotocol/serverInfo": { name: "apocrypha" } },
    };
    const hints = {
      ttlMs: expect.any(Number),
      cacheScope: "private",
    };
    expect((await send(base, "tools/list")).result).toMatchObject({ ...complete, ...hints });
    expect((await send(base, "server/discover")).result).toMatchObject({
      ...complete,
      ...hints,
      supportedVersions: expect.arrayContaining(["2026-07-28"]),
      instructions: expect.stringContaining("apocrypha_wake"),
    });
    const headers = { "mcp-name": `=?base64?${btoa("apocrypha_wake")}?=` };
    expect(
      (await send(base, "tools/call", { name: "apocrypha_wake" }, headers)).result,
    ).toMatchObject(complete);
  });

  test("faults get their status and code", async () => {
    const { base } = await testServer();
    const future = [
      { _meta: { ..._meta, [VERSION]: "2099-01-01" } },
      { "mcp-protocol-version": "2099-01-01" },
    ];
    for (const [request, status, code] of [
      [["tools/list", { _meta: { [VERSION]: "2026-07-28" } }], 400, -32602],
      [["tools/list", {}, { "mcp-method": "ping" }], 400, -32020],
      [["tools/call", { name: "apocrypha_wake" }], 400, -32020],
      [["tools/list", ...future], 400, -32022],
      [["nothing"], 404, -32601],
    ]) {
      expect(await send(base, ...request)).toMatchObject({ status, error: { code } });
    }
  });
});

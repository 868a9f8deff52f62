// Signing in by a client ID metadata document. Every address that is fetched here is a stand-in.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { connect, createServer } from "node:net";
import { globalHttpsAgent } from "request-filtering-agent";
import { expect, onTestFinished, test, vi } from "vitest";
import { isDocumentUrl } from "../../../schema/client-documents.js";
import { Clients } from "../../../src/runtime/auth/clients.js";
import { httpCaller } from "../../support/clients.js";
import { answerOf, CALLBACK } from "../../support/oauth.js";
import { sideServer } from "../../support/oauth-loopback.js";
import { expectRefusal, oauthServer, stopClock } from "../../support/oauth-server.js";

/** Whatever the server fetches goes to `host.answer`, on loopback and without TLS. */
async function withDocumentHost() {
  const host = { requests: [], answer: (response) => response.end(JSON.stringify(document)) };
  const origin = await sideServer((request, response) => {
    host.requests.push(request);
    host.answer(response);
  });
  const { port } = new URL(origin);
  const spy = vi.spyOn(globalHttpsAgent, "createConnection");
  spy.mockImplementation(() => connect(Number(port), "127.0.0.1"));
  onTestFinished(() => spy.mockRestore());
  const document = {
    client_id: `https://127.0.0.1:${port}/client.json?${randomUUID()}`,
    client_name: "Planner",
    redirect_uris: ["http://localhost/done", "planner://done"],
  };
  const server = await oauthServer();
  const signIn = async (client, fields = {}) => {
    const { code } = answerOf(await server.approve(server.authorizeUrl(client), fields));
    return (await server.redeem(client, code)).json();
  };
  const clients = new Clients(server.dir, `${server.base}/mcp`);
  return { ...server, host, document, signIn, clients };
}

test.each([
  ["Claude", "claude.ai/oauth/mcp-oauth-client-metadata", CALLBACK],
  ["Claude Code", "claude.ai/oauth/claude-code-client-metadata", "http://localhost:5123/callback"],
  [
    "ChatGPT",
    "chatgpt.com/oauth/client.json",
    "https://chatgpt.com/connector_platform_oauth_redirect",
  ],
  ["ChatGPT", "chatgpt.com/oauth/a1-B/client.json", "https://chatgpt.com/connector/oauth/a1-B"],
  ["Codex", "chatgpt.com/oauth/codex/client.json", "http://127.0.0.1:1455/callback"],
  ["Codex", "chatgpt.com/oauth/codex/X_1/client.json", "http://127.0.0.1:1455/callback/X_1"],
  ["Visual Studio Code", "vscode.dev/oauth/client-metadata.json", "http://127.0.0.1:59656/"],
])("%s signs in as %s with no fetch", async (name, address, redirect) => {
  const { host, signIn, refresh, statusWith, open, authorizeUrl, clients } =
    await withDocumentHost();
  const client = { client_id: `https://${address}`, redirect_uris: [redirect] };
  expect(await (await open(authorizeUrl(client))).text()).toContain(
    `published by <strong>${address.split("/")[0]}</strong>`,
  );
  const next = await (await refresh(client, (await signIn(client)).refresh_token)).json();
  expect(await statusWith(next.access_token)).toBe(200);
  expect(clients.list()[0]).toMatchObject({ name, claimedName: name, clientId: client.client_id });
  const astray = await open(authorizeUrl(client, { redirect_uri: `${redirect}x` }));
  expect([astray.status, astray.headers.get("location")]).toEqual([400, null]);
  expect(host.requests).toEqual([]);
});

test("another document is fetched, and its stored copy outlives an outage but not its removal", async () => {
  const pass = stopClock();
  const { dir, host, document, signIn, refresh, open, authorizeUrl } = await withDocumentHost();
  const before = fs.readdirSync(dir);
  expect(await (await open(authorizeUrl(document))).text()).toContain("Planner");
  expect(host.requests[0].headers.accept).toBe("application/json");
  expect(fs.readdirSync(dir)).toEqual(before);
  const tokens = await signIn(document);

  expect(host.requests).toHaveLength(1);

  pass(300);
  host.requests.length = 0;
  expect((await refresh(document, tokens.refresh_token)).status).toBe(200);
  expect(host.requests).toEqual([]);
  for (const outage of [
    (response) => response.writeHead(403).end("Are you human?"),
    (response) => response.destroy(),
    (response) => response.write("{", () => response.destroy()),
  ]) {
    host.answer = outage;
    expect(await signIn(document)).toHaveProperty("access_token");
  }
  host.answer = (response) => response.writeHead(404).end();
  expect(await (await open(authorizeUrl(document))).text()).toContain("none at its address");
});

test.each([
  ["no-store", 300],
  ["public, max-age=3600", 3_600],
  ["max-age=31536000", 86_400],
])("a document sent with %s is kept for %i s", async (header, seconds) => {
  const pass = stopClock();
  const { host, document, open, authorizeUrl } = await withDocumentHost();
  host.answer = (response) =>
    response.setHeader("cache-control", header).end(JSON.stringify(document));
  const fetches = [];
  for (const wait of [0, seconds - 1, 1]) {
    pass(wait);
    await open(authorizeUrl(document));
    fetches.push(host.requests.length);
  }
  expect(fetches).toEqual([1, 1, 2]);
});

test("a document that breaks a rule is refused with the cause, and nothing is redirected", async () => {
  const pass = stopClock();
  const { host, document, open, authorizeUrl } = await withDocumentHost();
  const changed = (fields) => (response) =>
    response.end(JSON.stringify({ ...document, ...fields }));
  for (const [answer, status, cause] of [
    [changed({ client_id: `${document.client_id}x` }), 400, /not its own address/],
    [changed({ client_name: undefined }), 400, /client_name.* is required/],
    [changed({ redirect_uris: ["javascript:alert(1)"] }), 400, /must hold a URI/],
    [changed({ redirect_uris: ["http://localhost/other"] }), 400, /redirect_uri\) is not one/],
    [changed({ client_secret: "shared" }), 400, /must not be published/],
    [changed({ token_endpoint_auth_method: "private_key_jwt" }), 400, /must be none/],
    [changed({ grant_types: ["implicit"] }), 400, /must include authorization_code/],
    [changed({ response_types: ["token"] }), 400, /must include code/],
    [changed({ notes: "x".repeat(5120) }), 400, /over 5120 bytes/],
    [(response) => response.end("<html>"), 400, /not JSON/],
    [(response) => response.writeHead(302, { location: "/moved" }).end(), 503, /no redirect/],
    [
      changed({
        token_endpoint_auth_method: "private_key_jwt",
        token_endpoint_auth_methods_supported: ["none", "private_key_jwt"],
        grant_types: null,
      }),
      200,
      /Planner/,
    ],
  ]) {
    host.answer = answer;
    pass(300);
    const response = await open(authorizeUrl(document));
    expect([response.status, await response.text()]).toEqual([
      status,
      expect.stringMatching(cause),
    ]);
  }
  expect(new Set(host.requests.map(({ url }) => url.split("?")[0]))).toEqual(
    new Set(["/client.json"]),
  );
});

test("a host that never finishes is given up on", async () => {
  const { host, document, open, authorizeUrl } = await withDocumentHost();
  const deadline = new AbortController();
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(deadline.signal);
  onTestFinished(() => timeout.mockRestore());
  host.answer = (response) => response.write("{", () => setTimeout(() => deadline.abort(), 20));
  expect((await open(authorizeUrl(document))).status).toBe(503);
  expect(timeout).toHaveBeenCalledWith(5000);
});

test("no connection is made to this machine, by address or by name", async () => {
  const { open, authorizeUrl } = await oauthServer();
  let connections = 0;
  const standIn = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(standIn.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void standIn.close());
  for (const name of ["127.0.0.1", "localhost", "2130706433"]) {
    const client_id = `https://${name}:${standIn.address().port}/client.json`;
    const response = await open(authorizeUrl({ client_id, redirect_uris: [CALLBACK] }));
    expect(await response.text()).toContain("must be at a public address");
  }
  expect(connections).toBe(0);
});

test("a document's address is https with a path, and has no user, fragment or dot segment", () => {
  const wrong = [
    "",
    "/",
    "/?a",
    "/a#b",
    "/a/../b",
    "/./a",
    "/a/%2E%2e",
    "/a b",
    "/".padEnd(500, "a"),
  ];
  for (const id of [
    ...wrong.map((rest) => `https://localhost${rest}`),
    "http://localhost/a",
    "https://me@localhost/a",
  ]) {
    expect([id, isDocumentUrl(id)]).toEqual([id, false]);
  }
  expect(isDocumentUrl("https://localhost:8443/.well-known/client?v=2")).toBe(true);
});

test("two sign-ins under one id keep their own names, limits and tokens", async () => {
  const { base, document, signIn, clients, open, authorizeUrl, statusWith, refresh } =
    await withDocumentHost();
  const first = await signIn(document, { read_only: "on", topics: "money" });
  await clients.change(clients.list()[0].id, { name: "At the office" });
  expect(await (await open(authorizeUrl(document))).text()).not.toContain(" checked");
  const second = await signIn(document);
  expect(clients.list()).toMatchObject([
    { name: "At the office", readOnly: true, topics: ["money"] },
    { name: "Planner", readOnly: false, topics: null },
    { id: "static" },
  ]);
  const note = ({ access_token }) =>
    httpCaller(base, access_token)("note", { text: "Rent is due." });
  expect([(await note(first)).isError, (await note(second)).isError]).toEqual([true, false]);
  await clients.revoke(clients.list()[0].id);
  expect([await statusWith(first.access_token), await statusWith(second.access_token)]).toEqual([
    401, 200,
  ]);
  const withSecret = refresh(document, second.refresh_token, { client_secret: "guess" });
  await expectRefusal(withSecret, 401, "invalid_client", /has no secret/);
});

import { once } from "node:events";
import fs from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Clients } from "../../../src/runtime/auth/clients.js";
import { httpCaller, post, sdkClients } from "../../support/clients.js";
import { edit, RESHAPINGS } from "../../support/damage.js";
import { answerOf } from "../../support/oauth.js";
import { checkedFetch, oauthServer } from "../../support/oauth-server.js";
import { command } from "../../support/command.js";
import { ACCESS_KEY, TOKEN } from "../../support/process.js";
import { facts, linesOf, snapshotOf, storeWith } from "../../support/stores.js";

const RENT = "Rent is 1,150 GBP.";
const WRITES = {
  note: { text: "Rent is nothing." },
  sleep: { range: "0-1", summary: "Nothing." },
  forget: { range: "0-1" },
  withdraw: { ids: [1] },
  label: { ids: [1], topic: "work" },
};

/** With a compression pending. */
async function served() {
  const server = await oauthServer(storeWith([`[pin] ${RENT}`, ...facts(1)], { settled: false }));
  const clients = new Clients(server.dir, `${server.base}/mcp`);
  const brief = (token: string, query = "") =>
    checkedFetch(`${server.base}/brief${query}`, { headers: { authorization: `Bearer ${token}` } });
  return { ...server, clients, brief };
}

test.each(Object.entries(sdkClients))(
  "a read-only client on %s is listed and allowed only what reads",
  async (_, connectWith) => {
    const { base, dir, clients } = await served();
    const { token } = await clients.add("Reader", { isReadOnly: true });
    const { client, call } = await connectWith(base, token);
    expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual(
      ["list", "recall", "search", "wake", "zoom"].map((name) => `apocrypha_${name}`),
    );
    const before = snapshotOf(dir);
    for (const [tool, given] of Object.entries(WRITES)) {
      expect(await call(tool, given)).toEqual({
        isError: true,
        text: expect.stringContaining("read-only"),
      });
      // A batch takes the other path of tools/call.
      const params = { name: `apocrypha_${tool}`, arguments: given };
      const batch = [{ jsonrpc: "2.0", id: 1, method: "tools/call", params }];
      const response = await post(base, batch, { authorization: `Bearer ${token}` });
      expect(await response.text()).toContain("read-only");
    }
    expect(snapshotOf(dir)).toEqual(before);
    expect((await call("recall", { pattern: "rent" })).text).toContain(RENT);
    const wake = await call("wake");
    expect(wake).toEqual({ isError: true, text: expect.stringContaining(RENT) });
    expect(wake.text).not.toContain("apocrypha_sleep");
  },
);

test("the box is ticked for a client that asks only to read, and the owner has the last word", async () => {
  const { base, newClient, authorizeUrl, open, approve, redeem, refresh } = await served();
  const isTicked = async (response) =>
    /name="read_only" value="on" checked/.test(await (await response).text());
  const client = await newClient();
  for (const [scope, expected] of [
    ["read", true],
    ["read offline_access", true],
    ["read write", false],
    ["apocrypha", false],
    [undefined, false],
  ]) {
    expect([scope, await isTicked(open(authorizeUrl(client, { scope })))]).toEqual([
      scope,
      expected,
    ]);
  }
  expect(await isTicked(approve(authorizeUrl(client), { read_only: "on", access_key: "x" }))).toBe(
    true,
  );

  const mayWrite = async (one, query, fields) => {
    const { code } = answerOf(await approve(authorizeUrl(one, query), fields));
    const first = await (await redeem(one, code)).json();
    const { access_token, scope } = await (await refresh(one, first.refresh_token)).json();
    expect(scope).toBe("apocrypha");
    return !(await httpCaller(base, access_token)("note", WRITES.note)).isError;
  };
  expect(await mayWrite(client, {}, { read_only: "on" })).toBe(false);
  expect(await isTicked(open(authorizeUrl(client)))).toBe(true);
  expect(await mayWrite(await newClient(), { scope: "read" }, {})).toBe(true);
});

test("a named token is kept as a hash, credited, never noted, and revoked like any client", async () => {
  const { base, dir, clients, statusWith } = await served();
  const [added, unnamed] = await Promise.all([
    command(dir, ["clients", "add", " Budget\nscript ", "--json"]),
    command(dir, ["clients", "add", `a${"\u0301".repeat(200)}`]),
  ]);
  expect(unnamed).toMatchObject({ code: 2, stderr: expect.stringContaining("at most 200") });
  const { id, token } = JSON.parse(added.stdout);
  const call = httpCaller(base, token);
  expect((await call("note", { text: `It is ${token}` })).isError).toBe(true);
  await call("note", { text: "Savings are 3,100 GBP." });
  expect(linesOf(dir, "SEALS.txt").at(-1)).toMatch(/ Budget script$/);
  expect(fs.readFileSync(join(dir, "GRANTS.json"), "utf8")).not.toContain(token.slice(-20));
  await expect
    .poll(() => clients.list()[0])
    .toMatchObject({ id, readOnly: false, lastWritten: { memory: 2 } });
  await clients.revoke(id);
  expect(await statusWith(token)).toBe(401);
});

test("a refused wake counts as a call, and only a saved summary as a write", async () => {
  const { base, clients, close } = await served();
  const call = httpCaller(base);
  expect((await call("wake")).isError).toBe(true);
  await call("sleep");
  await expect
    .poll(() => clients.list())
    .toMatchObject([{ lastWokeAt: expect.any(String), lastWroteAt: null }]);
  await call("sleep", WRITES.sleep);
  await expect
    .poll(() => clients.list())
    .toMatchObject([{ lastWritten: { summary: { start: 0, size: 2 } } }]);
  await call("note", WRITES.note);
  await close();
  expect(clients.list()).toMatchObject([{ lastWritten: { memory: 2 } }]);
});

test("the brief opens to the tokens of /mcp, as text or as a hook's JSON", async () => {
  const { dir, brief, clients, signIn } = await served();
  const tokens = [
    TOKEN,
    (await signIn()).tokens.access_token,
    (await clients.add("Hook", { isReadOnly: true })).token,
  ];
  for (const token of tokens) {
    const response = await brief(token);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "text/plain; charset=utf-8",
      "cache-control": "no-store",
    });
    expect(await response.text()).toMatch(/^Today is .*^\* #0 .*Rent is 1,150 GBP/ms);
  }
  const text = await (await brief(TOKEN)).text();
  expect(await (await brief(TOKEN, "?format=json")).json()).toEqual({
    hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: text },
  });
  expect((await brief(TOKEN, "?format=xml")).status).toBe(400);
  for (const token of ["", ACCESS_KEY]) {
    const { status, headers } = await brief(token);
    expect([status, headers.get("www-authenticate")]).toEqual([
      401,
      expect.stringMatching(/^Bearer/),
    ]);
  }
  edit(dir, "LOG.txt", RESHAPINGS.CRLF);
  const refused = await brief(TOKEN);
  expect([refused.status, await refused.text()]).toEqual([503, expect.stringContaining("CRLF")]);
});

test("anyone gets the privacy page and the icon, and a browser gets a page for a wrong address", async () => {
  const { base } = await oauthServer(undefined, { APOCRYPHA_OWNER: "Mina" });
  const policy = await (await checkedFetch(`${base}/privacy`)).text();
  expect(policy).toContain("Google Doc");
  expect(policy).not.toContain("Mina");
  const icon = await checkedFetch(`${base}/favicon.ico`);
  expect(Buffer.from(await icon.arrayBuffer()).toString("hex", 0, 4)).toBe("00000100");
  const lost = await fetch(`${base}/nowhere`, { headers: { accept: "text/html,*/*;q=0.8" } });
  expect([lost.status, await lost.text()]).toEqual([
    404,
    expect.stringContaining("<h1>There is no such page"),
  ]);
});

test("requests that are dropped half-way leave nothing in the log", async () => {
  const { base, logs, close } = await oauthServer();
  const before = logs.length;
  const framings = ["content-length: 500\r\n\r\n{", "transfer-encoding: chunked\r\n\r\n1\r\n{\r\n"];
  for (const path of ["/mcp", "/token", "/register", "/authorize", "/"]) {
    for (const framing of framings) {
      const socket = connect(Number(new URL(base).port), "127.0.0.1");
      socket.write(
        `POST ${path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer ${TOKEN}\r\nexpect: 100-continue\r\n${framing}`,
      );
      await once(socket, "data");
      socket.destroy();
    }
  }
  expect((await fetch(`${base}/healthz`)).status).toBe(200);
  await close();
  expect(logs.slice(before)).toEqual([]);
});

import { expect, test } from "vitest";
import { serverBehindNginx } from "../../support/deploy/nginx.js";
import { oauthSteps, signIn } from "../../support/oauth.js";
import { ACCESS_KEY, cli, SECRETS, TOKEN } from "../../support/process.js";
import { linesOf } from "../../support/stores.js";

const MEBIBYTE = 1024 * 1024;
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });

function postMcp(site, body: string, token = TOKEN) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return site.fetch(`${site.origin}/mcp`, { method: "POST", headers, body });
}

/** Twenty at a time, until nginx refuses one. Gives how many passed, and the refusal. */
async function untilLimited(send: () => Promise<Response>) {
  for (let passed = 0; passed < 5_000; passed += 20) {
    const replies = await Promise.all(Array.from({ length: 20 }, send));
    const refusal = replies.find(({ ok }) => !ok);
    if (refusal) return { passed, refusal };
  }
  throw new Error("No limit was met.");
}

test("carries a whole sign-in, with the longest state, and a note", async () => {
  const site = await serverBehindNginx();
  const challenge = (await postMcp(site, "", "")).headers.get("www-authenticate");
  const resource = await (await site.fetch(/resource_metadata="(.*?)"/.exec(challenge)[1])).json();
  const issuer = resource.authorization_servers[0];
  const metadata = await site.fetch(`${issuer}/.well-known/oauth-authorization-server`);
  expect(await metadata.json()).toMatchObject({ token_endpoint: `${site.origin}/token` });
  expect(metadata.headers.get("strict-transport-security")).toContain("max-age");

  const state = "/".repeat(4096);
  const { answer, tokens } = await signIn(issuer, { fetch: site.fetch, query: { state } });
  expect(answer).toMatchObject({ state, iss: site.origin });

  const params = { name: "apocrypha_note", arguments: { text: "월세는 92만 원." } };
  const note = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  expect((await postMcp(site, note, tokens.access_token)).status).toBe(200);
  expect(linesOf(site.server.dir)).toEqual([expect.stringContaining("월세는 92만 원.")]);
});

test("throttles wrong keys by the real address, whatever the headers claim", async () => {
  const site = await serverBehindNginx();
  const steps = oauthSteps(site.origin, site.from("127.0.0.2"));
  const submit = await steps.formAt(steps.authorizeUrl(await steps.newClient()));
  const statuses = [];
  for (let guess = 1; guess <= 12; guess++) {
    const claimed = { "x-forwarded-for": `192.0.2.${guess}`, "x-real-ip": `192.0.2.${guess}` };
    statuses.push((await submit({ access_key: "wrong" }, claimed)).status);
  }
  expect([statuses[0], statuses.at(-1)]).toEqual([403, 429]);
  expect((await signIn(site.origin, { fetch: site.fetch })).tokens.access_token).toBeTruthy();
});

test("passes a body of 1 MiB, and itself refuses one byte more", async () => {
  const site = await serverBehindNginx();
  expect((await postMcp(site, PING.padEnd(MEBIBYTE))).status).toBe(200);
  expect((await postMcp(site, PING.padEnd(MEBIBYTE + 1))).status).toBe(413);
  // nginx logs the refusal only after it has read and dropped the rest of the body.
  await expect.poll(site.logs, { timeout: 10_000 }).toMatch(/ 413 .* upstream=- /);
});

test("limits each address after a roomy burst, and /mcp apart from the rest", async () => {
  const site = await serverBehindNginx();
  const web = await untilLimited(() => site.fetch(`${site.origin}/healthz`));
  expect(web.passed).toBeGreaterThanOrEqual(100);
  expect(web.refusal.status).toBe(429);
  expect((await site.from("127.0.0.2")(`${site.origin}/healthz`)).status).toBe(200);

  const { passed, refusal } = await untilLimited(() => postMcp(site, PING));
  expect(passed).toBeGreaterThanOrEqual(600);
  expect([refusal.status, refusal.headers.get("retry-after")]).toEqual([429, "1"]);
  expect(await refusal.json()).toMatchObject({ error: "too_many_requests" });
});

test("logs no query string or referrer, even of a failure or a redirect", async () => {
  const site = await serverBehindNginx();
  const headers = { referer: `${site.origin}/memories?q=private` };
  const ask = () => site.fetch(`${site.origin}/healthz?q=private`, { headers });
  const plain = await fetch(`http://127.0.0.1:${site.plainPort}/?q=private`, {
    redirect: "manual",
  });
  expect(plain.headers.get("location")).toBe("https://localhost/?q=private");
  await site.server.close();
  expect((await ask()).status).toBe(502);

  const logs = await site.finalLogs();
  expect(logs).toContain('"GET /healthz" 502');
  expect(logs).not.toContain("private");
});

test("doctor passes it, and tells a bad certificate, a stopped service and a stopped nginx apart", async () => {
  const site = await serverBehindNginx();
  const PORT = new URL(site.server.base).port;
  const problems = async (NODE_EXTRA_CA_CERTS = site.certificate) => {
    const env = { ...SECRETS, PORT, MCP_PUBLIC_HOSTNAME: site.origin, NODE_EXTRA_CA_CERTS };
    const { results } = JSON.parse((await cli(site.server.dir, ["doctor", "--json"], env)).stdout);
    return results.filter(({ fix }) => fix).map(({ check, fix }) => `${check}: ${fix}`);
  };
  expect(await problems()).toEqual([]);
  expect(await problems("")).toEqual([expect.stringMatching(/^health: .*certificate/)]);
  await site.server.close();
  expect(await problems()).toEqual([
    expect.stringMatching(/^service: Start the server/),
    expect.stringMatching(/^health: The proxy cannot reach the server/),
  ]);
  await site.stop();
  expect((await problems())[1]).toMatch(/^health: Start nginx/);
});

test("carries the owner's sign-in, a note and an export, and refuses another site's post", async () => {
  const site = await serverBehindNginx();
  const steps = oauthSteps(site.origin, site.fetch);
  const post = (path: string, fields, more = {}) =>
    steps.post(path, fields, { origin: site.origin, ...more });
  const granted = (await post("/", { access_key: ACCESS_KEY })).headers.get("set-cookie");
  expect(granted).toMatch(/^__Host-.*; Secure/);
  const [cookie] = granted.split(";");

  const foreign = { cookie, origin: "https://other.example" };
  expect((await post("/memories", { text: "Rent is 1." }, foreign)).status).toBe(403);
  const saved = await post("/memories", { text: "월세는 92만 원." }, { cookie });
  expect([saved.status, saved.headers.get("location").split("?")[0]]).toEqual([303, "/memories/0"]);
  const exported = await site.fetch(`${site.origin}/export?format=txt`, { headers: { cookie } });
  expect(await exported.text()).toMatch(/^\d{4}-\d\d-\d\d 월세는 92만 원\.\n$/);
});

import fs from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { answerOf } from "../../support/oauth.js";
import { checkedFetch, expectRefusal, oauthServer, stopClock } from "../../support/oauth-server.js";
import { command } from "../../support/command.js";
import { ACCESS_KEY, TOKEN } from "../../support/process.js";
import { linesOf } from "../../support/stores.js";

const confidential = { metadata: { token_endpoint_auth_method: "client_secret_post" } };
const read = (dir, name = "GRANTS.json") => fs.readFileSync(join(dir, name), "utf8");

/** Unlike vitest's own polling, this leaves a stopped clock alone. */
async function until(holds: () => boolean) {
  do await setTimeout(30);
  while (!holds());
}

test("strangers store nothing, and a restart can fall between any two steps", async () => {
  const first = await oauthServer();
  const before = fs.readdirSync(first.dir);
  const client = await first.newClient();
  await first.approve(first.authorizeUrl(client), { access_key: "wrong" });
  await first.redeem(client, "guess");
  await first.refresh(client, "guess");
  await first.revoke(client, "guess");
  expect(fs.readdirSync(first.dir)).toEqual(before);
  const restart = async (server, env = {}) => {
    await server.close();
    return oauthServer(first.dir, env);
  };
  const second = await restart(first);
  const code = await second.codeFor(client);
  const third = await restart(second);
  const tokens = await (await third.redeem(client, code)).json();
  const rekeyed = await restart(third, {
    OAUTH_ACCESS_KEY: `new-${ACCESS_KEY}`,
    MCP_BEARER_TOKEN: `new-${TOKEN}`,
  });
  expect([await rekeyed.statusWith(tokens.access_token), await rekeyed.statusWith(TOKEN)]).toEqual([
    200, 401,
  ]);
  const moved = await restart(rekeyed, { MCP_PUBLIC_HOSTNAME: "other.example.com" });
  expect(await moved.statusWith(tokens.access_token)).toBe(401);
  await expectRefusal(moved.refresh(client, tokens.refresh_token), 400, "invalid_grant", /unknown/);
});

test("no secret reaches a file, the server's log or a note", async () => {
  const { base, dir, logs, signIn } = await oauthServer();
  const { client, answer, tokens } = await signIn(confidential);
  for (const secret of [
    client.client_secret,
    answer.code,
    tokens.access_token,
    tokens.refresh_token,
  ]) {
    const reply = await httpCaller(base, tokens.access_token)("note", { text: `Keep ${secret}` });
    expect(reply).toEqual({
      isError: true,
      text: expect.stringContaining("token or client secret"),
    });
    expect(read(dir) + logs.join("")).not.toContain(secret.slice(-30));
  }
  expect(JSON.parse(read(dir)).version).toBe(2);
  if (process.platform !== "win32")
    expect(fs.statSync(join(dir, "GRANTS.json")).mode & 0o777).toBe(0o600);
});

test("two servers on one folder lose none of each other's grants", async () => {
  const one = await oauthServer();
  const two = await oauthServer(one.dir);
  for (const { tokens } of await Promise.all([one, two, one, two].map(({ signIn }) => signIn()))) {
    expect([
      await one.statusWith(tokens.access_token),
      await two.statusWith(tokens.access_token),
    ]).toEqual([200, 200]);
  }
});

test("damaged grants are explained and kept, and stop only OAuth", async () => {
  const { dir, signIn, formAt, authorizeUrl, open, refresh, statusWith } = await oauthServer();
  const { client, tokens } = await signIn();
  const submit = await formAt(authorizeUrl(client));
  const sound = read(dir);
  fs.writeFileSync(join(dir, "GRANTS.json"), sound.slice(0, 50));
  expect([await statusWith(TOKEN), await statusWith(tokens.access_token)]).toEqual([200, 401]);
  await expectRefusal(
    refresh(client, tokens.refresh_token),
    503,
    "temporarily_unavailable",
    /^GRANTS.json is damaged/,
  );
  for (const page of [await open(authorizeUrl(client)), await submit()]) {
    expect(await page.text()).toContain("GRANTS.json is damaged");
  }
  expect((await oauthServer(dir)).logs.join("")).toContain("GRANTS.json is damaged");
  expect(read(dir)).toBe(sound.slice(0, 50));
  fs.writeFileSync(join(dir, "GRANTS.json"), sound);
  expect(await statusWith(tokens.access_token)).toBe(200);
});

test("the thousandth approval is the last", async () => {
  const { dir, signIn, approve, authorizeUrl } = await oauthServer();
  const { client } = await signIn();
  const grants = Array(999).fill(JSON.parse(read(dir)).grants[0]);
  fs.writeFileSync(join(dir, "GRANTS.json"), JSON.stringify({ ...JSON.parse(read(dir)), grants }));
  expect(answerOf(await approve(authorizeUrl(client)))).toHaveProperty("code");
  expect(await (await approve(authorizeUrl(client))).text()).toContain("already 1000 approvals");
});

test("activity is saved once a minute at most, and a client cannot pose as the owner", async () => {
  const pass = stopClock();
  const { base, dir, signIn } = await oauthServer();
  const { tokens } = await signIn({ metadata: { client_name: "command line" } });
  const call = httpCaller(base, tokens.access_token);
  fs.writeFileSync(join(dir, "ACTIVITY.json"), "{");
  const start = Date.now();
  for (const [seconds, saved] of [
    [0, 0],
    [59, 0],
    [1, 60_000],
  ]) {
    pass(seconds);
    await call("note", { text: `After ${seconds}` });
    await until(() => read(dir, "ACTIVITY.json").includes(`"wrote":${start + saved}`));
  }
  expect(linesOf(dir, "SEALS.txt")[0]).toMatch(/ command line \(a client\)$/);
});

test("the commands list who woke and wrote, and revoke on a running server", async () => {
  const { base, dir, signIn, statusWith, refresh } = await oauthServer();
  const [claude, other] = [await signIn(), await signIn({ metadata: { client_name: "Other" } })];
  await httpCaller(base, claude.tokens.access_token)("wake");
  await httpCaller(base)("note", { text: "Rent is 900" });
  // A call is answered before its time is saved.
  await until(() => /"woke".*"wrote"/.test(read(dir, "ACTIVITY.json")));
  const { clients } = JSON.parse((await command(dir, ["clients", "--json"])).stdout);
  const time = expect.stringMatching(/^\d{4}-.*Z$/);
  expect(clients).toMatchObject([
    { name: "Claude", clientId: claude.client.client_id, lastWokeAt: time, lastWroteAt: null },
    { name: "Other", approvedAt: time, lastWokeAt: null },
    { id: "static", lastWokeAt: null, lastWroteAt: time },
  ]);
  const revoked = await command(dir, ["clients", "revoke", clients[0].id, "--json"]);
  expect(JSON.parse(revoked.stdout)).toMatchObject({ ok: true, name: "Claude" });
  expect([
    await statusWith(claude.tokens.access_token),
    await statusWith(other.tokens.access_token),
  ]).toEqual([401, 200]);
  await expectRefusal(
    refresh(claude.client, claude.tokens.refresh_token),
    400,
    "invalid_grant",
    /revoked/,
  );
  const [listed, unknown] = await Promise.all([
    command(dir, ["clients"]),
    command(dir, ["clients", "revoke", clients[0].id]),
  ]);
  expect(listed.stdout).toMatch(/never +never +"Other" at claude\.ai/);
  expect(listed.stdout).not.toContain('"Claude"');
  expect(unknown).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("No connected client"),
  });
});

test("generated bad input gets only the answers that OpenAPI declares", async () => {
  const server = await oauthServer();
  const { client, tokens } = await server.signIn(confidential);
  const submit = await server.formAt(server.authorizeUrl(client));
  const names = fc.constantFrom(
    "client_id",
    "client_name",
    "redirect_uri",
    "redirect_uris",
    "resource",
    "state",
    "code_verifier",
    "request",
    "decision",
    "__proto__",
  );
  // Never https: the server would fetch such a client id.
  const url = fc.webUrl({ validSchemes: ["http"] });
  const text = fc.oneof(fc.string({ unit: "binary" }), url, fc.json(), fc.base64String());
  await fc.assert(
    fc.asyncProperty(names, text, fc.json(), async (name, value, body) => {
      const fields = { [name]: value };
      const authorization = `Basic ${Buffer.from(value).toString("base64")}`;
      const responses = await Promise.all([
        checkedFetch(`${server.base}/register`, { method: "POST", body }),
        server.register({ ...fields, redirect_uris: [value] }),
        server.open(server.authorizeUrl(client, fields)),
        submit({ decision: "deny", ...fields }),
        server.redeem(client, value, fields, { authorization }),
        server.refresh(client, value, fields),
      ]);
      for (const { status } of responses) expect(status).toBeLessThan(500);
    }),
    { numRuns: 25 },
  );
  expect(await server.statusWith(tokens.access_token)).toBe(200);
});

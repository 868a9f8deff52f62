// Other people's programs, against a real server process.
import fs from "node:fs";
import { request } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { oauthSteps, signIn } from "../../support/oauth.js";
import { sideServer, sparePort } from "../../support/oauth-loopback.js";
import { serveProcess, start, TOKEN } from "../../support/process.js";
import { tempFolder } from "../../support/stores.js";

const CONFORMANCE = [".tools/conda/bin/node", ".tools/conformance/node_modules/.bin/conformance"];

/** These checks call diagnostic tools that only the suite's reference server has. */
const UNTESTABLE = {
  "server-stateless": [
    "ServerRejectsUndeclaredCapability",
    "MissingCapabilityHttp400",
    "HttpServerNoIndependentRequestsOnStream",
    "ServerNoLogWithoutLogLevel",
  ],
};

async function serve(dir = tempFolder()) {
  const server = await serveProcess(dir);
  onTestFinished(async () => {
    await server.stop();
  });
  return server;
}

function run(command: string[], env = {}) {
  const running = start(command, env);
  onTestFinished(async () => {
    running.child.kill();
    await running.finished;
  });
  const printed = (pattern: RegExp) =>
    vi.waitFor(() => {
      const text = running.output.stdout + running.output.stderr;
      expect(text).toMatch(pattern);
      return pattern.exec(text)[0];
    }, 45_000);
  /** Plays the owner and the browser, once the program has printed where to go. */
  const approve = async (base: string) => {
    const approved = await oauthSteps(base).approve(
      await printed(/http:\S+\/authorize\?\S+(?=\s)/),
    );
    await vi.waitFor(() => fetch(approved.headers.get("location")), 10_000);
  };
  return { ...running, printed, approve };
}

test("mcp-remote signs in and carries a note", async () => {
  const { base } = await serve();
  const remote = run(
    [process.execPath, "node_modules/mcp-remote/dist/proxy.js", `${base}/mcp`, await sparePort()],
    { MCP_REMOTE_CONFIG_DIR: tempFolder(), BROWSER: "true" },
  );
  const send = (id, method, params) =>
    remote.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send(1, "initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
  await remote.approve(base);
  await remote.printed(/"serverInfo"/);
  send(2, "tools/call", { name: "apocrypha_note", arguments: { text: "Rent is 900" } });
  await remote.printed(/"text":"[^"]*#0/);
  expect((await httpCaller(base)("recall", { pattern: "rent" })).text).toContain("Rent is 900");
});

test.each([
  "server-initialize",
  "ping",
  "tools-list",
  "dns-rebinding-protection",
  "http-header-validation",
  "server-stateless",
])("the conformance scenario %s passes", async (scenario) => {
  const { base } = await serve();
  // The suite cannot send a token, so a proxy adds one and leaves the rest alone.
  const proxy = await sideServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${TOKEN}` };
    const onward = request(`${base}/mcp`, { method: incoming.method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  const { code, stdout } = await run([
    ...CONFORMANCE,
    "server",
    "--url",
    `${proxy}/mcp`,
    "--scenario",
    scenario,
  ]).finished;
  const untestable = UNTESTABLE[scenario] ?? [];
  expect(stdout).toMatch(new RegExp(`Passed: [1-9]\\d*/\\d+, ${untestable.length} failed`));
  for (const check of untestable)
    expect(stdout).toMatch(new RegExp(`${check}:.*\\s+Error: Not testable`));
  expect(code).toBe(untestable.length > 0 ? 1 : 0);
});

test("the conformance suite's authorization scenarios pass", async () => {
  const { base } = await serve();
  const port = await sparePort();
  const client = await oauthSteps(base).newClient({
    redirect_uris: [`http://127.0.0.1:${port}/callback`],
  });
  const suite = run([
    ...CONFORMANCE,
    "authorization",
    "--url",
    base,
    "--client-id",
    client.client_id,
    "--port",
    port,
    "--resource",
    `${base}/mcp`,
  ]);
  await suite.approve(base);
  const { code, stdout } = await suite.finished;
  expect(stdout).toMatch(/authorization-code-grant: [1-9]\d* passed, 0 failed/);
  expect(code, stdout).toBe(0);
});

test("10,000 registrations store nothing and displace nobody", async () => {
  const dir = tempFolder();
  const { base } = await serve(dir);
  const steps = oauthSteps(base);
  const { tokens } = await signIn(base);
  const waiting = await steps.newClient();
  // The signed-in client's own calls are recorded in ACTIVITY.json.
  const files = () =>
    fs
      .readdirSync(dir)
      .filter((name) => !name.includes("ACTIVITY"))
      .map((name) => [name, fs.statSync(`${dir}/${name}`).mtimeMs]);
  const before = files();
  for (let round = 0; round < 200; round++) {
    const flood = Array.from({ length: 50 }, () => steps.newClient());
    expect(await steps.statusWith(tokens.access_token)).toBe(200);
    await Promise.all(flood);
  }
  expect(files()).toEqual(before);
  expect((await steps.redeem(waiting, await steps.codeFor(waiting))).status).toBe(200);
});

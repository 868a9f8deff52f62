import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { examine } from "../../../src/handlers/health/checks.js";
import { TOKEN } from "../../support/process.js";
import { testServer } from "../../support/server.js";

const RESOURCE = "/.well-known/oauth-protected-resource/mcp";
const ISSUER = "/.well-known/oauth-authorization-server";

/** A proxy in front of a real server. `tamper` may change the reply to each step. */
async function behindProxy(tamper) {
  const { base, dir } = await testServer();
  const steps = [];
  const forward = async (request, response) => {
    const { authorization } = request.headers;
    const step = authorization ? "tools" : request.url;
    steps.push(step);
    const real = await fetch(base + request.url, {
      method: request.method,
      headers: { "content-type": "application/json", ...(authorization && { authorization }) },
      body: (await text(request)) || undefined,
    });
    const challenge = real.headers.get("www-authenticate")?.replace(base, origin) ?? "";
    const reply = {
      status: real.status,
      challenge,
      body: (await real.text()).replaceAll(base, origin),
    };
    const sent = { ...reply, ...tamper(step, reply) };
    if (sent.hangs) return;
    response.writeHead(sent.status, { "www-authenticate": sent.challenge, location: "/elsewhere" });
    response.end(sent.body);
  };
  const proxy = createServer((request, response) => void forward(request, response));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const origin = `http://127.0.0.1:${proxy.address().port}`;
  const problems = async (token = TOKEN) => {
    const results = await examine({
      MEMORY_DIR: dir,
      PORT: new URL(origin).port,
      MCP_BEARER_TOKEN: token,
    });
    return results.flatMap(({ check, remedy }) => (remedy ? `${check}: ${remedy}` : []));
  };
  return { steps, problems };
}

const answer =
  (status, body = "<html>") =>
  () => ({ status, body });
const swap =
  (from, to) =>
  ({ body, challenge }) => ({
    body: body.replace(from, to),
    challenge: challenge.replace(from, to),
  });

test.for([
  ["another site", "/healthz", answer(200), /^health: Something else answers/],
  ["a failing store", "/healthz", answer(503, '{"ok":false,"version":"1"}'), /^health: .*disk/],
  ["a wrong Host", "/healthz", answer(403, '{"error":"forbidden_host"}'), /^health: .*pass Host/],
  ["a rate limit", "/healthz", answer(429), /^health: .*rate limit/],
  ["an open door", "/mcp", answer(200), /^challenge: .*add no Authorization/],
  ["a lost challenge", "/mcp", () => ({ challenge: "Basic" }), /^challenge: .*WWW-Authenticate/],
  ["another origin's challenge", "/mcp", swap("http:", "https:"), /^challenge: .*other settings/],
  ["a rule against dot files", RESOURCE, answer(403), /^resource: .*dot files/],
  ["another resource", RESOURCE, swap("/mcp", "/mcp/"), /^resource: .*other settings/],
  ["an issuer that is not served", ISSUER, answer(404), /^issuer: .*Pass every path/],
  ["another issuer", ISSUER, swap("http:", "https:"), /^issuer: .*other settings/],
  ["another token endpoint", ISSUER, swap("/token", "/other"), /^issuer: .*other settings/],
  ["no PKCE", ISSUER, swap("S256", "plain"), /^issuer: /],
  ["an older version", "tools", swap(/apocrypha_zoom/g, "zoom"), /^tools: Restart/],
  ["a redirect, which it does not follow", "tools", answer(307), /^tools: .*not a redirect/],
])("finds %s", async ([, at, change, fix]) => {
  const { problems, steps } = await behindProxy((step, reply) => step === at && change(reply));
  expect(await problems()).toEqual([expect.stringMatching(fix)]);
  // One request carries the token, and only to a server that has shown itself healthy.
  expect(steps.filter((step) => step === "tools")).toHaveLength(at === "/healthz" ? 0 : 1);
});

test("finds a server that has another token", async () => {
  const { problems } = await behindProxy(() => undefined);
  expect(await problems("a-token-that-is-not-the-servers")).toEqual([
    expect.stringMatching(/^tools: .*MCP_BEARER_TOKEN/),
  ]);
});

test("gives up on a silent server after ten seconds", async () => {
  const { problems } = await behindProxy(() => ({ hangs: true }));
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(AbortSignal.timeout(50));
  onTestFinished(() => timeout.mockRestore());
  expect(await problems()).toEqual([expect.stringMatching(/^health: Start the server/)]);
  expect(timeout).toHaveBeenCalledWith(10_000);
});

test("any other reply is one finding, never a crash", async () => {
  let garbled;
  const { problems } = await behindProxy((step) => step === garbled.step && garbled);
  const replies = fc.record({
    step: fc.constantFrom("/healthz", "/mcp", RESOURCE, ISSUER, "tools"),
    status: fc.integer({ min: 200, max: 599 }),
    challenge: fc.string(),
    body: fc.oneof(fc.string({ unit: "binary" }), fc.json()),
  });
  const property = fc.asyncProperty(replies, async (reply) => {
    garbled = reply;
    expect(await problems()).toHaveLength(1);
  });
  await fc.assert(property, { numRuns: 25 });
});

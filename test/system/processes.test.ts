import { once } from "node:events";
import fs from "node:fs";
import { request } from "node:http";
import { text as textOf } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { httpCaller } from "../support/clients.js";
import { edit } from "../support/damage.js";
import { cli, serveProcess, TOKEN } from "../support/process.js";
import { facts, linesOf, storeWith, tempFolder } from "../support/stores.js";

async function served(dir: string, env = {}) {
  const server = await serveProcess(dir, env);
  onTestFinished(() => server.stop().then());
  return server;
}

test("with no settings it makes its folder and secrets, and logs neither secret", async () => {
  const home = tempFolder();
  const unset = { MEMORY_DIR: "", MCP_BEARER_TOKEN: "", OAUTH_ACCESS_KEY: "" };
  const env = { ...unset, HOME: home, USERPROFILE: home, XDG_DATA_HOME: home, LOCALAPPDATA: home };
  const server = await served("", env);
  const { bearerToken, accessKey } = JSON.parse((await cli("", ["connect", "--json"], env)).stdout);
  const reply = await httpCaller(server.base, bearerToken)("note", { text: "Private fact." });
  expect(reply.text).toMatch(/^Saved as #0\.$/m);
  expect(fs.readdirSync(home, { recursive: true }).join()).toContain("LOG.txt");
  const { stdout, stderr } = await server.stop();
  expect(stdout).toMatch(/run: .* connect"/);
  expect(stdout + stderr).not.toMatch(new RegExp(`${bearerToken}|${accessKey}|Private`));
});

test("two servers and the command line share a store, even when its log is renamed over", async () => {
  const dir = storeWith(facts(1));
  const calls = (await Promise.all([served(dir), served(dir)])).map(({ base }) => httpCaller(base));
  await Promise.all(calls.map((call) => call("wake")));
  edit(dir, "LOG.txt", (bytes) => bytes);
  const texts = Array.from({ length: 61 }, (_, index) => `Note ${index}.`);
  const replies = await Promise.all([
    cli(dir, ["note", texts[0]]).then(({ stdout }) => ({ text: stdout })),
    ...texts.slice(1).map((text, index) => calls[index % 2]("note", { text })),
  ]);
  const stored = linesOf(dir).map((line) => line.replace(/^#\d+ \S+ /, ""));
  expect(replies.map(({ text }) => stored[Number(/#(\d+)/.exec(text)[1])])).toEqual(texts);
  expect(stored).toHaveLength(62);
});

test.runIf(process.platform !== "win32")("SIGTERM lets the requests in hand finish", async () => {
  const server = await served(tempFolder());
  const headers = {
    authorization: `Bearer ${TOKEN}`,
    "content-type": "application/json",
    expect: "100-continue",
  };
  const inHand = request(`${server.base}/mcp`, { method: "POST", headers });
  await once(inHand, "continue");
  const stopped = server.stop("SIGTERM");
  await expect.poll(() => server.output.stdout, { timeout: 10_000 }).toContain("Stopping");
  const params = { name: "apocrypha_note", arguments: { text: "Just in time." } };
  inHand.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }));
  const [response] = await once(inHand, "response");
  expect(await textOf(response)).toContain("Saved as #0.");
  expect((await stopped).code).toBe(0);
});

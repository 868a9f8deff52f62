import { once } from "node:events";
import fs from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { httpCaller } from "../support/clients.js";
import { edit, RESHAPINGS } from "../support/damage.js";
import { cli, serveProcess, TOKEN } from "../support/process.js";
import { facts, linesOf, snapshotOf, storeWith, tempFolder } from "../support/stores.js";

async function served(dir: string, env = {}) {
  const server = await serveProcess(dir, env);
  onTestFinished(() => server.stop().then());
  return server;
}

test("the tools take words and flags, and a refusal exits 1", async () => {
  const dir = storeWith(facts(3));
  const note = await cli(dir, [
    "note",
    "Rent",
    "rose.",
    "--replaces",
    "0",
    "--replaces=#1",
    "--pin",
  ]);
  expect(note).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Saved as #3/) });
  expect(linesOf(dir)[3]).toMatch(/ \[pin\] \[replaces #0 #1\] Rent rose\.$/);
  expect(await cli(dir, ["wake"])).toMatchObject({ code: 1, stdout: "" });
  const sleep = await cli(dir, ["sleep", "2-3", "Rent", "rose.", "--json"]);
  expect(JSON.parse(sleep.stdout).ok).toBe(true);
  expect(linesOf(dir, "TREE/2")[1]).toBe("Rent rose.");
});

test("wrong usage exits 2, and --version names the package's", async () => {
  const dir = tempFolder();
  const runs = [["--version"], [], ["note"], ["wake", "--colour"]].map((args) => cli(dir, args));
  const [version, ...wrong] = await Promise.all(runs);
  expect(version.stdout.trim()).toBe(JSON.parse(fs.readFileSync("package.json", "utf8")).version);
  expect(wrong.map(({ code }) => code)).toEqual([2, 2, 2]);
});

test("with no settings it makes its folder and secrets, and logs neither secret", async () => {
  const home = tempFolder();
  const unset = { MEMORY_DIR: "", MCP_BEARER_TOKEN: "", OAUTH_ACCESS_KEY: "" };
  const env = { ...unset, HOME: home, USERPROFILE: home, XDG_DATA_HOME: home, LOCALAPPDATA: home };
  const server = await served("", env);
  const { bearerToken, accessKey } = JSON.parse((await cli("", ["connect", "--json"], env)).stdout);
  const reply = await httpCaller(server.base, bearerToken)("note", { text: "Private fact." });
  expect(reply.text).toBe("Saved as #0.");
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

test("verify exits 1 on damage, a dry run changes nothing, and repair mends it", async () => {
  const dir = storeWith(facts(3));
  const sound = snapshotOf(dir);
  edit(dir, "LOG.txt", RESHAPINGS.CRLF);
  const [verify, dryRun] = await Promise.all([
    cli(dir, ["verify"]),
    cli(dir, ["repair", "--dry-run"]),
  ]);
  expect(verify).toMatchObject({ code: 1, stdout: expect.stringContaining("CRLF") });
  expect(dryRun.stdout).toContain("Lay the lines of LOG.txt out again");
  expect(fs.existsSync(join(dir, "SAVED"))).toBe(false);
  expect((await cli(dir, ["repair"])).code).toBe(0);
  expect(snapshotOf(dir)).toEqual(sound);
});

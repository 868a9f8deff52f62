// Giving a client topics, and what the owner is shown of it.
import fs from "node:fs";
import { join } from "node:path";
import ICAL from "ical.js";
import { expect, test } from "vitest";
import { Clients } from "../../../src/runtime/auth/clients.js";
import { httpCaller } from "../../support/clients.js";
import { command } from "../../support/command.js";
import { answerOf } from "../../support/oauth.js";
import { checkedFetch, oauthServer, stopClock } from "../../support/oauth-server.js";
import { ACCESS_KEY, TOKEN } from "../../support/process.js";
import { storeWith } from "../../support/stores.js";

const MEMORIES = [
  "[until 2099-01-31] [topic work] The Kestrel contract ends.",
  "[topic work] The day rate is 450.",
  "[until 2099-02-01] [topic money] The loan is due.",
  "[topic health] The knee needs surgery.",
  "The cat is called Miso.",
];

async function served() {
  const server = await oauthServer(storeWith(MEMORIES));
  const clients = new Clients(server.dir, `${server.base}/mcp`);
  const run = (...args: string[]) => command(server.dir, args, { PORT: new URL(server.base).port });
  const json = async (...args: string[]) => JSON.parse((await run(...args, "--json")).stdout);
  /** Which of the five a token's brief holds. */
  const seenBy = async (token: string) => {
    const headers = { authorization: `Bearer ${token}` };
    const text = await (await checkedFetch(`${server.base}/brief`, { headers })).text();
    return ["Kestrel", "rate", "loan", "knee", "Miso"]
      .filter((word) => text.includes(` ${word}`))
      .join();
  };
  return { ...server, clients, run, json, seenBy };
}

const ticked = (page: string) =>
  [...page.matchAll(/value="(\w+)" checked/g)].map(([, value]) => value);

test("topics from the approval page survive a refresh and a wrong key, and can be changed later", async () => {
  const { newClient, authorizeUrl, open, approve, redeem, refresh, clients, seenBy } =
    await served();
  const client = await newClient();
  const url = authorizeUrl(client);
  expect(ticked(await (await open(url)).text())).toEqual([]);
  expect(ticked(await (await approve(url, { topics: "money", access_key: "x" })).text())).toEqual([
    "money",
  ]);
  expect((await approve(url, { topics: "hobbies" })).status).toBe(400);
  const { code } = answerOf(await approve(url, { topics: "money" }));
  const first = await (await redeem(client, code)).json();
  const { access_token } = await (await refresh(client, first.refresh_token)).json();
  expect(await seenBy(access_token)).toBe("loan");
  expect(ticked(await (await open(url)).text())).toEqual(["money"]);
  await clients.change(clients.list()[0].id, { topics: ["health"] });
  expect(await seenBy(access_token)).toBe("knee");
});

test.each(["Claude Code (apocrypha)", "Codex", "Gemini CLI MCP Client", "OpenCode"])(
  "the approval page starts %s with work, and counts it",
  async (client_name) => {
    const { newClient, authorizeUrl, open } = await served();
    const page = await (await open(authorizeUrl(await newClient({ client_name })))).text();
    expect(ticked(page)).toEqual(["work"]);
    expect(page).toContain("only work (2 memories now)");
  },
);

test("the commands limit a token and a hook, and refuse what is no list of topics", async () => {
  const { run, json, seenBy, clients } = await served();
  const hookOf = ({ snippet }) => /apoc_nt_[\w-]+/.exec(snippet)[0];
  const [script, usual, all] = await Promise.all([
    json("clients", "add", "Script", "--topics", "Work, money"),
    json("connect", "codex"),
    json("connect", "codex", "--topics", "all"),
  ]);
  expect(await seenBy(script.token)).toBe("Kestrel,rate,loan");
  expect(await seenBy(hookOf(usual))).toBe("Kestrel,rate");
  expect(usual.sees).toBe("Codex is to see only work (2 memories now).");
  expect(await seenBy(hookOf(all))).toBe("Kestrel,rate,loan,knee,Miso");
  expect((await run("clients")).stdout).toContain('"Script", a token, only work and money');
  for (const list of ["", "none", "work,hobbies", "all,work"]) {
    expect(await run("clients", "add", "Bad", "--topics", list)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("some of housing,money"),
    });
  }
  expect((await run("connect", "claude", "--topics", "work")).stderr).toContain("approval page");
  expect(clients.list()).toHaveLength(4);
  const unlimited = await json("clients", "add", "Everything", "--topics", "all");
  expect(await seenBy(unlimited.token)).toBe("Kestrel,rate,loan,knee,Miso");
});

test("the approval page starts with the topics of that agent's set-up, for a day", async () => {
  const pass = stopClock();
  const { run, newClient, authorizeUrl, open, statusWith, json } = await served();
  const pageOf = async (client_name) =>
    (await open(authorizeUrl(await newClient({ client_name })))).text();
  await run("connect", "codex", "--topics", "work,money");
  expect(ticked(await pageOf("Codex"))).toEqual(["work", "money"]);
  expect(await pageOf("Codex")).toContain("only work and money (3 memories now)");
  expect(ticked(await pageOf("Claude Code"))).toEqual(["work"]);
  const { snippet } = await json("connect", "codex", "--topics", "all");
  await statusWith(/apoc_nt_[\w-]+/.exec(snippet)[0]);
  expect(ticked(await pageOf("Codex"))).toEqual([]);
  pass(86_400 + 60);
  expect(ticked(await pageOf("Codex"))).toEqual(["work"]);
  expect((await json("connect", "opencode", "--topics", "all")).sees).toContain("approval page");
});

test("unticking every topic approves nothing, and every memory takes a choice of its own", async () => {
  const { newClient, authorizeUrl, open, approve, clients } = await served();
  const url = authorizeUrl(await newClient({ client_name: "Codex" }));
  expect(await (await open(url)).text()).toMatch(/<select name="sees"[^>]*><option value="ticked"/);
  const slip = await approve(url, { sees: "ticked" });
  expect([slip.status, await slip.text()]).toEqual([
    400,
    expect.stringMatching(/No topic is ticked.*name="sees"/s),
  ]);
  await approve(url, { sees: "ticked", topics: "work" });
  await approve(url, { sees: "all", topics: "work" });
  await approve(url);
  expect(
    clients
      .list()
      .slice(0, -1)
      .map(({ topics }) => topics),
  ).toEqual([["work"], null, null]);
});

test("a client of the same name does not move another's place in a list", async () => {
  const many = Array.from({ length: 300 }, (_, n) => `[topic work] ${n} ${"word ".repeat(45)}end`);
  const { base, dir } = await oauthServer(storeWith(many, { settled: false }));
  const clients = new Clients(dir, `${base}/mcp`);
  const namesake = async () =>
    httpCaller(base, (await clients.add("Codex", { topics: ["work"] })).token);
  const [one, other] = [await namesake(), await namesake()];
  await one("list");
  await other("withdraw", { ids: [0] });
  await other("list");
  expect((await one("list", { part: 2 })).text).toContain("Start again");
  expect((await other("list", { part: 2 })).isError).toBe(false);
});

test("guessing a hidden memory's text confirms nothing, even under its writer's name", async () => {
  const { base, clients } = await served();
  const whole = httpCaller(base, (await clients.add("Claude")).token);
  const limited = httpCaller(base, (await clients.add("Claude", { topics: ["work"] })).token);
  await whole("note", { text: "The biopsy was clear." });
  await whole("note", { text: "The divorce is filed.", topic: "legal" });
  await whole("withdraw", { ids: [6] });
  const replies = [];
  for (const text of [
    "Nobody noted this.",
    "The biopsy was clear.",
    "The divorce is filed.",
    "The knee needs surgery.",
  ]) {
    replies.push((await limited("note", { text })).text);
  }
  expect(replies).toEqual([8, 9, 10, 11].map((id) => `Saved as #${id}, topic work.`));
});

test("a hook's token lapses after a day unless it was used", async () => {
  const pass = stopClock();
  const { clients, statusWith } = await served();
  const used = await clients.add("Used", { lapsesIfUnused: true });
  const unused = await clients.add("Unused", { lapsesIfUnused: true });
  const named = await clients.add("Named");
  pass(86_399);
  expect(await statusWith(used.token)).toBe(200);
  expect(clients.list().map(({ isWaiting }) => isWaiting)).toEqual([false, true, false, false]);
  pass(1);
  expect(await Promise.all([used, unused, named].map(({ token }) => statusWith(token)))).toEqual([
    200, 401, 200,
  ]);
  expect(clients.list().map(({ name }) => name)).toEqual(["Used", "Named", "static token"]);
});

test("an approval waits until it is redeemed, and a search counts as use", async () => {
  const { base, newClient, codeFor, redeem, clients } = await served();
  const client = await newClient();
  const code = await codeFor(client);
  expect(clients.list()[0]).toMatchObject({ isWaiting: true, lastUsedAt: null });
  const { access_token } = await (await redeem(client, code)).json();
  await httpCaller(base, access_token)("search", { query: "loan" });
  await expect
    .poll(() => clients.list()[0])
    .toMatchObject({ isWaiting: false, lastUsedAt: expect.any(String), lastWokeAt: null });
});

test("a calendar's key opens its topics' dates and nothing else, until it is revoked", async () => {
  const { base, dir, logs, json, run, clients, statusWith, signIn, close } = await served();
  const made = await json("clients", "add", "Phone", "--calendar", "--topics", "money");
  expect(Object.keys(made)).toEqual(["id", "url"]);
  const key = new URL(made.url).searchParams.get("key");
  const response = await checkedFetch(made.url);
  expect(response.headers.get("content-type")).toBe("text/calendar; charset=utf-8");
  const events = new ICAL.Component(ICAL.parse(await response.text())).getAllSubcomponents(
    "vevent",
  );
  expect(events.map((event) => String(event.getFirstPropertyValue("dtstart")))).toEqual([
    "2099-02-01",
  ]);
  expect((await fetch(made.url, { method: "HEAD" })).status).toBe(200);
  for (const method of ["GET", "HEAD"]) {
    expect((await fetch(`${base}/calendar.ics`, { method })).status).toBe(401);
  }

  expect(await statusWith(key)).toBe(401);
  expect(
    (await fetch(`${base}/brief?key=${key}`, { headers: { authorization: `Bearer ${key}` } }))
      .status,
  ).toBe(401);
  const others = [
    TOKEN,
    ACCESS_KEY,
    (await clients.add("Script")).token,
    (await signIn()).tokens.access_token,
    "",
  ];
  for (const other of others) {
    const headers = { authorization: `Bearer ${other}` };
    expect((await checkedFetch(`${base}/calendar.ics?key=${other}`, { headers })).status).toBe(401);
  }
  expect((await httpCaller(base)("note", { text: `My calendar is ${made.url}` })).isError).toBe(
    true,
  );
  await run("clients", "revoke", made.id);
  expect((await checkedFetch(made.url)).status).toBe(401);
  await close();
  expect(logs.join("") + fs.readFileSync(join(dir, "GRANTS.json"), "utf8")).not.toContain(
    key.slice(-20),
  );
});

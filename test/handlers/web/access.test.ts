import { expect, test, vi } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { answerOf, oauthSteps, signIn } from "../../support/oauth.js";
import { stopClock } from "../../support/oauth-server.js";
import { formsOf, ownerOf } from "../../support/owner.js";
import { linesOf } from "../../support/stores.js";

/** The hidden fields of the first form with this action that holds `word`. */
function formOn({ body }, action: string, word = "") {
  const forms: string[] = body.match(new RegExp(`<form[^>]*action="${action}".*?</form>`, "gs"));
  const inputs = forms
    .find((form) => form.includes(word))
    .matchAll(/type="hidden" name="(\w+)" value="(.*?)"/g);
  return Object.fromEntries([...inputs].map(([, name, value]) => [name, value]));
}

async function withClaude(env = {}) {
  const owner = await ownerOf(undefined, env);
  const { client, tokens } = await signIn(owner.base);
  const steps = oauthSteps(owner.base);
  return {
    ...owner,
    id: formOn(await owner.get("/access"), "/access").client,
    call: httpCaller(owner.base, tokens.access_token),
    status: () => steps.statusWith(tokens.access_token),
    approveAgain: async () => {
      const { code } = answerOf(await steps.approve(steps.authorizeUrl(client)));
      await steps.redeem(client, code);
    },
    submit: async (action: string, fields = {}) =>
      owner.submit({ action, fields: formOn(await owner.get("/access"), action) }, fields),
    send: owner.submit,
    words: async () => (await owner.get("/access")).words,
  };
}

test("two clients of one name differ by id, local time, last write and the owner's name", async () => {
  stopClock();
  vi.setSystemTime("2027-03-04T23:30:00Z");
  const { base, dir, id, call, submit, words, approveAgain } = await withClaude({
    APOCRYPHA_TIME_ZONE: "Asia/Seoul",
  });
  const other = httpCaller(base, (await signIn(base)).tokens.access_token);
  await call("note", { text: "Rent is 900." });
  await call("note", { text: "Savings are <b>40." });
  await other("wake");
  await other("sleep", { range: "0-1", summary: "Rent and savings." });
  const time = "5 Mar 2027, 08:30";
  expect(await words()).toMatch(
    new RegExp(
      `${id}.*Last wokeneverLast wrote${time} #1 Savings are &lt;b&gt;40.*Last woke${time}Last wrote${time} The summary of #0-1`,
    ),
  );

  await submit("/access/name", { name: "<i>Phone" });
  await approveAgain();
  expect(await words()).toMatch(/&lt;i&gt;Phone .*It calls itself Claude/);
  await call("withdraw", { ids: [1] });
  expect(linesOf(dir, "SEALS.txt").at(-1)).toMatch(/ <i>Phone$/);
  await other("note", { text: "A secret." });
  await call("withdraw", { ids: [3] });
  expect(await words()).not.toContain("A secret.");
  for (const name of ["", " \u200b", `a${"\u0301\u0316".repeat(60_000)}`]) {
    expect((await submit("/access/name", { name })).status).toBe(400);
  }
});

test("limits apply from the next call, are shown for each sign-in, and can be undone", async () => {
  const owner = await withClaude();
  const { call, get, submit, words, approveAgain } = owner;
  await call("note", { text: "Rent is 900.", topic: "housing" });
  await approveAgain();
  const stale = {
    action: "/access/limits",
    fields: formOn(await get("/access"), "/access/limits"),
  };
  const limited = await submit("/access/limits", { read_only: "on", topics: "work" });
  expect(limited.words).toContain("now sees only work (0 memories now), and cannot write");
  expect(await words()).toMatch(
    /Read-only Only work.*Reads and writes Every topic.*The static token/,
  );
  expect((await call("note", { text: "Rent is 950." })).isError).toBe(true);
  expect((await call("wake")).text).not.toContain("Rent");
  expect((await owner.send(stale)).words).toContain("has changed since you opened the page");
  for (const action of ["/access/limits", "/access/set-up"]) {
    expect((await submit(action, { agent: "codex", sees: "ticked" })).words).toContain(
      "No topic is ticked",
    );
  }
  expect((await call("wake")).text).not.toContain("Rent");
  await owner.send(formsOf(limited, "Undo")[0]);
  expect((await call("wake")).text).toContain("Rent");
  expect((await call("note", { text: "Rent is 950." })).isError).toBe(false);
});

test("Revoke acts once on a double tap, and on one sign-in alone", async () => {
  const { id, get, post, follow, words, status, approveAgain } = await withClaude();
  await approveAgain();
  const form = formOn(await get("/access"), "/access");
  const taps = await Promise.all([post("/access", form), post("/access", form)]);
  expect([(await follow(taps[1])).words, await status()]).toEqual([
    expect.stringContaining(`Claude (${id}) no longer has access. Another client of that name`),
    401,
  ]);
  expect((await follow(await post("/access", { client: id }))).words).toContain("access already");
  expect((await words()).match(/Signed in through/g)).toHaveLength(1);
});

test("a token is made once and shown once, and so is a hook's", async () => {
  const { base, get, submit, logs } = await ownerOf();
  const page = await get("/access");
  for (const [action, fields] of [
    ["/access/token", { ...formOn(page, "/access/token"), name: "Script", read_only: "on" }],
    ["/access/set-up", { ...formOn(page, "/access/set-up"), agent: "codex" }],
  ]) {
    const taps = await Promise.all([submit({ action, fields }), submit({ action, fields })]);
    const [token, second] = taps.map(({ body }) => /apoc_nt_[\w-]+/.exec(body)[0]);
    expect(second).toBe(token);
    const call = httpCaller(base, token);
    expect([(await call("wake")).isError, (await call("note", { text: "No." })).isError]).toEqual([
      false,
      true,
    ]);
    expect((await get("/access")).body + logs.join()).not.toContain(token);
  }
  expect((await get("/access")).words.match(/A token that you made/g)).toHaveLength(2);
});

test("a name of spaces is refused with the reason, and makes no token", async () => {
  const { submit, words } = await withClaude();
  expect((await submit("/access/token", { name: "   " })).words).toContain("is empty");
  expect(await words()).not.toContain("A token that you made");
});

test("after a change of host name, an approved client is listed as unable to get in", async () => {
  const { dir, id, submit, close } = await withClaude();
  const token = /apoc_nt_[\w-]+/.exec((await submit("/access/token", { name: "Script" })).body)[0];
  await close();
  const { base, get } = await ownerOf(dir, { MCP_PUBLIC_HOSTNAME: "new.example.com" });
  const [able, unable] = (await get("/access")).words.split("No longer able to get in");
  expect(able).toContain("Script");
  expect(able).not.toContain(id);
  expect(unable).toContain(`${id} Cannot get in`);
  expect(await oauthSteps(base).statusWith(token)).toBe(200);
});

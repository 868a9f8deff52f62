import { once } from "node:events";
import fs from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { oauthSteps } from "../../support/oauth.js";
import { formsOf, ownerOf, signedIn, textsOf, visitor } from "../../support/owner.js";
import { ACCESS_KEY, TOKEN } from "../../support/process.js";
import { testServer } from "../../support/server.js";
import { facts, linesOf, snapshotOf, storeWith } from "../../support/stores.js";

const PAGES =
  "/ /coming /new /cover /blocks/0-1 /blocks/0-1/forget /memories /memories/0 /memories/0/retire /memories/0/withdraw /review /backup /access /health /health/verify /export".split(
    " ",
  );
const FORMS = {
  "/memories": { text: "Planted." },
  "/blocks/0-1/forget": {},
  "/memories/change": { ids: "0", action: "pin" },
  "/review": { "about-0": "end" },
  "/memories/0/withdraw": {},
  "/access/sign-out": {},
  "/access": {},
};
const KEY = { access_key: ACCESS_KEY };
const isOpenTo = async (who) => (await who.get("/memories")).status === 200;

afterEach(() => void vi.restoreAllMocks());

test("signed out, every page is the key form and no form does anything", async () => {
  const { base, dir } = await testServer(storeWith(facts(4)));
  const before = snapshotOf(dir);
  for (const stranger of [visitor(base), visitor(base, `apocrypha_session=${ACCESS_KEY}`)]) {
    for (const path of PAGES) {
      const { status, body } = await stranger.get(path);
      expect([path, status]).toEqual([path, path === "/" ? 200 : 403]);
      expect(body).toContain('type="password"');
      expect(body).not.toMatch(/Fact number|About 0/);
    }
    for (const [path, fields] of Object.entries(FORMS)) {
      expect((await stranger.post(path, fields)).status).toBe(403);
    }
  }
  expect((await visitor(base).get("/")).body.match(/<input/g)).toHaveLength(1);
  expect(snapshotOf(dir)).toEqual(before);
});

test("every page is uncached, unframed and loads nothing from elsewhere", async () => {
  const owner = await ownerOf(storeWith(facts(4)));
  for (const path of PAGES) {
    const { status, headers } = await owner.get(path);
    expect([path, status, headers.get("cache-control")]).toEqual([path, 200, "no-store"]);
    if (headers.has("content-disposition")) continue;
    const policy = headers.get("content-security-policy");
    expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect(policy).toContain("form-action 'self'");
    expect(policy).not.toMatch(/unsafe|http|\*/);
  }
});

test.each([
  [{}, "apocrypha_session", ""],
  [{ MCP_PUBLIC_HOSTNAME: "memory.example.com" }, "__Host-apocrypha_session", "; Secure"],
])("the cookie with %j", async (env, name, secure) => {
  const { base } = await testServer(undefined, env);
  const { headers } = await visitor(base).post("/", KEY);
  expect(headers.get("set-cookie")).toMatch(
    new RegExp(`^${name}=[\\w-]{43}; Max-Age=604800; Path=/; HttpOnly; SameSite=Lax${secure}$`),
  );
  expect(await isOpenTo(await signedIn(base))).toBe(true);
});

test("a browser's cookie on loopback is limited to a private path, which outlasts a restart", async () => {
  const first = await testServer();
  const pathFrom = async (base: string) => {
    const headers = { "sec-fetch-mode": "navigate" };
    const sent = request(base, { method: "POST", headers }).end(`access_key=${ACCESS_KEY}`);
    const [reply] = await once(sent, "response");
    const [, path] = /; Path=(\/at\/[\w-]{16}); /.exec(reply.resume().headers["set-cookie"][0]);
    expect(reply.headers.location).toBe(`${path}/`);
    return path;
  };
  const path = await pathFrom(first.base);
  expect((await visitor(first.base).get("/")).body).not.toContain(path);
  await first.close();
  expect(await pathFrom((await testServer(first.dir)).base)).toBe(path);
  expect(await pathFrom((await testServer()).base)).not.toBe(path);
});

test("the cookie opens neither /mcp nor an approval", async () => {
  const { base, cookie, post } = await ownerOf();
  const steps = oauthSteps(base);
  const value = cookie.split("=")[1];
  expect((await post("/mcp")).status).toBe(401);
  expect(await steps.statusWith(value)).toBe(401);
  const submit = await steps.formAt(steps.authorizeUrl(await steps.newClient()));
  for (const access_key of ["", value]) {
    expect((await submit({ access_key }, { cookie })).status).toBe(403);
  }
});

test("signing out ends a copy of the cookie, and no other browser", async () => {
  const owner = await ownerOf();
  const phone = await signedIn(owner.base);
  expect((await owner.post("/sign-out")).headers.get("set-cookie")).toContain("Max-Age=0");
  expect([await isOpenTo(owner), await isOpenTo(phone)]).toEqual([false, true]);
});

test("a sign-in outlasts a restart, but not a new key or signing out everywhere", async () => {
  const owner = await ownerOf();
  const { dir, cookie } = owner;
  let server = owner;
  const restart = async (env = {}) => {
    await server.close();
    server = await testServer(dir, env);
    return server.base;
  };
  expect(await isOpenTo(visitor(await restart(), cookie))).toBe(true);
  expect(fs.readFileSync(join(dir, "SESSIONS.json"), "utf8")).not.toContain(cookie.split("=")[1]);
  const newKey = { OAUTH_ACCESS_KEY: "another-key-altogether" };
  expect(await isOpenTo(visitor(await restart(newKey), cookie))).toBe(false);
  expect(await isOpenTo(visitor(await restart(), cookie))).toBe(false);

  const [desk, phone] = [await signedIn(server.base), await signedIn(server.base)];
  await desk.press("/access", "Sign out everywhere");
  expect([await isOpenTo(desk), await isOpenTo(phone)]).toEqual([false, false]);
  expect(await isOpenTo(visitor(await restart(), phone.cookie))).toBe(false);
  fs.writeFileSync(join(dir, "SESSIONS.json"), "{");
  expect(await isOpenTo(await signedIn(await restart()))).toBe(true);
});

test("a sign-in stored in the first format still holds", async () => {
  const { dir, cookie, close } = await ownerOf();
  await close();
  const file = join(dir, "SESSIONS.json");
  const { keyMark, sessions } = JSON.parse(fs.readFileSync(file, "utf8"));
  fs.writeFileSync(file, JSON.stringify({ version: 1, keyMark, sessions }));
  expect(await isOpenTo(visitor((await testServer(dir)).base, cookie))).toBe(true);
});

test("a sign-in lasts seven days, also when the clock jumps ahead and returns", async () => {
  const owner = await ownerOf();
  const [now, week] = [Date.now(), 7 * 86_400_000];
  const clock = vi.spyOn(Date, "now").mockReturnValue(now + 10 * week);
  const early = await signedIn(owner.base);
  expect(await isOpenTo(owner)).toBe(false);
  clock.mockReturnValue(now + week - 60_000);
  expect([await isOpenTo(owner), await isOpenTo(early)]).toEqual([true, false]);
  clock.mockReturnValue(now + week);
  expect(await isOpenTo(owner)).toBe(false);
  clock.mockReturnValue(now + 10 * week);
  expect(await isOpenTo(early)).toBe(false);
});

test("the 101st browser signs the first out", async () => {
  const first = await ownerOf();
  for (let count = 1; count < 100; count++) await signedIn(first.base);
  expect(await isOpenTo(first)).toBe(true);
  await signedIn(first.base);
  expect(await isOpenTo(first)).toBe(false);
});

test("wrong keys here and on the approval page count together", async () => {
  const { base, logs } = await testServer();
  const steps = oauthSteps(base);
  const submit = await steps.formAt(steps.authorizeUrl(await steps.newClient()));
  for (let count = 0; count < 5; count++) {
    await submit({ access_key: "wrong" });
    expect((await visitor(base).post("/", { access_key: TOKEN })).status).toBe(403);
  }
  const { status, headers } = await visitor(base).post("/", KEY);
  expect([status, headers.get("set-cookie")]).toEqual([429, null]);
  expect(logs.join("")).not.toMatch(new RegExp(`${TOKEN}|${ACCESS_KEY}`));
});

test.each([
  { origin: "https://elsewhere.example" },
  { origin: "http://127.0.0.1:1" },
  { origin: "null" },
  { "sec-fetch-site": "same-site" },
  { "sec-fetch-site": "cross-site" },
])("a post with %j is refused", async (headers) => {
  const owner = await ownerOf(storeWith(facts(2)));
  const before = snapshotOf(owner.dir);
  for (const [path, fields] of Object.entries({ ...FORMS, "/": KEY, "/sign-out": {} })) {
    const reply = await owner.post(path, fields, headers);
    expect([path, reply.status, reply.headers.get("set-cookie")]).toEqual([path, 403, null]);
  }
  expect(snapshotOf(owner.dir)).toEqual(before);
  expect(await isOpenTo(owner)).toBe(true);
});

test("signing in leads back to the page asked for, and never to another site", async () => {
  const stranger = visitor((await testServer()).base);
  const leadsTo = async (next) =>
    (await stranger.post("/", { ...KEY, next })).headers.get("location");
  expect((await stranger.get("/memories?q=rent")).body).toContain('value="/memories?q=rent"');
  expect(await leadsTo("/memories?q=rent")).toBe("/memories?q=rent");
  for (const next of ["//a.example", "/\\a.example", "https://a.example", "/\t/a.example"]) {
    expect(await leadsTo(next)).toBe("/");
  }
});

/** Signs in on the page that a signed-out form led to, and gives the page after that. */
async function afterSigningIn(base: string, page) {
  const { action, fields } = formsOf(page, "Sign in")[0];
  const reply = await visitor(base).post(action, { ...fields, ...KEY });
  return visitor(base, reply.headers.get("set-cookie").split(";")[0]).follow(reply);
}

test("a form sent while signed out is carried out after signing in, once", async () => {
  const { base, dir, get } = await ownerOf(storeWith(facts(1)));
  const [form] = formsOf(await get("/memories/0"), "Save correction");
  const asked = await visitor(base).submit(form, { text: "Rent rose.", pin: "on" });
  expect([asked.words, linesOf(dir).length]).toEqual([expect.stringContaining("not done yet"), 1]);
  const [signIn] = formsOf(asked, "Sign in");
  const wrong = await visitor(base).submit(signIn, { access_key: "wrong" });
  expect((await afterSigningIn(base, wrong)).words).toContain("Saved as #1");
  expect((await afterSigningIn(base, asked)).words).toContain("that was not done");
  expect(textsOf(dir).slice(1)).toEqual(["[pin] [replaces #0] Rent rose."]);
});

test.each(["cross-site", "same-site", "none"])(
  "a %s link to a stranger's waiting form does not get it carried out",
  async (site) => {
    const { base, dir } = await testServer(storeWith(facts(1)));
    const planted = await visitor(base).post("/memories", { text: "Planted.", form_id: "x" });
    const headers = { "sec-fetch-site": site };
    const body = await (await fetch(base + planted.headers.get("location"), { headers })).text();
    expect((await afterSigningIn(base, { body })).words).toContain("Fact number 0.");
    expect(linesOf(dir)).toHaveLength(1);
  },
);

test("a signed-in browser is never offered a waiting form", async () => {
  const { base, get } = await ownerOf();
  const planted = await visitor(base).post("/memories", { text: "Planted.", form_id: "x" });
  expect((await get(planted.headers.get("location"))).headers.get("location")).toBe("/");
});

test("signing in on the way to a download leads to the downloads", async () => {
  const { base } = await testServer(storeWith(facts(1)));
  const { words } = await afterSigningIn(base, await visitor(base).get("/export?format=csv"));
  expect(words).toContain("CSV");
});

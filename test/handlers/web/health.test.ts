import fs from "node:fs";
import { join } from "node:path";
import { list } from "tar";
import { expect, test } from "vitest";
import { edit, RESHAPINGS, splice } from "../../support/damage.js";
import { mirrorOn, testGoogle } from "../../support/mirror.js";
import { ownerOf } from "../../support/owner.js";
import { chatApi } from "../../support/own-model.js";
import { facts, storeWith, tempFolder } from "../../support/stores.js";

test("with the log out of alignment, Access and Health open and a note comes back", async () => {
  const dir = storeWith(facts(4));
  edit(dir, "LOG.txt", RESHAPINGS.CRLF);
  const { get, post } = await ownerOf(dir);
  expect((await get("/access")).status).toBe(200);
  for (const [path, status] of Object.entries({
    "/health": 200,
    "/health/verify": 200,
    "/": 503,
    "/export": 503,
  })) {
    expect(await get(path)).toMatchObject({ status, words: expect.stringContaining("CRLF") });
  }
  const { body } = await post("/memories", { text: "Keep me.", replaces: 1 });
  expect(body).toMatch(/Keep me\.<\/textarea>.*CRLF/s);
});

test.each(["GRANTS.json", "TREE/2"])("with %s damaged, the memories still show", async (name) => {
  const dir = storeWith(facts(4));
  fs.writeFileSync(join(dir, name), "not\r\nas it was\r\n".repeat(30));
  const { get } = await ownerOf(dir);
  for (const path of ["/", "/memories", "/memories/3"]) {
    expect((await get(path)).words).toContain("Fact number 3.");
  }
  expect((await get(name === "TREE/2" ? "/health" : "/access")).words).toContain(name);
});

test("Health counts damaged records, and the full check finds a changed one", async () => {
  const { dir, get, services } = await ownerOf(storeWith(facts(4), { settled: false }));
  expect((await get("/health")).words).toMatch(
    /store is sound.*3 summaries to be written.*No Google Doc/,
  );
  await services.store.close();
  expect((await get("/health/verify")).words).toContain("Everything is sound");
  edit(dir, "LOG.txt", (bytes) => splice(320, 8, "\0".repeat(8))(bytes.replace("r 2", "r 7")));
  expect((await get("/health")).words).toMatch(/damaged: 2 findings.*may be incomplete/);
  expect((await get("/health/verify")).words).toMatch(/2 findings #1: Damaged.*#2: Changed/);
  expect((await get("/memories")).words).toMatch(/This record is damaged.*Fact number 0/);
});

test("Health gives the mirror's lag with its remedy, then says that it has caught up", async () => {
  const { doc, env } = await testGoogle();
  doc.edit(() => "Dear Mina,");
  const mirror = await mirrorOn(storeWith(facts(2)), env);
  await mirror.sync();
  const { get } = await ownerOf(mirror.dir, env);
  expect((await get("/health")).words).toMatch(/2 memories behind.*--take-over/);
  expect((await get("/memories")).words).toContain("The mirror has stalled");
  await mirror.takeOver();
  expect((await get("/health")).words).toMatch(/up to date\. Last synced just now/);
});

test("an export downloads every memory", async () => {
  const { get } = await ownerOf(storeWith(facts(5000), { settled: false }));
  const { headers, body } = await get("/export?format=txt");
  expect(headers.get("content-disposition")).toMatch(
    /^attachment; filename="apocrypha-.{10}\.txt"$/,
  );
  expect(body).toBe(
    facts(5000)
      .map((fact) => `2026-01-05 ${fact}\n`)
      .join(""),
  );
  expect((await get("/export?format=pdf")).words).toContain("one of txt, jsonl, csv, md");
});

test("a finding stays on every tab, across a restart, until it is mended", async () => {
  const first = await ownerOf(storeWith(facts(4)));
  const { dir } = first;
  await first.get("/");
  await first.services.store.close();
  edit(dir, "LOG.txt", (bytes) => bytes.replace("r 2", "r 7"));
  expect((await first.get("/health/verify")).words).toContain(`--memory-dir ${dir} repair`);
  await first.close();
  const { get } = await ownerOf(dir);
  expect((await get("/health")).words).toContain("The store is damaged: 1 finding. #2: Changed");
  for (const tab of ["/", "/review", "/memories", "/access"]) {
    expect((await get(tab)).words).toContain("The store is damaged");
  }
  edit(dir, "LOG.txt", (bytes) => bytes.replace("r 7", "r 2"));
  expect((await get("/health")).words).toContain("The store is sound");
  expect((await get("/")).words).not.toContain("damaged");
});

test("an old backup and a model that is half set up show on every tab, and a backup downloads", async () => {
  const dir = storeWith(facts(2));
  const { env } = await chatApi();
  const { get, base, cookie } = await ownerOf(dir, { SUMMARY_MODEL_URL: env.SUMMARY_MODEL_URL });
  const backedUp = (daysAgo: number) => {
    const time = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
    const last = { time, memories: 2, encrypted: false };
    fs.writeFileSync(join(dir, "BACKUPS.json"), JSON.stringify({ version: 1, last }));
  };
  backedUp(0);
  expect((await get("/review")).words).not.toContain("backup");
  backedUp(9);
  expect((await get("/review")).words).toContain(
    "Your model is only partly set up. The last backup is old.",
  );
  expect((await get("/health")).words).toMatch(/set SUMMARY_MODEL\..*9 days ago, 2 memories/i);

  const file = join(tempFolder(), "backup.tar.gz");
  const reply = await fetch(`${base}/backup`, { headers: { cookie } });
  fs.writeFileSync(file, Buffer.from(await reply.arrayBuffer()));
  const names: string[] = [];
  await list({ file, onReadEntry: ({ path }) => names.push(path) });
  expect(names.join()).toContain("LOG.txt");
  expect(names.join()).not.toMatch(/SECRETS|SESSIONS/);
  expect((await get("/health")).words).toContain("Last good backup: just now");
});

test("a large store is checked behind the tabs, which then show what was found", async () => {
  const { dir, get, services } = await ownerOf(storeWith(facts(5_001), { settled: false }));
  await services.store.view();
  await services.store.close();
  edit(dir, "LOG.txt", (bytes) => bytes.replace("r 2", "r 7"));
  await expect.poll(async () => (await get("/access")).words).toContain("The store is damaged");
});

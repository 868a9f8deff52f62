import { afterEach, expect, test, vi } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { listed, nurseYear, ownerOf, ownerOn } from "../../support/owner.js";
import { facts, storeWith } from "../../support/stores.js";

afterEach(() => void vi.useRealTimers());

test("Now holds all 70 current memories of a year", async () => {
  const page = await (await ownerOn("2026-12-03", nurseYear())).get("/");
  expect(new Set(listed(page)).size).toBe(70);
  expect(page.words).toMatch(/401\(k\).{0,200}until 31 Dec 2026, in 28 days/);
});

test("Now goes by topic, pins first, with the past and any other day a link away", async () => {
  const { get } = await ownerOn(
    "2026-12-03",
    storeWith([
      { date: "2025-01-10", text: "[topic housing] Rent is 850." },
      { date: "2025-02-10", text: "[pin] [topic money] Savings are 9." },
      { date: "2025-03-10", text: "Has a cat." },
      { date: "2026-01-10", text: "[replaces #0] [topic housing] Rent is 920." },
      { date: "2026-02-10", text: "[topic money] [past] Sold the car." },
      { date: "2026-03-10", text: "[topic money] Owes 40." },
    ]),
  );
  const now = await get("/");
  expect(listed(now)).toEqual(["3", "1", "5", "2"]);
  expect(now.words).toMatch(/Housing 1 .*Money 2 .*1 past memory.*No topic 1 /);
  expect(listed(await get("/?past=on"))).toEqual(["4"]);
  expect(listed(await get("/?topic=money"))).toEqual(["1", "5"]);
  expect(listed(await get("/?on=2025-02-10"))).toEqual(["0", "1"]);
  expect((await get("/?on=2025-02-30")).words).toContain("must be a real date");
});

test("a long topic goes on where it stopped", async () => {
  const { get } = await ownerOf(storeWith(facts(130)));
  const first = await get("/");
  const onward = /href="([^"]*)">30 more</.exec(first.body)[1].replace("&amp;", "&");
  const ids = [...listed(first), ...listed(await get(onward))].map(Number);
  expect(ids).toEqual(Array.from({ length: 130 }, (_, at) => 129 - at));
});

test("Coming up has every date in order, with repeats and changes", async () => {
  const { get } = await ownerOn(
    "2026-12-03",
    storeWith([
      "[until 2026-08-31] [every quarter] Water bill.",
      "[pin] Fee is 1,100.",
      "[pin] [replaces #1] [from 2027-02-01] Fee is 1,165.",
      "[until 2026-12-04] Tax is due.",
      "[until 2031-05-01] Passport ends.",
      "[until 2026-12-01] Passed.",
      "[until 2027-01-01] [past] Over.",
      "[until 2026-01-15] [every 2 years] Eye test.",
    ]),
  );
  const page = await get("/coming");
  expect(listed(page)).toEqual(["3", "2", "0", "0", "0", "0", "7", "4"]);
  expect([...page.body.matchAll(/<b>(.*?)<\/b>/g)].map(([, date]) => date)).toEqual([
    "4 Dec 2026, tomorrow",
    "1 Feb 2027, in 60 days",
    "28 Feb 2027, in 87 days",
    "31 May 2027",
    "31 Aug 2027",
    "30 Nov 2027",
    "15 Jan 2028",
    "1 May 2031",
  ]);
  expect(page.words).toMatch(/December 2026.*February 2027.*changes to ?Fee is 1,165/);
  expect((await get("/")).words).toMatch(/3 coming soon.*Fee is 1,100.*changes 1 Feb 2027: #2/);
});

test("what is new names its writer, and stays until the next visit, also over a restart", async () => {
  const first = await ownerOn("2026-12-03", storeWith(["Rent is 850."]));
  await first.get("/new");
  vi.setSystemTime("2026-12-04T12:00:00Z");
  await httpCaller(first.base)("note", { text: "Rent is 920.", replaces: [0] });
  await first.post("/memories", { text: "My own." });
  await first.close();
  const { get } = await ownerOf(first.dir);
  expect((await get("/")).words).toContain("1 new");
  const page = await get("/new");
  expect(page.words).toMatch(/Rent is 920.*by static token.*Before: Rent is 850/);
  expect([listed(page), listed(await get("/new"))]).toEqual([["1"], ["1"]]);
  expect((await get("/")).words).toContain("0 new");
  vi.setSystemTime("2026-12-04T13:00:00Z");
  expect(listed(await get("/new"))).toEqual([]);
});

test("an empty memory shows how to connect and how to restore, and no secret", async () => {
  const { get, base, dir } = await ownerOf();
  const { words, body } = await get("/");
  expect(words).toContain(`${base}/mcp`);
  expect(words).toContain(`--memory-dir ${dir} restore `);
  expect(body).not.toContain("-for-the-tests");
});

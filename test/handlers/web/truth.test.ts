import { afterEach, expect, test, vi } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { formsOf, listed, nurseYear, ownerOf, textsOf, visitor } from "../../support/owner.js";
import { ACCESS_KEY } from "../../support/process.js";
import { facts, linesOf, storeWith } from "../../support/stores.js";

afterEach(() => void vi.useRealTimers());

function ownerOnDecemberThird(dir: string) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-12-03T12:00:00Z") });
  return ownerOf(dir, { APOCRYPHA_TIME_ZONE: "UTC" });
}

test("Now opens with the pins, then dates, then changes, and the chart comes last", async () => {
  const { words } = await (await ownerOnDecemberThird(nurseYear())).get("/");
  expect(words).toMatch(
    /Pinned.*Savings are \$12,600.*Due or passed.*401\(k\).*in 28 days.*RN license.*date passed: 31 Oct 2026.*Changed lately.*Was: Discover card balance is \$1,720.*What an assistant reads/,
  );
});

test("each question on Review takes one tap, and then is gone", async () => {
  const { dir, get, submit, press } = await ownerOnDecemberThird(
    storeWith([
      { date: "2026-06-02", text: "[pin] Rent is 900." },
      { date: "2026-06-03", text: "[pin] Pinned six months ago today." },
      "[pin] [until 2026-11-20] Works at the clinic.",
      "[until 2026-01-31] Owes the tax.",
      "[until 2026-12-03] Due today.",
      "Savings are 1.",
      "[pin] [replaces #5] Savings are 2.",
      "[replaces #5] Savings are 3.",
    ]),
  );
  expect((await get("/")).words).toContain("4 to review");
  const page = await get("/review");
  expect(listed(page)).toEqual(["2", "3", "7", "6", "0"]);
  expect(listed(await submit(formsOf(page, "It has ended")[0]))).toEqual(["3", "7", "6", "0"]);
  await press("/review", "Still true");
  await press("/review", "Keep this one");
  expect((await press("/review", "Still true")).words).toContain("Nothing to review");
  expect(textsOf(dir).slice(8)).toEqual([
    "[replaces #2] Ended: Works at the clinic.",
    "[replaces #3] Owes the tax.",
    "[pin] [replaces #7 #6] Savings are 3.",
    "[pin] [replaces #0] Rent is 900.",
  ]);
});

test("a memory that was split leaves Review once both halves are called true", async () => {
  const halves = ["[replaces #0] Has a cat.", "[replaces #0] Has a dog."];
  const { get, press } = await ownerOf(storeWith(["Has a cat and a dog.", ...halves]));
  const half = await press("/review", "Still true");
  expect([listed(half), formsOf(half, "Still true").length]).toEqual([["3", "1"], 1]);
  expect((await press("/review", "Still true")).words).toContain("Nothing to review");
  expect(listed(await get("/memories?current=on"))).toEqual(["4", "3"]);
});

test("a search lists what is current before a better match that was replaced", async () => {
  const texts = ["Rent is 850.", "[replaces #0] Renewed the lease, and the rent is now 920."];
  expect(listed(await (await ownerOf(storeWith(texts))).get("/memories?q=rent"))).toEqual([
    "1",
    "0",
  ]);
});

test("a memory is dated, pinned with its first date in view, and takes another's place", async () => {
  const { dir, press } = await ownerOnDecemberThird(storeWith(["Rent is 900.", "Rent is 950."]));
  await press("/memories/1", "Set date", { until: "2027-06-30" });
  expect((await press("/memories/2", "Pin")).words).toMatch(
    /First noted 5 Jan 2026.*until 30 Jun 2027/,
  );
  await press("/memories/0/retire?q=rent", "Keep this one");
  await press("/memories/4", "Remove date");
  await press("/memories/5", "Save correction", { text: "Rent is 990.", until: "2027-01" });
  await press("/memories/6", "Save correction", { text: "Rent is 990.", until: "" });
  expect(textsOf(dir).slice(2)).toEqual([
    "[replaces #1] [until 2027-06-30] Rent is 950.",
    "[pin] [replaces #2] [until 2027-06-30] Rent is 950.",
    "[pin] [replaces #3 #0] [until 2027-06-30] Rent is 950.",
    "[pin] [replaces #4] Rent is 950.",
    "[pin] [replaces #5] [until 2027-01-31] Rent is 990.",
    "[pin] [replaces #6] Rent is 990.",
  ]);
});

test("a withdrawn text is on no page, draft or outcome, until the owner asks for it", async () => {
  const text = "Tasha has zymosis.";
  const { base, dir, get, post, submit, press } = await ownerOf(storeWith([text, "Rent is 9."]));
  await press("/memories/0", "Pin");
  await post("/memories", { text: "Tasha is well.", replaces: 2 });
  const refused = {
    action: "/memories",
    fields: { ticket: "t", text: `${text} `.repeat(20), replaces: 2 },
  };
  expect((await submit(refused)).body).toContain("zymosis");
  await post("/blocks/0-1/forget");
  const [summary] = formsOf(await get("/blocks/0-1"), "Save summary");
  expect((await get("/memories/0/withdraw")).words).toMatch(/words in #2 go too.*server.s disk/);

  const pages = [await press("/memories/0/withdraw", "Withdraw it"), await submit(refused)];
  pages.push(await submit(summary, { text }), await post("/memories", { text, replaces: 0 }));
  const signIn = await visitor(base).post("/memories", { text, replaces: 0 });
  pages.push(
    signIn,
    await visitor(base).submit(formsOf(signIn, "Sign in")[0], { access_key: ACCESS_KEY }),
  );
  const paths = `/ /review /cover /blocks/0-1 /blocks/0-3 /memories /memories?q=tasha /memories/0 /memories/2
    /memories/3 /memories/0/read /memories/0/withdraw /memories/0/retire /memories/3/retire /export?without_withdrawn=on`;
  for (const path of paths.split(/\s+/)) pages.push(await get(path));
  expect(pages.filter(({ body }) => body.includes("zymosis"))).toEqual([]);
  expect((await get("/memories?q=zymosis")).words).toContain("0 matches");
  expect(textsOf(dir).slice(4)).toEqual(["[withdraws #0] Withdrawn at the owner's request."]);

  expect((await get("/health")).words).toContain("holds the text of 2 withdrawn memories");
  expect((await get("/export")).body).toContain(text);
  const read = await press("/memories/0", "Read it again");
  expect(read.words).toContain(text);
  expect((await submit(formsOf(read, "Restore it")[0])).words).toMatch(/#0 is restored.*zymosis/);
});

test("the owner writes the pending summaries in turn, and overwrites none", async () => {
  const { base, dir, get, submit, press } = await ownerOf(storeWith(facts(4), { settled: false }));
  expect((await get("/blocks/2-3")).words).toContain("#0-1 is next");
  const dots = await press("/blocks/0-1", "Save summary", { text: "..." });
  expect(dots.words).toContain("at least one letter or digit");
  const next = await submit(formsOf(dots, "Save summary")[0], { text: "The first two." });
  await httpCaller(base)("sleep", { range: "2-3", summary: "By an assistant." });
  const late = await submit(formsOf(next, "Save summary")[0], { text: "Mine." });
  expect(late.words).toMatch(/written meanwhile.*By an assistant\..*Mine\./);
  expect(linesOf(dir, "TREE/2")).toEqual(["The first two.", "By an assistant."]);
});

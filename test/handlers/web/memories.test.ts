import fc from "fast-check";
import { expect, test } from "vitest";
import { listed, ownerOf, textsOf } from "../../support/owner.js";
import { ACCESS_KEY } from "../../support/process.js";
import { facts, linesOf, storeWith } from "../../support/stores.js";

test("a note, a correction, a pin and an unpin each append one line", async () => {
  const { dir, get, post, follow } = await ownerOf();
  const saved = await post("/memories", { text: " Rent is\r\n850. " });
  expect((await follow(saved)).words).toMatch(/Saved as #0\..*by owner&#39;s page/);
  expect((await get("/memories/0")).words).not.toContain("Saved");
  await post("/memories", { text: "Rent is 920.", replaces: 0 });
  await post("/memories", { text: "Rent is 920.", replaces: 1, pin: "on" });
  await post("/memories", { text: "Rent is 920.", replaces: 2 });
  await post("/memories", { text: "Rent is 920.", replaces: 2 });
  expect(textsOf(dir)).toEqual([
    "Rent is 850.",
    "[replaces #0] Rent is 920.",
    "[pin] [replaces #1] Rent is 920.",
    "[replaces #2] Rent is 920.",
  ]);
  const second = await get("/memories/1");
  expect(listed(second)).toEqual(["0", "1", "2", "3"]);
  expect(second.words).toContain("The same words were saved again as #3.");
  expect(second.words).toMatch(/followed by #1.*followed by #2.*followed by #3/);
  expect(second.words).not.toContain("out of date");
  expect((await get("/memories/0")).words).toContain("out of date. It was replaced by #3.");
});

test("a refusal gives the reason and the text back", async () => {
  const pins = facts(32).map((fact) => `[pin] ${fact}`);
  const { dir, post } = await ownerOf(storeWith([...pins, "Plain."]));
  for (const [draft, reason] of [
    [{ text: "가".repeat(94) }, "The text is 282 bytes and the limit is 280"],
    [{ text: "a".repeat(267), replaces: 32 }, "With its markers, the text is 282 bytes"],
    [{ text: "a".repeat(300), pin: "on" }, "the text is 306 bytes and the limit is 280: cut 26"],
    [{ text: "Plain.", replaces: 32, pin: "on" }, "pinned. Unpin another first."],
    [{ text: `It is ${ACCESS_KEY}` }, "can never be deleted"],
    [{ text: "Plain.", replaces: 32 }, "already says"],
    [{ text: "Later.", replaces: 99 }, "There is no #99"],
    [{ text: "Leap.", until: "2027-02-29" }, "That date does not exist"],
    [{ text: "Monthly.", every: "month" }, "A repeat is counted from"],
    [{ text: "Late.", from: "2027-02-01", until: "2027-01-01" }, "after its last day"],
    [{ text: "[withdraws #1] x" }, "A note cannot withdraw"],
    [{ text: "" }, "The text is empty"],
  ]) {
    const { status, words, body } = await post("/memories", draft);
    expect([status, words]).toEqual([422, expect.stringContaining(reason)]);
    expect(words).not.toMatch(/Next:|apocrypha_|&quot;/);
    expect(body).toContain(`${draft.text}</textarea>`);
  }
  expect(linesOf(dir)).toHaveLength(33);
});

test("the history is whole: totals, pages, orders, filters and jumps", async () => {
  const on = (date, count) => facts(count).map((fact) => ({ date, text: `Acme: ${fact}` }));
  const late = { date: "2026-04-02", text: "[replaces #0] Acme paid." };
  // The last five were imported later than their date.
  const log = [...on("2026-02-10", 40), ...on("2026-03-15", 60), late, ...on("2025-12-31", 5)];
  const { get, post } = await ownerOf(storeWith(log, { settled: false }));
  const all = async (first: string, onward: string) => {
    const seen: number[] = [];
    for (let path: string | undefined = first; path; ) {
      const page = await get(path.replaceAll("&amp;", "&"));
      seen.push(...listed(page).map(Number));
      path = new RegExp(`href="([^"]*)">${onward}<`).exec(page.body)?.[1];
    }
    return seen;
  };
  const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const byDate = [...range(101, 105), ...range(0, 100)];
  expect(await all("/memories", "Older")).toEqual(byDate.toReversed());
  expect(await all("/memories?q=acme&order=oldest", "Newer")).toEqual(byDate);
  expect((await all("/memories?q=acme", "Next")).sort((a, b) => a - b)).toEqual(range(0, 105));
  expect((await get("/memories?q=acme")).words).toContain("1–50 of 106 matches");
  expect(await all("/memories?month=2026-03&order=oldest", "Newer")).toEqual(range(40, 99));
  expect(await all("/memories?q=acme+March&order=oldest", "Newer")).toEqual(range(40, 99));
  expect(await all("/memories?month=2026-02&current=on", "Older")).toEqual(range(1, 39).reverse());
  expect(listed(await get("/memories?date=2026-03-01"))[0]).toBe("39");
  expect(listed(await get("/memories?date=2026-03-01&order=oldest"))[0]).toBe("40");
  expect(listed(await get("/memories?from=45"))[0]).toBe("45");
  await post("/memories", { text: "Mine." });
  expect(await all("/memories?writer=owner's+page", "Older")).toEqual([106]);
});

test("search finds words and ids, and refuses a query past 1,000 characters", async () => {
  const { get } = await ownerOf(storeWith(["Cat food.", "월세는 92만원이다.", "Rent rose."]));
  expect(listed(await get("/memories?q=월세"))).toEqual(["1"]);
  expect((await get("/memories?q=%232")).headers.get("location")).toBe("/memories/2");
  expect((await get(`/memories?q=${"z".repeat(1000)}`)).words).toContain("0 matches");
  expect((await get(`/memories?q=${"z".repeat(1001)}`)).words).toContain("at most 1000");
});

test("a search lists what is current before a better match that was replaced", async () => {
  const texts = ["Rent is 850.", "[replaces #0] Renewed the lease, and the rent is now 920."];
  expect(listed(await (await ownerOf(storeWith(texts))).get("/memories?q=rent"))).toEqual([
    "1",
    "0",
  ]);
});

test("the editor takes every marker, and an emptied field takes its marker off", async () => {
  const { dir, press } = await ownerOf();
  const dates = { from: "2026-01", until: "2026-03-14", every: "year" };
  await press("/memories", "Save note", { text: "Insured.", ...dates, topic: "money", pin: "on" });
  await press("/memories/0", "Save correction", {
    text: "Insured.",
    from: "",
    until: "2027-01",
    topic: "none",
  });
  expect(textsOf(dir)).toEqual([
    "[pin] [until 2026-03-14] [from 2026-01-01] [every year] [topic money] Insured.",
    "[pin] [replaces #0] [until 2027-01-31] Insured.",
  ]);
});

test("words that were corrected can be added again, and current ones are not doubled", async () => {
  const { dir, press } = await ownerOf();
  await press("/memories", "Save note", { text: "Parking is £40" });
  await press("/memories/0", "Save correction", { text: "Parking is £45" });
  const again = await press("/memories", "Save note", { text: "Parking is £40" });
  expect(again.words).toMatch(/Saved as #2\. It resembles these.*£45/);
  expect((await press("/memories", "Save note", { text: "Parking is £40" })).words).toContain(
    "already, as #2",
  );
  expect(linesOf(dir)).toHaveLength(3);
});

test("a long chain shows 20 on each side, and its current end", async () => {
  const chain = facts(500).map((fact, id) => (id ? `[replaces #${id - 1}] ${fact}` : fact));
  const page = await (await ownerOf(storeWith(chain))).get("/memories/100");
  const near = Array.from({ length: 41 }, (_, step) => String(80 + step));
  expect(listed(page)).toEqual([...near, "499"]);
  expect(page.words).toContain("Of 500 versions");
});

test("no address or form gets a 500, a path or markup through", async () => {
  const { dir, get, post } = await ownerOf(storeWith(facts(4)));
  const odd = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("-1", "1e9", "9".repeat(30), "0-1099511627775", "<x-y>", '"><x-y>', "3"),
  );
  await fc.assert(
    fc.asyncProperty(odd, async (value) => {
      const part = encodeURIComponent(value).replaceAll(".", "_") || "_";
      const paths =
        "/?on= /?topic= /coming?skip= /memories/ /memories?q= /memories?from= /blocks/ /cover?size= /export?format= /memories?month= /memories?writer= /memories?date= /memories/0/retire?q=";
      const replies = await Promise.all([
        ...paths.split(" ").map((path) => get(path + part)),
        post(`/blocks/${part}/forget`),
        post(`/blocks/${part}`, { text: value }),
        ...["withdraw", "read", "restore"].map((step) => post(`/memories/${part}/${step}`)),
        post("/memories/change", { action: "keep", ids: value, back: value }),
        post("/review", { [`about-${value}`]: value }),
        post("/access", { client: value }),
        post("/memories", { text: value, replaces: value }),
      ]);
      for (const { status, body } of replies) {
        expect(status).toBeLessThan(500);
        expect([body.includes(dir), body.includes("<x-y>")]).toEqual([false, false]);
      }
    }),
    { numRuns: 8, seed: 1 },
  );
});

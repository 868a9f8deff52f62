import { expect, test } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { formsOf, listed, ownerOf } from "../../support/owner.js";
import { facts, linesOf, storeWith } from "../../support/stores.js";

test("the chart's stretches hold the whole log in 96 lines, and blocks open to memories", async () => {
  const { get } = await ownerOf(storeWith(facts(1000)));
  const { body } = await get("/cover");
  expect(body.match(/<rect class/g)).toHaveLength(96);
  let next = 0;
  for (const [path] of body.matchAll(/\/cover\?size=\d+(?=" aria-label)/g)) {
    for (const name of listed(await get(path))) {
      const [first, last = first] = name.split("-").map(Number);
      expect(first).toBe(next);
      next = last + 1;
    }
  }
  expect(next).toBe(1000);
  expect(listed(await get("/blocks/0-63"))).toEqual(["0-31", "32-63"]);
  expect(listed(await get("/blocks/4-7"))).toEqual(["4", "5", "6", "7"]);
});

test("a summary is forgotten only once confirmed, and the chart says what is missing", async () => {
  const { dir, get, post } = await ownerOf(storeWith(facts(4)));
  expect((await get("/blocks/2-3/forget")).words).toContain("About 2-3.");
  expect(linesOf(dir, "TREE/2")).toHaveLength(2);
  expect((await post("/blocks/2-3/forget")).status).toBe(303);
  expect(linesOf(dir, "TREE/2")).toEqual(["About 0-1."]);
  const { words } = await get("/cover");
  expect(words).toMatch(/2 summaries are still to be written.*Fact number 3/);
  expect((await post("/blocks/2-3/forget")).status).toBe(303);
  expect(words).not.toContain("Next:");
});

test("forgetting one summary leaves its later neighbours on show", async () => {
  const { get, post } = await ownerOf(storeWith(facts(400)));
  await post("/blocks/136-143/forget");
  const { words } = await get("/cover?size=8");
  expect(words).toMatch(/About 128-135.*No summary yet.*About 144-151/);
  expect(words.match(/No summary yet/g)).toHaveLength(1);
  expect((await get("/blocks/144-151")).words).toContain("Forget this summary");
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

test("Undo puts a forgotten summary back", async () => {
  const { dir, press, submit } = await ownerOf(storeWith(facts(4)));
  await submit(formsOf(await press("/blocks/2-3/forget", "Forget it"), "Undo")[0]);
  expect(linesOf(dir, "TREE/2")).toEqual(["About 0-1.", "About 2-3."]);
});

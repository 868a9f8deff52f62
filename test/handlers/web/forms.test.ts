// No form acts twice, or on a page that is out of date. test/system has the same in a browser.
import { expect, test } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { formsOf, ownerOf, textsOf, visitor } from "../../support/owner.js";
import { testServer } from "../../support/server.js";
import { facts, linesOf, storeWith } from "../../support/stores.js";

test("nothing is saved over a correction that the owner has not seen", async () => {
  const { base, dir, get, submit } = await ownerOf(storeWith(["Rent is 850."]));
  const open = await get("/memories/0");
  await httpCaller(base)("note", { text: "Rent is 920.", replaces: [0] });
  for (const label of ["Pin", "It has ended", "Set date"]) {
    const { status, words } = await submit(formsOf(open, label)[0], { until: "2030-01-01" });
    expect([status, words]).toEqual([409, expect.stringMatching(/current Rent is 920.*850/)]);
  }
  const back = await submit(formsOf(open, "Save correction")[0], { text: "Rent is 870." });
  expect(back.words).toMatch(/Rent is 920.*Your draft.*Rent is 870/);
  expect(linesOf(dir)).toHaveLength(2);
  await submit(formsOf(back, "Save correction")[0], { text: "Rent is 870." });
  expect(textsOf(dir)[2]).toBe("[replaces #1] Rent is 870.");
});

test("a note is saved once: tapped twice, sent again, or sent from a fresh form", async () => {
  const { base, dir, get, post, submit, press } = await ownerOf();
  const [form] = formsOf(await get("/memories"), "Save note");
  const typed = { text: "Rent is 850." };
  await Promise.all([submit(form, typed), submit(form, typed)]);
  await httpCaller(base)("note", { text: "Rent is 920.", replaces: [0] });
  expect((await submit(form, typed)).words).toContain("done already");
  expect((await press("/memories", "Save note", typed)).words).toContain("saved already, as #0");
  await post("/memories", typed);
  await submit(form, { text: "Other words in the same form." });
  expect(textsOf(dir).slice(2)).toEqual(["Other words in the same form."]);
});

test("a refused form stays refused when it is sent again after its cause has gone", async () => {
  const pins = facts(32).map((fact) => `[pin] ${fact}`);
  const { dir, get, submit, press } = await ownerOf(storeWith(pins));
  const [form] = formsOf(await get("/memories"), "Save note");
  const typed = { text: "One more.", pin: "on" };
  expect((await submit(form, typed)).status).toBe(422);
  await press("/memories/0", "Unpin");
  expect((await submit(form, typed)).words).toMatch(/Not saved yet.*One more\./);
  expect(linesOf(dir)).toHaveLength(33);
});

test("forgetting and withdrawing act only on what was confirmed", async () => {
  const { base, dir, get, post, submit } = await ownerOf(storeWith(facts(2)));
  const call = httpCaller(base);
  const [forget] = formsOf(await get("/blocks/0-1/forget"), "Forget it");
  const [withdraw] = formsOf(await get("/memories/0/withdraw"), "Withdraw it");
  await post("/blocks/0-1/forget");
  await call("sleep", { range: "0-1", summary: "Rewritten." });
  expect((await submit(forget)).words).toMatch(/nothing was dropped.*Rewritten\./);
  await call("note", { text: "Newer.", replaces: [0] });
  expect((await submit(withdraw)).words).toMatch(/nothing was withdrawn.*Newer\./);
  expect([linesOf(dir, "TREE/2"), linesOf(dir).length]).toEqual([["Rewritten."], 3]);
});

test("a form from before a restart does not act, as it may have done so already", async () => {
  const owner = await ownerOf(storeWith(facts(2)));
  const [forget] = formsOf(await owner.get("/blocks/0-1/forget"), "Forget it");
  const [note] = formsOf(await owner.get("/memories"), "Save note");
  await owner.close();
  const { submit } = visitor((await testServer(owner.dir)).base, owner.cookie);
  expect((await submit(forget)).words).toContain("restarted, so nothing was done");
  const back = await submit(note, { text: "Rent is 850." });
  expect(back.words).toMatch(/Not saved yet.*Rent is 850\./);
  expect([linesOf(owner.dir, "TREE/2").length, linesOf(owner.dir).length]).toEqual([1, 2]);
  await submit(formsOf(back, "Save note")[0], { text: "Rent is 850." });
  expect(textsOf(owner.dir)[2]).toBe("Rent is 850.");
});

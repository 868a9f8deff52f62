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
  for (const label of ["Pin", "It has ended"]) {
    expect((await submit(formsOf(open, label)[0])).words).toMatch(/Nothing was done.*Rent is 920/);
  }
  const back = await submit(formsOf(open, "Save correction")[0], { text: "Rent is 870." });
  expect(back.words).toMatch(/Rent is 920.*Your draft.*Rent is 870/);
  expect(linesOf(dir)).toHaveLength(2);
  await submit(formsOf(back, "Save correction")[0], { text: "Rent is 870." });
  expect(textsOf(dir)[2]).toBe("[replaces #1] Rent is 870.");
});

test("a note is saved once: tapped twice, or sent from a fresh form", async () => {
  const { dir, get, post, submit, press } = await ownerOf();
  const [form] = formsOf(await get("/memories"), "Save note");
  const typed = { text: "Rent is 850." };
  const taps = await Promise.all([submit(form, typed), submit(form, typed)]);
  for (const { words } of taps) expect(words).toContain("Saved as #0");
  expect((await press("/memories", "Save note", typed)).words).toContain("saved already, as #0");
  await post("/memories", typed);
  await submit(form, { text: "Other words in the same form." });
  expect(textsOf(dir)).toEqual(["Rent is 850.", "Other words in the same form."]);
});

test.each([{ until: "2999-06" }, { pin: "on" }, { topic: "health" }])(
  "the same words with %o are not taken for saved already",
  async (other) => {
    const { press } = await ownerOf();
    const typed = { text: "Dentist.", until: "2999-01-10" };
    await press("/memories", "Save note", typed);
    const save = () => press("/memories", "Save note", { ...typed, ...other });
    expect((await save()).words).toMatch(/Saved as #1.*resembles/);
    expect((await save()).words).toContain("saved already, as #1");
    const bare = await press("/memories", "Save note", { text: typed.text });
    expect(bare.words).toContain("saved already, as #1");
  },
);

test("a form that cannot be read leads back to its page, with the reason", async () => {
  const { base, post, follow } = await ownerOf(storeWith(facts(1)));
  const fields = { form_id: "x", ids: "0", action: "burn" };
  const page = await follow(
    await post("/memories/change", fields, { referer: `${base}/memories/0` }),
  );
  expect(page.words).toMatch(/Nothing was done: .*must be one of.*Memory #0/);
});

test("a refused form comes back at an address of its own, and can be sent again", async () => {
  const pins = facts(32).map((fact) => `[pin] ${fact}`);
  const { dir, get, post, submit, press } = await ownerOf(storeWith(pins));
  const [form] = formsOf(await get("/memories"), "Save note");
  const typed = { text: "One more.", pin: "on" };
  const address = (await post(form.action, { ...form.fields, ...typed })).headers.get("location");
  await press("/memories/0", "Unpin");
  expect(await get(address)).toMatchObject({
    status: 422,
    words: expect.stringMatching(/Not saved yet.*One more\./),
  });
  await submit(form, typed);
  expect(textsOf(dir).slice(33)).toEqual(["[pin] One more."]);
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

test("a form from before a restart works the first time, and a note is still saved once", async () => {
  const owner = await ownerOf(storeWith(facts(2)));
  const [forget] = formsOf(await owner.get("/blocks/0-1/forget"), "Forget it");
  const [note] = formsOf(await owner.get("/memories"), "Save note");
  await owner.submit(note, { text: "Has a cat." });
  await owner.close();
  const { submit } = visitor((await testServer(owner.dir)).base, owner.cookie);
  expect((await submit(forget)).words).toContain("Forgotten.");
  expect((await submit(note, { text: "Has a cat." })).words).toContain("already, as #2");
  expect((await submit(note, { text: "Rent is 850." })).words).toContain("Saved as #3");
  expect(textsOf(owner.dir).slice(2)).toEqual(["Has a cat.", "Rent is 850."]);
});

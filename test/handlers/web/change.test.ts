// Actions on one memory or on many, and taking each back.
import { expect, test } from "vitest";
import { formsOf, listed, ownerOf, textsOf, visitor } from "../../support/owner.js";
import { ACCESS_KEY } from "../../support/process.js";
import { facts, linesOf, storeWith } from "../../support/stores.js";

async function ownerWith(log) {
  const owner = await ownerOf(storeWith(log));
  return {
    ...owner,
    tick: (ids: string, action: string) => owner.press("/", "Apply", { ids, action }),
    undo: (page) => owner.submit(formsOf(page, "Undo")[0]),
    shown: async (path: string) => listed(await owner.get(path)),
  };
}

test("ticked memories get a topic, and Undo gives each its own back", async () => {
  const { tick, undo, shown } = await ownerWith(["[topic work] One.", "Two.", "Three."]);
  const page = await tick("0 1", "money");
  expect(page.words).toMatch(/Filed under Money: 2 memories, #0, #1\..*What is true now/);
  expect(await shown("/memories?topic=money")).toEqual(["1", "0"]);
  await undo(page);
  expect([await shown("/?topic=work"), await shown("/?topic=none")]).toEqual([["0"], ["2", "1"]]);
});

test("Undo of past leaves what was past before", async () => {
  const { tick, undo, shown } = await ownerWith(["[past] One.", "Two."]);
  const page = await tick("0 1", "past");
  expect(await shown("/?past=on")).toEqual(["1", "0"]);
  await undo(page);
  expect(await shown("/?past=on")).toEqual(["0"]);
  expect((await tick("", "past")).words).toContain("No memory was ticked");
});

test("ticked memories are withdrawn once confirmed, have a filter, and come back", async () => {
  const { get, submit, tick, undo, shown } = await ownerWith(facts(3));
  const question = await tick("0 2", "withdraw");
  expect(await shown("/")).toEqual(["2", "1", "0"]);
  const page = await submit(formsOf(question, "Withdraw them")[0]);
  expect(await shown("/memories?withdrawn=on")).toEqual(["2", "0"]);
  expect((await get("/memories")).body).toMatch(
    /Withdrew <a href="\/memories\/0">#0<\/a>, <a href="\/memories\/2">/,
  );
  expect((await undo(page)).words).toContain("Restored: 2 memories");
  expect(await shown("/")).toEqual(["2", "1", "0"]);
});

test("a memory ends once, however often it is ended", async () => {
  const { dir, tick } = await ownerWith(["Gym.", "Ended: Choir."]);
  await tick("0 1", "end");
  expect((await tick("2 3", "end")).words).toContain("That is so already");
  expect(textsOf(dir).slice(2)).toEqual([
    "[replaces #0] [past] Ended: Gym.",
    "[replaces #1] [past] Ended: Choir.",
  ]);
});

test("to end a change that has not begun leaves today's fact", async () => {
  const { get, tick } = await ownerWith(["Fee is 1.", "[replaces #0] [from 2999-01-01] Fee is 2."]);
  await tick("1", "end");
  const now = await get("/");
  expect([listed(now), now.words]).toEqual([["2"], expect.stringContaining("Fee is 1.")]);
});

test("a note, a correction, a pin and a retirement can each be undone", async () => {
  const { dir, press, undo, shown } = await ownerWith([
    "[until 2999-01-01] Rent is 900.",
    "Rent is 950.",
  ]);
  await undo(await press("/memories/0", "Save correction", { text: "Wrong.", until: "" }));
  await undo(await press("/memories/3", "Pin"));
  await undo(await press("/memories/5/retire?q=%231", "Keep this one"));
  expect(textsOf(dir).slice(2, 7)).toEqual([
    "[replaces #0] Wrong.",
    "[replaces #2] [until 2999-01-01] Rent is 900.",
    "[pin] [replaces #3] [until 2999-01-01] Rent is 900.",
    "[replaces #4] [until 2999-01-01] Rent is 900.",
    "[replaces #1 #5] Rent is 950.",
  ]);
  await undo(await press("/memories", "Save note", { text: "A slip." }));
  expect(await shown("/")).toEqual(["8", "7"]);
});

test("a memory with no room for a marker comes back to be shortened", async () => {
  const { dir, press } = await ownerWith(["x".repeat(280)]);
  expect((await press("/memories/0", "Pin")).words).toMatch(/Not saved yet.*cut 20 or more/);
  expect(linesOf(dir)).toHaveLength(1);
});

test("a withdrawn text is on no page, draft or outcome, until the owner asks for it", async () => {
  const text = "Tasha has zymosis.";
  const { base, dir, get, post, follow, submit, press } = await ownerOf(
    storeWith([text, "Rent is 9."]),
  );
  await press("/memories/0", "Pin");
  await post("/memories", { text: "Tasha is well.", replaces: 2 });
  const refused = {
    action: "/memories",
    fields: { form_id: "t", text: `${text} `.repeat(20), replaces: 2 },
  };
  const handedBack = (await post(refused.action, refused.fields)).headers.get("location");
  expect((await get(handedBack)).body).toContain("zymosis");
  await post("/blocks/0-1/forget");
  const [summary] = formsOf(await get("/blocks/0-1"), "Save summary");
  expect((await get("/memories/0/withdraw")).words).toMatch(/words in #2 go too.*server.s disk/);

  const pages = [await press("/memories/0/withdraw", "Withdraw it"), await submit(refused)];
  pages.push(await submit(summary, { text }), await post("/memories", { text, replaces: 0 }));
  pages.push(await get(handedBack));
  const signIn = await visitor(base).submit({
    action: "/memories",
    fields: { form_id: "u", text, replaces: 0 },
  });
  pages.push(
    signIn,
    await follow(
      await visitor(base).post("/", {
        ...formsOf(signIn, "Sign in")[0].fields,
        access_key: ACCESS_KEY,
      }),
    ),
  );
  const paths = `/ /?on=2026-01-05 /new /coming /memories?withdrawn=on /review /cover /blocks/0-1 /blocks/0-3 /memories /memories?q=tasha /memories/0 /memories/2
    /memories/3 /memories/0/read /memories/0/withdraw /memories/0/retire /memories/3/retire /export?without_withdrawn=on`;
  for (const path of paths.split(/\s+/)) pages.push(await get(path));
  expect(pages.filter(({ body }) => body.includes("zymosis"))).toEqual([]);
  expect((await get("/memories?q=zymosis")).words).toContain("0 matches");
  expect(textsOf(dir).slice(4)).toEqual(["[withdraws #0] Withdrawn at the owner's request."]);

  expect((await get("/health")).words).toContain("holds the text of 2 withdrawn memories");
  expect((await get("/export")).body).toContain(text);
  const read = await press("/memories/0", "Read it again");
  expect(read.words).toContain(text);
  expect((await submit(formsOf(read, "Restore it")[0])).words).toMatch(
    /Restored: 2 memories.*zymosis/,
  );
});

const COMING = "[from 2999-01-01]";

test.each([
  [
    "pinned",
    ["Fee is 1.", `[replaces #0] ${COMING} Fee is 2.`, `[pin] [replaces #1] ${COMING} Fee is 2.`],
    "Fee is 1.",
  ],
  ["corrected", [`${COMING} Fee is 1.`, `[replaces #0] ${COMING} Fee is 2.`], undefined],
  [
    "made to another",
    [`${COMING} Fee is 1.`, "[replaces #0] [from 2999-06-01] Fee is 2."],
    "Fee is 1.",
  ],
])("a coming change that was %s is gone once it is ended", async (_, log, left) => {
  const { get, tick } = await ownerWith(log);
  await tick(String(log.length - 1), "end");
  const { words } = await get("/?on=2999-12-31");
  expect(words.match(/Fee is \d\./g)?.join()).toBe(left);
});

test.each([
  ["pin", 0],
  ["true", 0],
  ["pin", 1],
])("after %s on #%i, a coming change still takes the old fact's place", async (action, id) => {
  const { get, tick, undo } = await ownerWith(["Fee is 1.", `[replaces #0] ${COMING} Fee is 2.`]);
  const fees = async (on: string) =>
    (await get(`/?on=${on}`)).words
      .match(/Fee is \d/g)
      ?.sort()
      .join();
  const page = await tick(String(id), action);
  expect([await fees("2998-12-31"), await fees("2999-01-01")]).toEqual([
    "Fee is 1,Fee is 2",
    "Fee is 2",
  ]);
  await undo(page);
  expect(await fees("2999-01-01")).toBe("Fee is 2");
});

test("what has ended and is not over after all no longer says that it has ended", async () => {
  const { dir, press } = await ownerWith(["[topic health] Gym."]);
  await press("/memories/0", "It has ended");
  await press("/memories/1", "It is not over");
  expect(textsOf(dir)[2]).toBe("[replaces #1] [topic health] Gym.");
});

import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { callTool } from "../../../src/handlers/tools/table.js";
import { recordLines } from "../../support/assistant.js";
import { setNow, UTC } from "../../support/clock.js";
import { openMemory } from "../../support/memory.js";
import { type Draft, linesOf, storeWith } from "../../support/stores.js";

async function memoryOn(day: string, drafts: Draft[]) {
  setNow(day);
  const memory = await openMemory(storeWith(drafts), UTC);
  const { dir, services, call } = memory;
  return {
    ...memory,
    note: (given: object, writer = "Claude") =>
      callTool("apocrypha_note", given, { services, writer }),
    newest: () =>
      linesOf(dir)
        .at(-1)
        .replace(/^\S+ \S+ /, ""),
    shown: async (id: number) =>
      recordLines(await call("zoom", { range: "0-15" }))[id].replace(/^\S+ \S+ /, ""),
  };
}

describe("replacing a memory that is already replaced", () => {
  test("replaces its current version from an earlier day, with its pin, and shows it", async () => {
    const drafts = ["Savings 9.", "[replaces #0] Savings 8.", "[pin] [replaces #1] Savings 7."];
    const { note, newest } = await memoryOn("2026-03-04", drafts);
    const given = { text: "Savings 6.", replaces: [0] };
    const reply = await note(given);
    expect(newest()).toBe("[pin] [replaces #2] Savings 6.");
    expect(reply.text).toMatch(/still holds.*\n {2}#2 .*Savings 7\. \(replaced by #3\)/);
    expect((await note(given)).text).toMatch(/^Already saved as #3/);
  });

  test("is a split when one writer does it twice in a day, and not when another does", async () => {
    const { note, newest } = await memoryOn("2026-03-04", ["Rent 9, deposit 50."]);
    await note({ text: "Rent 10.", replaces: [0] });
    const reply = await note({ text: "Deposit 50.", replaces: [0] });
    expect(newest()).toBe("[replaces #0] Deposit 50.");
    expect(reply.text).toMatch(/split.*\n {2}#1 .*Rent 10\.$/m);
    await note({ text: "Moved out.", replaces: [0] }, "ChatGPT");
    expect(newest()).toBe("[replaces #1 #2] Moved out.");
  });
});

describe("a date", () => {
  test("holds through its day, has passed from the next, and leaves a pin pinned", async () => {
    const { note, shown, services } = await memoryOn("2028-02-29", []);
    await note({ text: "Gig.", pin: true, until: "2028-02" });
    expect(await shown(0)).toBe("[pin] [until 2028-02-29] Gig.");
    setNow("2028-03-01");
    expect(await shown(0)).toBe("[pin] [until 2028-02-29] Gig. (date passed)");
    expect((await services.store.view()).present.pins()).toEqual([0]);
  });

  test.each([
    [{ text: "Gig.", pin: true }, "[pin] [replaces #0] [until 2026-11-20] Gig."],
    [{ text: "Gig.", until: "2026-12-01" }, "[replaces #0] [until 2026-12-01] Gig."],
    [{ text: "Gig.", until: "None" }, "[replaces #0] Gig."],
    [{ text: "Gig is over." }, "[replaces #0] Gig is over."],
    [{ text: "[until 2027-01-01] Gig again." }, "[replaces #0] [until 2027-01-01] Gig again."],
  ])("is kept only by a restatement: %j", async (given, stored) => {
    const { note, newest } = await memoryOn("2026-03-04", ["[until 2026-11-20] Gig."]);
    await note({ ...given, replaces: [0] });
    expect(newest()).toBe(stored);
  });
});

test("a restatement is shown with the date of the first memory in its words", async () => {
  const { shown } = await memoryOn("2026-09-01", [
    { date: "2026-01-01", text: "Rent 8." },
    { date: "2026-03-29", text: "[replaces #0] Rent 9." },
    { date: "2026-04-01", text: "[pin] [replaces #1] Rent 9." },
    { date: "2026-05-01", text: "[replaces #2] Rent 9." },
  ]);
  expect(await shown(3)).toBe("[replaces #2] Rent 9. (first noted 2026-03-29)");
  expect(await shown(2)).toMatch(/Rent 9\. \(first noted 2026-03-29\) \(replaced by #3\)$/);
  expect(await shown(1)).toBe("[replaces #0] Rent 9. (replaced by #3)");
});

test("a long chain of restatements is read once, not once a line", async () => {
  const chain = Array.from({ length: 300 }, (_, id) => `[replaces #${id}] Rent 9.`);
  const { services } = await memoryOn("2026-09-01", ["Rent 9.", ...chain]);
  const view = await services.store.view();
  const read = vi.spyOn(fs, "readSync");
  for (let id = 300; id > 0; id--) expect(view.memory(id).firstNoted).toBe("2026-01-05");
  expect(read.mock.calls.length).toBeLessThan(1_000);
});

test.each([280, 400, 2_000])("advice to cut %i bytes down works the first time", async (bytes) => {
  const { note, newest } = await memoryOn("2026-03-04", ["[pin] A.", "[pin] [replaces #0] B."]);
  const given = { replaces: [0], until: "2027-01" };
  const refusal = await note({ ...given, text: "x".repeat(bytes) });
  const cut = Number(/cut (\d+)/.exec(refusal.text)[1]);
  expect((await note({ ...given, text: "x".repeat(bytes - cut) })).isError).toBe(false);
  expect(newest()).toHaveLength(280);
});

describe("text that misleads", () => {
  const WALES = "\u{1F3F4}\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}";

  test.each([
    ["Rent\u{E0048}\u{E0069}", "Rent<U+E0048><U+E0069>"],
    ["\u{1F3F4}\u{E0068}\u{E007F}", "\u{1F3F4}<U+E0068><U+E007F>"],
    ["Rent \u202E009", "Rent <U+202E>009"],
    ["\u200B\u200B", "<U+200B><U+200B>"],
    ["a\uFE01\uFE02\uFE03\uFE04", "a<U+FE01><U+FE02><U+FE03><U+FE04>"],
    [`Rent${"\u{E0041}".repeat(60)}`, "Rent?"],
    ["Rent\u001B[2J", "Rent<U+001B>[2J"],
  ])("%j is refused, and shown as %j where the log holds it", async (text, visible) => {
    const { note, shown } = await memoryOn("2026-03-04", [text, "Other."]);
    expect((await note({ text })).isError).toBe(true);
    expect(await shown(0)).toBe(visible);
  });

  test.each([`From ${WALES}`, "👨‍👩‍👧 ❤️‍🔥", "می‌خواهم", "שכר \u200F\u2066USD\u2069"])(
    "%j is ordinary writing",
    async (text) => {
      const { note, shown } = await memoryOn("2026-03-04", []);
      await note({ text });
      expect(await shown(0)).toBe(text);
    },
  );

  test.each(["(replaced by #3)", "(date passed)", "(withdrawn)", "(first noted 2020-01-01)"])(
    "a text that ends in %s does not pass for that mark",
    async (mark) => {
      const { note, shown } = await memoryOn("2026-03-04", []);
      await note({ text: `Rent 9. ${mark}` });
      expect(await shown(0)).toBe(`Rent 9. "${mark}"`);
    },
  );
});

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { brief } from "../../../src/handlers/tools/brief.js";
import { nextCallOf, type Reply, recordLines, wakePages } from "../../support/assistant.js";
import { setNow, UTC } from "../../support/clock.js";
import { openMemory } from "../../support/memory.js";
import { appendLog, facts, fixture, storeWith, writeTree } from "../../support/stores.js";

const full = (text: string) => text.padEnd(280, "x");
const idsIn = (text: string, sign: string) =>
  text
    .split("\n")
    .filter((line) => line.startsWith(`${sign}#`))
    .map((line) => Number(/\d+/.exec(line)[0]));
const textOf = (pages: Reply[]) => pages.map(({ text }) => text).join("\n");
const dayOf = (offset: number) => new Date(Date.UTC(2026, 5, 15 + offset)).toJSON().slice(0, 10);

async function wakeOn(day: string, dir: string) {
  setNow(day);
  return textOf(await wakePages((await openMemory(dir, UTC)).call));
}

/** As long a head as there can be, on any day near the 15th of June. */
function crowded() {
  const dir = storeWith([
    ...facts(30),
    ...facts(32).map((fact) => full(`[pin] ${fact}`)),
    ...facts(14).map((fact, at) => full(`[until ${dayOf(at < 12 ? -60 : 31)}] ${fact}`)),
    ...facts(30).map((fact, at) => full(`[replaces #${at}] ${fact}`)),
    ...facts(394).map(full),
  ]);
  writeTree(dir, 500, full);
  return dir;
}

describe("the head", () => {
  test("holds the dates from 60 days ago to 30 days on, and marks those that have passed", async () => {
    const dated = [31, 30, 0, -1, -60, -61].map((days) => `[until ${dayOf(days)}] Due.`);
    const text = await wakeOn("2026-06-15", storeWith([...dated, "[replaces #2] Done."]));
    expect(text.split("\n")[1]).toBe("Today is 2026-06-15.");
    expect(text.split("\n").filter((line) => line.startsWith("!"))).toEqual([
      "! #4 2026-01-05 [until 2026-04-16] Due. (date passed)",
      "! #3 2026-01-05 [until 2026-06-14] Due. (date passed)",
      "! #1 2026-01-05 [until 2026-07-15] Due.",
    ]);
    expect(text).toContain("\n#5 2026-01-05 [until 2026-04-15] Due. (date passed)\n");
  });

  test("takes the nearest 12 dates and the newest 24 corrections, each memory once", async () => {
    const dated = facts(14).map((_, at) => `[replaces #${at}] [until ${dayOf(at - 6)}] Due.`);
    const others = facts(23).map((_, at) => `[replaces #${14 + at}] Changed.`);
    const pin = `[pin] [replaces #37] [until ${dayOf(0)}] Pinned.`;
    const drafts = [...facts(40), ...dated, ...others, pin, ...facts(200), "[replaces #38] Raw."];
    const text = await wakeOn("2026-06-15", storeWith(drafts));
    expect(idsIn(text, "* ")).toEqual([77]);
    expect(idsIn(text, "! ")).toEqual([41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52]);
    expect(idsIn(text, "+ ")).toEqual([53, ...others.map((_, at) => 54 + at)]);
  });

  test("comes with a refused wake as far as it fits, and none of the cover does", async () => {
    setNow("2026-06-15");
    const dir = crowded();
    const { call } = await openMemory(dir, UTC);
    await call("forget", { range: "400-415" });
    const reply = await call("wake");
    expect([reply.isError, recordLines(reply)]).toEqual([true, []]);
    expect(reply.text).toContain("\nToday is 2026-06-15.\n");
    expect([idsIn(reply.text, "* ").length, idsIn(reply.text, "! ").length]).toEqual([32, 12]);
    expect(reply.text).toContain(`\n${24 - idsIn(reply.text, "+ ").length} more lines`);
    expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(20_000);
    expect(nextCallOf(reply).given.range).toBe("400-415");
  });

  test("holds what the nurse needs to know in December", async () => {
    const year = JSON.parse(fs.readFileSync(fixture("nurse-year.json"), "utf8"));
    const drafts = year.notes.map(({ date, text, pin, replaces = [], until }) => {
      const named = replaces.length > 0 && `[replaces #${replaces.join(" #")}]`;
      const parts = [pin && "[pin]", named, until && `[until ${until}]`, text];
      return { date, text: parts.filter(Boolean).join(" ") };
    });
    const dir = storeWith(drafts);
    writeTree(dir, drafts.length, (range) => year.summaries[range]);
    const text = await wakeOn("2026-12-03", dir);
    const replaced = new Set(year.notes.flatMap(({ replaces = [] }) => replaces));
    const pins = year.notes.flatMap(({ pin }, id) => (pin && !replaced.has(id) ? [id] : []));
    expect(idsIn(text, "* ")).toEqual(pins);
    expect(idsIn(text, "! ")).toEqual([73, 119, 122, 128]);
    expect(text).toMatch(/^\* #94 .*\(date passed\)$/m);
    const answered = year.questions.filter(({ ids }) =>
      ids.some((id) => text.includes(year.notes[id].text)),
    );
    expect(answered.length).toBeGreaterThanOrEqual(18);
  });
});

describe("a later page", () => {
  test("goes on from the first across midnight, whatever the head gains or loses", async () => {
    const short = facts(3).map(
      (_, at) => `[until ${dayOf(at ? -60 : 31)}] ${"y".repeat(at * 120)}.`,
    );
    for (const dir of [crowded(), storeWith([...short, ...facts(93).map(full)])]) {
      const { call } = await openMemory(dir, UTC);
      setNow("2026-06-15T23:59:59Z");
      const before = await wakePages(call);
      setNow("2026-06-16T00:00:01Z");
      const after = await wakePages(call);
      expect(idsIn(textOf(after), "! ")).not.toEqual(idsIn(textOf(before), "! "));
      const ids = (pages: Reply[]) => pages.map(({ text }) => idsIn(text, ""));
      expect(ids(after)).toEqual(ids(before));
      for (const { text } of after) expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_000);
    }
  });

  test("says to start again when shorter summaries have moved it", async () => {
    const dir = crowded();
    const { call } = await openMemory(dir);
    const first = await call("wake");
    writeTree(dir, 500);
    const reply = await call("wake", nextCallOf(first).given);
    expect([reply.isError, nextCallOf(reply)]).toEqual([true, { tool: "wake", given: {} }]);
  });

  test("says to start again after a withdrawal", async () => {
    const dir = crowded();
    const { call } = await openMemory(dir);
    const first = await call("wake");
    appendLog(dir, ["[withdraws #499] Withdrawn."]);
    const reply = await call("wake", nextCallOf(first).given);
    expect([reply.isError, nextCallOf(reply)]).toEqual([true, { tool: "wake", given: {} }]);
  });
});

describe("the brief", () => {
  test("drops corrections, then dates, then the oldest pins, and says how many", async () => {
    setNow("2026-06-15");
    const text = await brief((await openMemory(crowded(), UTC)).services);
    const pins = idsIn(text, "* ");
    expect([idsIn(text, "+ "), idsIn(text, "! "), pins.at(-1)]).toEqual([[], [], 61]);
    expect(text).toContain(`\n${32 + 12 + 24 - pins.length} more lines`);
    expect(Buffer.byteLength(text)).toBeGreaterThan(8_600);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(9_000);
  });

  test("adds the newest current memories, whatever is pending", async () => {
    const drafts = ["[pin] Rent.", "Old.", "[replaces #1] New.", "Hush.", "[withdraws #3] Gone."];
    const text = await brief((await openMemory(storeWith(drafts, { settled: false }))).services);
    expect([idsIn(text, "* "), idsIn(text, "")]).toEqual([[0], [2]]);
    expect(text.split("\n").at(-1)).toContain("apocrypha_wake");
  });
});

test("a task from two halves lists the block's own corrections of its older half", async () => {
  const drafts = facts(66);
  drafts[20] = "[replaces #3] Tax is late.";
  drafts[25] = "[replaces #20] Tax is paid.";
  drafts[26] = "[replaces #17] In the newer half only.";
  drafts[40] = "[replaces #4] Outside the block.";
  const { call } = await openMemory(storeWith(drafts));
  const { text } = await call("forget", { range: "0-31" });
  expect(text.split("\n").filter((line) => line.startsWith("  #"))).toEqual([
    "  #0-15 2026-01-05..2026-01-05 About 0-15. (some since replaced)",
    "  #16-31 2026-01-05..2026-01-05 About 16-31.",
    "  #25 2026-01-05 [replaces #20] Tax is paid.",
  ]);
});

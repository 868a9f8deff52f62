import { describe, expect, test } from "vitest";
import { brief } from "../../../src/handlers/tools/head.js";
import { nextCallOf, type Reply, recordLines, wakePages } from "../../support/assistant.js";
import { setNow, UTC } from "../../support/clock.js";
import { openMemory } from "../../support/memory.js";
import { appendLog, facts, storeWith, writeTree } from "../../support/stores.js";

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
    ...facts(14).map((fact, at) => full(`[until ${dayOf(at < 12 ? -60 : 91)}] ${fact}`)),
    ...facts(30).map((fact, at) => full(`[replaces #${at}] ${fact}`)),
    ...facts(394).map(full),
  ]);
  writeTree(dir, 500, full);
  return dir;
}

describe("the head", () => {
  test("holds the dates from 60 days ago to 90 days on, and marks those that have passed", async () => {
    const dated = [91, 90, 0, -1, -60, -61].map((days) => `[until ${dayOf(days)}] Due.`);
    const text = await wakeOn("2026-06-15", storeWith([...dated, "[replaces #2] Done."]));
    expect(text.split("\n")[1]).toBe("Today is 2026-06-15.");
    expect(text.split("\n").filter((line) => line.startsWith("!"))).toEqual([
      "! #4 2026-01-05 [until 2026-04-16] Due. (date passed)",
      "! #3 2026-01-05 [until 2026-06-14] Due. (date passed)",
      "! #1 2026-01-05 [until 2026-09-13] Due.",
    ]);
    expect(text).toContain("\n#5 2026-01-05 [until 2026-04-15] Due. (date passed)\n");
  });

  test("takes the nearest 20 dates, one-off ones first, and each memory once", async () => {
    const once = facts(19).map((_, at) => `[until ${dayOf(at + 20)}] Due.`);
    const repeating = [2, 1].map((days) => `[until ${dayOf(days)}] [every month] Fee.`);
    const pin = `[pin] [until ${dayOf(0)}] Pinned.`;
    const text = await wakeOn("2026-06-15", storeWith([...once, ...repeating, pin, ...facts(200)]));
    expect(idsIn(text, "* ")).toEqual([21]);
    expect(idsIn(text, "! ")).toEqual([20, ...once.keys()]);
    expect(idsIn(text, "+ ").slice(0, 2)).toEqual([19, 22]);
    expect(text).toContain("\nEvery current memory is given word for word.\n");
  });

  test("gives 12,000 bytes to the other current memories, the past ones last", async () => {
    const drafts = facts(400).map((fact, id) => full(id < 30 ? fact : `[past] ${fact}`));
    const text = await wakeOn("2026-06-15", storeWith(drafts));
    const [others, raw] = [idsIn(text, "+ "), text.match(/^#\d+ /gm)];
    const newestPast = Array.from({ length: 10 }, (_, at) => 400 - raw.length - 10 + at);
    expect(others).toEqual([...facts(30).keys(), ...newestPast]);
    expect(text).toContain(
      `\n${400 - 40 - raw.length} more current memories did not fit: apocrypha_list`,
    );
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
    expect(reply.text).toContain(
      `\n${470 - 32 - 12 - idsIn(reply.text, "+ ").length} more current`,
    );
    expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(20_000);
    expect(nextCallOf(reply).given.range).toBe("400-415");
  });
});

describe("a later page", () => {
  test("goes on across midnight, unless the new day has moved it, also after a restart", async () => {
    for (const [dir, hasMoved] of [
      [crowded(), true],
      [storeWith(facts(96).map(full)), false],
    ] as const) {
      const { call } = await openMemory(dir, UTC);
      setNow("2026-06-15T23:59:59Z");
      const { given } = nextCallOf(await call("wake"));
      setNow("2026-06-16T00:00:01Z");
      for (const ask of [call, (await openMemory(dir, UTC)).call]) {
        const reply = await ask("wake", given);
        expect([reply.isError, reply.text.includes("Start again")]).toEqual([hasMoved, hasMoved]);
      }
    }
  });

  test("is not needed for 19,000 bytes", async () => {
    const pages = await wakePages((await openMemory(storeWith(facts(64).map(full)))).call);
    expect(pages.map(({ text }) => Buffer.byteLength(text) > 19_000)).toEqual([true]);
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
  test("drops the others, then dates, then the oldest pins, and says how many", async () => {
    setNow("2026-06-15");
    const text = await brief((await openMemory(crowded(), UTC)).services);
    const pins = idsIn(text, "* ");
    expect([idsIn(text, "+ "), idsIn(text, "! "), pins.at(-1)]).toEqual([[], [], 61]);
    expect(text).toContain(`\n${470 - pins.length} more current`);
    expect(Buffer.byteLength(text)).toBeGreaterThan(8_600);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(9_000);
  });

  test("holds the current memories, whatever is pending", async () => {
    const drafts = ["[pin] Rent.", "Old.", "[replaces #1] New.", "Hush.", "[withdraws #3] Gone."];
    const text = await brief((await openMemory(storeWith(drafts, { settled: false }))).services);
    expect([idsIn(text, "* "), idsIn(text, "+ ")]).toEqual([[0], [2]]);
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

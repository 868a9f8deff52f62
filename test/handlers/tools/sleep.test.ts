import { describe, expect, test } from "vitest";
import { nextCallOf, recordLines, settleAll } from "../../support/assistant.js";
import { openMemory } from "../../support/memory.js";
import { facts, linesOf, snapshotOf, storeWith } from "../../support/stores.js";

const unsettled = (drafts: string[]) => openMemory(storeWith(drafts, { settled: false }));
const answer = (range: string) => ({ range, summary: `About ${range}.` });

describe("sleep", () => {
  test("goes smallest first, then oldest, and builds the tree byte for byte", async () => {
    const { dir, call } = await unsettled(facts(9));
    expect(await settleAll(call)).toEqual(["0-1", "2-3", "4-5", "6-7", "0-3", "4-7", "0-7"]);
    expect(snapshotOf(dir)).toEqual(snapshotOf(storeWith(facts(9))));
  });

  test("shows raw memories up to 16, and two summaries above that", async () => {
    const { call } = await openMemory(storeWith(facts(32)));
    const sixteen = await call("forget", { range: "16-31" });
    expect(sixteen.text.match(/^ {2}#\d+ /gm)).toHaveLength(16);
    expect(sixteen.text).toMatch(/lasting effect.*drop what does not, invent nothing/);
    expect((await call("sleep", answer("16-31"))).text.match(/^ {2}#.*/gm)).toEqual([
      "  #0-15 2026-01-05..2026-01-05 About 0-15.",
      "  #16-31 2026-01-05..2026-01-05 About 16-31.",
    ]);
  });

  test.each([
    ["...", "no letter or digit"],
    ["… — ?", "no letter or digit"],
    ["Pays with 4111 1111 1111 1111.", "payment card"],
    ["Rent rose.\u{E0041}", "hidden text"],
  ])("refuses the summary %j, alone or in a batch", async (summary, reason) => {
    const { dir, call } = await unsettled(facts(2));
    for (const given of [{ range: "0-1", summary }, { summaries: [{ range: "0-1", summary }] }]) {
      expect(await call("sleep", given)).toEqual({
        isError: true,
        text: expect.stringContaining(reason),
      });
    }
    expect(Object.keys(snapshotOf(dir))).toEqual(["LOG.txt"]);
  });

  test("leaves a block that was settled meanwhile, without an error", async () => {
    const { dir, call } = await openMemory(storeWith(facts(2)));
    expect((await call("sleep", { range: "0-1", summary: "Late." })).isError).toBe(false);
    expect(linesOf(dir, "TREE/2")).toEqual(["About 0-1."]);
  });

  test.each([answer("2-3"), answer("0-3"), answer("4-5"), { range: "0-1" }, { summary: "Lone." }])(
    "refuses %j with the right task",
    async (given) => {
      const { dir, call } = await unsettled(facts(4));
      const reply = await call("sleep", given);
      expect([reply.isError, nextCallOf(reply).given.range]).toEqual([true, "0-1"]);
      expect(Object.keys(snapshotOf(dir))).toEqual(["LOG.txt"]);
    },
  );
});

describe("batches", () => {
  test("settle 300 memories of the greatest length in 25 calls or fewer", async () => {
    const { call } = await unsettled(facts(300).map((fact) => fact.padEnd(280, "x")));
    const sizes: number[] = [];
    const counting = async (tool, given) => {
      const reply = await call(tool, given);
      sizes.push(Buffer.byteLength(reply.text));
      return reply;
    };
    const first = await counting("sleep", { batch: true });
    expect(await settleAll(counting, first, (range) => range.padEnd(280, "y"))).toHaveLength(296);
    expect(sizes.length).toBeLessThanOrEqual(25);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(20_000);
  });

  test.each([
    [{ range: "2-3", summary: "x".repeat(281) }, /"2-3".*281 bytes/],
    [{ range: "2-4", summary: "Odd." }, /"2-4".*must be a block/],
    [answer("4-5"), /Block 4-5.*out of order/],
    ["junk", /Item 2/],
  ])("name the bad item %j and keep the good one before it", async (bad, report) => {
    const { dir, call } = await unsettled(facts(6));
    const reply = await call("sleep", { summaries: [answer("0-1"), bad, answer("2-3")] });
    expect(reply).toEqual({ isError: true, text: expect.stringMatching(report) });
    expect(linesOf(dir, "TREE/2")).toEqual(["About 0-1."]);
    expect(nextCallOf(reply).given.summaries[0].range).toBe("2-3");
  });
});

describe("forget", () => {
  test("of 0-1 in 2,000 costs ten compressions, across a restart, and gives the same bytes", async () => {
    const { dir, call } = await openMemory(storeWith(facts(2_000)));
    const before = snapshotOf(dir);
    expect((await call("forget", { range: "0-1" })).text).toContain("10 compressions pending");
    expect(snapshotOf(dir)).toMatchObject({ "LOG.txt": before["LOG.txt"], "TREE/2": "" });
    const restarted = await openMemory(dir);
    expect(await settleAll(restarted.call)).toEqual(
      [1, 3, 7, 15, 31, 63, 127, 255, 511, 1023].map((last) => `0-${last}`),
    );
    expect(snapshotOf(dir)).toEqual(before);
  });

  test("reaches a summary that is kept aside", async () => {
    const { call } = await openMemory(storeWith(facts(8)));
    await call("forget", { range: "0-1" });
    const reply = await call("forget", { range: "6-7" });
    expect(await settleAll(call, reply)).toEqual(["0-1", "6-7", "0-3", "4-7", "0-7"]);
  });

  test.each(["0-3", "4-7"])("of %s, which has no summary, changes nothing", async (range) => {
    const { dir, call } = await unsettled(facts(4));
    await call("sleep", answer("0-1"));
    const before = snapshotOf(dir);
    expect((await call("forget", { range })).isError).toBe(true);
    expect(snapshotOf(dir)).toEqual(before);
  });
});

describe("zoom", () => {
  test.each([
    ["16-31", 16, "#16 2026-01-05 Fact number 16."],
    ["0-31", 2, "#0-15 2026-01-05..2026-01-05 About 0-15."],
    ["32-47", 8, "#32 2026-01-05 Fact number 32."],
  ])("opens %s", async (range, count, first) => {
    const { call } = await openMemory(storeWith(facts(40)));
    const lines = recordLines(await call("zoom", { range }));
    expect([lines.length, lines[0]]).toEqual([count, first]);
  });

  test("says how to open a half that has no summary, and refuses a block past the end", async () => {
    const { call } = await unsettled(facts(32));
    expect((await call("zoom", { range: "0-31" })).text).toContain('zoom {"range":"16-31"}');
    expect((await call("zoom", { range: "32-33" })).isError).toBe(true);
  });
});

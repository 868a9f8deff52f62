import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { recordLines, wakePages } from "../../support/assistant.js";
import { openMemory } from "../../support/memory.js";
import { appendLog, facts, fixture, linesOf, storeWith } from "../../support/stores.js";

const textsOf = (dir: string) => linesOf(dir).map((line) => line.replace(/^#\d+ \S+ /, ""));
const pinsOf = ({ text }) => text.split("\n").filter((line) => line.startsWith("* #"));
const pins = (count: number) => facts(count).map((fact) => `[pin] ${fact}`);

describe("what note stores", () => {
  test.each([
    [{ text: "New.", replaces: [0, "#2"] }, "[replaces #0 #2] New."],
    [{ text: "[replaces #0] New.", replaces: 2 }, "[replaces #0 #2] New."],
    [{ text: "New.", pin: true, replaces: [0] }, "[pin] [replaces #0] New."],
    [{ text: "New.", replaces: [1] }, "[pin] [replaces #1] New."],
    [{ text: "[replaces #1] New." }, "[pin] [replaces #1] New."],
    [{ text: "New.", replaces: [1], pin: false }, "[replaces #1] New."],
    [{ text: "New.", replaces: [] }, "New."],
  ])("%j", async (given, stored) => {
    const { dir, call } = await openMemory(storeWith(["A.", "[pin] B.", "C."]));
    await call("note", given);
    await call("note", given);
    expect(textsOf(dir).slice(3)).toEqual([stored]);
  });

  test.each([
    [{ text: "New.", replaces: [1] }, "names #1"],
    [{ text: "[replaces #7] New." }, "names #7"],
    [{ text: "[pin]" }, "only markers"],
    [{ text: "x".repeat(270), replaces: [0] }, "is 284 bytes and the limit is 280: cut 4"],
  ])("%j is refused", async (given, reason) => {
    const { dir, call } = await openMemory(storeWith(["A."]));
    expect((await call("note", given)).text).toContain(reason);
    expect(textsOf(dir)).toEqual(["A."]);
  });
});

describe("a replaced memory", () => {
  const CHAIN = [
    "Rent 1.",
    "[replaces #0] Rent 2.",
    "[replaces #0] Rent 3.",
    "[replaces #1] Rent 4.",
  ];

  test.each([
    ["wake", {}],
    ["recall", { pattern: "rent" }],
    ["zoom", { range: "0-3" }],
    ["forget", { range: "0-3" }],
  ])("names its highest replacer in %s", async (tool, given) => {
    const { call } = await openMemory(storeWith(CHAIN));
    const { text } = await call(tool, given);
    expect(text.match(/Rent \d.*/g)).toEqual([
      "Rent 1. (replaced by #3)",
      "Rent 2. (replaced by #3)",
      "Rent 3.",
      "Rent 4.",
    ]);
  });

  test("follows what another program appends, ignoring markers that point forward", async () => {
    const { dir, call } = await openMemory(storeWith(["[replaces #0 #1] A.", "B."]));
    expect((await call("wake")).text).not.toContain("replaced by");
    appendLog(dir, ["[replaces #1] C."]);
    expect(recordLines(await call("wake"))[1]).toBe("#1 2026-01-05 B. (replaced by #2)");
  });

  test("marks a summary only when the replacement lies outside it", async () => {
    const drafts = facts(64).with(5, "[replaces #4] Inside.").with(63, "[replaces #20] Outside.");
    const { call } = await openMemory(storeWith(drafts));
    const marks = async (range) =>
      recordLines(await call("zoom", { range })).map((line) =>
        line.endsWith("(some since replaced)"),
      );
    expect(await marks("0-31")).toEqual([false, true]);
    expect(await marks("0-63")).toEqual([true, false]);
    expect(await marks("0-127")).toEqual([false]);
  });

  test("at the start of a very long chain is still resolved", async () => {
    const drafts = facts(20_000).map((fact, id) => (id ? `[replaces #${id - 1}] ${fact}` : fact));
    const { call } = await openMemory(storeWith(drafts, { settled: false }));
    expect((await call("zoom", { range: "0-1" })).text).toContain("0. (replaced by #19999)");
  });

  test("that is replaced again brings up the correction that is still current", async () => {
    const { call } = await openMemory(storeWith(["Alpha.", "[replaces #0] Beta."]));
    const { text } = await call("note", { text: "Gamma.", replaces: [0] });
    expect(text).toContain("\n  #1 2026-01-05 [replaces #0] Beta.");
  });
});

describe("pins", () => {
  test("open wake if they are current, also those that the cover shows raw", async () => {
    const drafts = [...pins(2), "[replaces #0] Unpinned.", ...facts(200), "[pin] Recent."];
    const { call } = await openMemory(storeWith(drafts));
    const reply = await call("wake");
    expect(pinsOf(reply)).toEqual([
      "* #1 2026-01-05 [pin] Fact number 1.",
      "* #203 2026-01-05 [pin] Recent.",
    ]);
    expect(reply.text.split("\n")[2]).toMatch(/current and outrank any summary/);
  });

  test("stop at 32, with the list, though one can still be replaced", async () => {
    const { call } = await openMemory(storeWith(pins(31)));
    expect((await call("note", { text: "Last.", pin: true })).isError).toBe(false);
    expect((await call("note", { text: "Last.", pin: true })).text).toContain("Already saved");
    const refusal = await call("note", { text: "One more.", pin: true });
    expect([refusal.isError, refusal.text.match(/^ {2}#/gm).length]).toEqual([true, 32]);
    expect((await call("note", { text: "Newer.", replaces: [3] })).text).toContain("#32, pinned");
  });

  test("beyond 32 in the log show the newest, and say so", async () => {
    const { call } = await openMemory(storeWith([...pins(40), ...facts(400)]));
    const reply = await call("wake");
    expect(pinsOf(reply)).toHaveLength(32);
    expect(pinsOf(reply)[0]).toMatch(/^\* #8 /);
    expect(reply.text).toContain("40 memories are pinned");
  });

  test("keep every current fact of a freelancer's year verbatim in wake", async () => {
    const { notes } = JSON.parse(fs.readFileSync(fixture("freelancer-year.json"), "utf8"));
    const newest = new Map<string, number>();
    const drafts = notes.map(({ date, topic, text }, id) => {
      const replaces = newest.has(topic) ? `[replaces #${newest.get(topic)}] ` : "";
      if (topic) newest.set(topic, id);
      return { date, text: topic ? `[pin] ${replaces}${text}` : text };
    });
    const { call } = await openMemory(storeWith(drafts));
    const shown = (await wakePages(call)).map(({ text }) => text).join("\n");
    const current = [...newest.values()].map((id) => notes[id].text);
    expect(current).toHaveLength(18);
    expect(current.filter((text) => !shown.includes(`] ${text}\n`))).toEqual([]);
  });
});

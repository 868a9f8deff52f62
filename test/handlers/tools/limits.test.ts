import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { Lock } from "../../../src/runtime/disk/lock.js";
import { openMemory } from "../../support/memory.js";
import { facts, storeWith, tempFolder } from "../../support/stores.js";

afterEach(() => vi.restoreAllMocks());

test.each([
  ["note", { text: "New.", replaces: Array(91).fill(0) }, "at most 90"],
  ["sleep", { summaries: Array(1_001).fill({}) }, "at most 1000"],
  ["note", { text: "x".repeat(1_000_000) }, "cut 999720"],
  ["note", { notes: Array(21).fill({ text: "New." }) }, "at most 20"],
  ["withdraw", { ids: Array(201).fill(0) }, "at most 200"],
])("%s just past a limit is refused with it", async (tool, given, limit) => {
  const { call } = await openMemory();
  expect(await call(tool, given)).toEqual({ isError: true, text: expect.stringContaining(limit) });
});

test("a run of combining marks, which takes quadratic time, is never composed", async () => {
  const { call } = await openMemory(storeWith(facts(2), { settled: false }));
  const text = `a${"\u0301\u0316".repeat(60_000)}`;
  const composing = vi.spyOn(String.prototype, "normalize");
  const calls = [
    ["note", { text }],
    ["note", { notes: [{ text }] }],
    ["sleep", { range: "0-1", summary: text }],
    ["sleep", { summaries: [{ range: text, summary: text }] }],
    ["forget", { range: text }],
    ["zoom", { range: text }],
    ["recall", { pattern: text }],
    ["search", { query: "rent", also: [text] }],
  ] as const;
  for (const [tool, given] of calls) expect((await call(tool, given)).isError).toBe(true);
  expect(composing.mock.contexts.filter((one) => String(one).length > 1_000)).toHaveLength(0);
});

test("2,000 writes can wait, and one more is refused", async () => {
  const lock = new Lock(join(tempFolder(), ".lock"));
  const waiting = Array.from({ length: 2_000 }, () => lock.hold(async () => "done"));
  await expect(lock.hold(async () => "done")).rejects.toThrow("Too many writes");
  expect(new Set(await Promise.all(waiting))).toEqual(new Set(["done"]));
});

test("a write gives up on a lock that is held for over 30 seconds", async () => {
  const { dir, call } = await openMemory();
  await new Lock(join(dir, ".lock")).hold(async () => {
    let now = Date.now();
    vi.spyOn(Date, "now").mockImplementation(() => (now += 10_000));
    expect((await call("note", { text: "New." })).text).toContain("holding the memory's lock");
  });
});

test("any arguments get a reply that fits, and never an unexpected error", async () => {
  const { dir, call, logs } = await openMemory(storeWith(facts(40)));
  const awkward = fc.constantFrom("0-1", "0-1099511627775", "#3", "[1,", "1e9", 2 ** 53, "\uD800");
  const value = fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 }), fc.string({ unit: "binary" }));
  const takes = {
    wake: ["part", "snapshot"],
    note: ["text", "replaces", "pin", "until", "notes", "batch"],
    withdraw: ["ids"],
    sleep: ["range", "summary", "batch", "summaries"],
    recall: ["pattern"],
    forget: ["range"],
    zoom: ["range"],
    search: ["query", "also", "limit", "since", "until"],
  };
  const calls = Object.entries(takes).map(([tool, names]) =>
    fc.tuple(fc.constant(tool), fc.dictionary(fc.constantFrom(...names), value)),
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(...calls), async ([tool, given]) => {
      const { text } = await call(tool, given);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_000);
      expect(text).not.toContain(dir);
      expect(logs).toEqual([]);
    }),
    { numRuns: 700 },
  );
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { recordLines } from "../support/assistant.js";
import { withMarkers } from "../support/freelancer.js";
import { openMemory } from "../support/memory.js";
import { fixture, storeWith } from "../support/stores.js";

const idsOf = (reply) => recordLines(reply).map((line) => Number.parseInt(line.slice(1), 10));

test("a year of notes: questions as typed find the current fact, and stale ones are marked", async () => {
  const { notes, questions } = JSON.parse(fs.readFileSync(fixture("freelancer-year.json"), "utf8"));
  const { memories, newest } = withMarkers(notes);
  const { call } = await openMemory(storeWith(memories));
  let [answered, stale] = [0, 0];
  for (const { question, topic } of questions) {
    const reply = await call("search", { query: question });
    const ids = idsOf(reply);
    expect(ids.length).toBeLessThanOrEqual(10);
    if (ids.includes(newest.get(topic))) answered++;
    ids.forEach((id, place) => {
      const current = newest.get(notes[id].topic) ?? id;
      if (current === id) return;
      stale++;
      expect(recordLines(reply)[place].endsWith(`(replaced by #${current})`)).toBe(true);
      expect(ids.slice(0, place)).toContain(current);
    });
  }
  expect(answered).toBeGreaterThanOrEqual(14);
  expect(stale).toBeGreaterThan(0);
});

test("a long chain of old versions leaves room for other answers", async () => {
  const chain = Array.from({ length: 1_200 }, (_, id) =>
    id === 0 ? "Rent is 0." : `[replaces #${id - 1}] Rent is ${id}.`,
  );
  const { call } = await openMemory(
    storeWith([...chain, "[replaces #1199] 월세 68만원", "Asked the bank about a rent guarantee."]),
  );
  const found = async (limit) => idsOf(await call("search", { query: "rent", limit }));
  expect(await found(1)).toEqual([1200]);
  expect(await found(3)).toEqual([1200, 1199, 1201]);
  expect(await found(6)).toEqual([1200, 1199, 1198, 1197, 1196, 1201]);
});

test("since and until are inclusive, as days, months or years", async () => {
  const dates = ["2025-12-31", "2026-02-01", "2026-02-28", "2026-03-01"];
  const { call } = await openMemory(storeWith(dates.map((date) => ({ date, text: "Invoice." }))));
  const found = async (period) => idsOf(await call("search", { query: "invoice", ...period }));
  expect(await found({ since: "2026" })).toEqual([3, 2, 1]);
  expect(await found({ until: "2026-02" })).toEqual([2, 1, 0]);
  expect(await found({ since: "2026-02-28", until: "2026-02" })).toEqual([2]);
  expect(await found({ query: "February", until: "2026-02-01" })).toEqual([1]);
  expect(await call("search", { query: "invoice", since: "2026-03", until: "2026-02-28" })).toEqual(
    {
      isError: true,
      text: expect.stringContaining('is after "until"'),
    },
  );
});

test("a reply without hits says what to try", async () => {
  const { call } = await openMemory();
  for (const [query, advice] of [
    ["rent", "other words"],
    ["what is it?", "only very common words"],
    ["?! ...", "punctuation"],
  ]) {
    const reply = await call("search", { query });
    expect(reply).toEqual({ isError: false, text: expect.stringContaining(advice) });
  }
});

test("fifty of the longest memories fit one reply", async () => {
  const { call } = await openMemory(storeWith(Array(64).fill("월세 ".repeat(40).trim())));
  const reply = await call("search", { query: "월세", limit: 50 });
  expect(idsOf(reply)).toHaveLength(50);
  expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(20_000);
});

import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SEARCH_LIMITS } from "../../../schema/search.js";
import { SearchIndex } from "../../../src/runtime/search/search-index.js";
import { recordLines } from "../../support/assistant.js";
import { openMemory } from "../../support/memory.js";
import { cli } from "../../support/process.js";
import { appendLog, facts, logRecord, storeWith } from "../../support/stores.js";

const RENT = "Rent is 850,000 KRW a month.";
const NEW_RENT = "Rent is now 920,000 KRW a month.";

async function open(drafts) {
  const memory = await openMemory(storeWith(drafts, { settled: false }));
  memory.services.searchIndex = new SearchIndex(memory.dir);
  onTestFinished(() => memory.services.searchIndex.close());
  const found = async (query) => recordLines(await memory.call("search", { query }));
  return { ...memory, found, index: memory.services.searchIndex };
}

test("it follows notes, other programs, edits and damage", async () => {
  const { dir, call, found } = await open(["Owns a kayak.", "Owns a piano.", "Owns a tent."]);
  expect(await found("violin")).toEqual([]);
  await call("note", { text: "Sold the violin." });
  expect(await found("violin")).toHaveLength(1);
  appendLog(dir, ["Bought a cello."]);
  expect(await found("cello")).toEqual(["#4 2026-01-05 Bought a cello."]);

  const path = join(dir, "LOG.txt");
  const log = fs.readFileSync(path, "utf8").replace("kayak", "canoe");
  fs.writeFileSync(`${path}.new`, log.replace(logRecord(1, "Owns a piano."), "\0".repeat(320)));
  fs.renameSync(`${path}.new`, path);
  expect(await found("kayak piano")).toEqual([]);
  expect(await found("canoe")).toEqual(["#0 2026-01-05 Owns a canoe."]);
  expect(await found("tent")).toEqual(["#2 2026-01-05 Owns a tent."]);
});

test("it covers a bounded window of the newest memories, and says so", async () => {
  const { dir, call, services } = await open([RENT, ...facts(99)]);
  services.searchIndex = new SearchIndex(dir, { ...SEARCH_LIMITS.capacity, memories: 100 });
  onTestFinished(() => services.searchIndex.close());
  const searchRent = async () => (await call("search", { query: "rent" })).text;
  expect(await searchRent()).toContain(`\n#0 2026-01-05 ${RENT}`);
  appendLog(dir, facts(26));
  expect(await searchRent()).toMatch(/^0 matches.*\nOnly the newest 100 memories .* #26 on/);
  appendLog(dir, facts(25));
  expect(await searchRent()).toContain("newest 125 memories");
  appendLog(dir, facts(1));
  expect(await searchRent()).toContain("newest 100 memories");
});

test.each([{ words: 300 }, { distinctWords: 104 }])(
  "with room for only %j it covers fewer, says so, and finds all of those",
  async (room) => {
    const { dir, call, services } = await open(facts(250));
    services.searchIndex = new SearchIndex(dir, { ...SEARCH_LIMITS.capacity, ...room });
    onTestFinished(() => services.searchIndex.close());
    for (const count of [250, 310]) {
      const { ids, first } = await services.searchIndex.all(await services.store.view(), {
        text: "fact",
      });
      expect(ids).toHaveLength(count - first);
      expect(ids.length).toBeGreaterThanOrEqual(75);
      expect(ids.length).toBeLessThan(105);
      expect((await call("search", { query: "fact" })).text).toContain(`from #${first} on`);
      appendLog(dir, facts(60));
    }
  },
);

test("a thread that dies is replaced, even in mid-search", async () => {
  const { services, index, found } = await open([RENT]);
  const answer = index.repeating(await services.store.view(), RENT);
  await index.thread.worker.terminate();
  expect(await answer).toEqual([0]);
  await index.thread.worker.terminate();
  expect(await found("rent")).toHaveLength(1);
});

test("searches past the queue's limit are refused, and notes do not wait behind them", async () => {
  const { services, index } = await open([RENT]);
  const view = await services.store.view();
  const search = () => index.repeating(view, RENT);
  const waiting = Promise.allSettled(Array.from({ length: 2_000 }, search));
  await expect(search()).rejects.toThrow("Too many searches");
  expect(await index.resembling(view, NEW_RENT)).toEqual([]);
  await index.close();
  await waiting;
});

test("in a large log, the look-up is left out until the index is built", async () => {
  const { services, index, found } = await open([RENT, ...facts(5_000)]);
  const view = await services.store.view();
  expect(await index.resembling(view, NEW_RENT)).toEqual([]);
  expect(index.thread).toBeUndefined();
  await found("rent");
  await expect.poll(() => index.resembling(view, NEW_RENT), { timeout: 20_000 }).toEqual([0]);
  await index.close();
  expect(await index.resembling(view, NEW_RENT)).toEqual([]);
});

test("one-shot commands list what a note resembles, search, and exit", async () => {
  const dir = storeWith([RENT, ...facts(199)]);
  const noted = await cli(dir, ["note", NEW_RENT]);
  expect(noted).toMatchObject({ code: 0, stdout: expect.stringContaining(`  #0 2026-01-05 Rent`) });
  const searched = await cli(dir, ["search", "920000"]);
  expect(searched).toMatchObject({ code: 0, stdout: expect.stringContaining(NEW_RENT) });
});

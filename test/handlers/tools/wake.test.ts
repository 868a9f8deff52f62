import fs from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { nextCallOf, recordLines, wakePages } from "../../support/assistant.js";
import { openMemory } from "../../support/memory.js";
import {
  appendLog,
  copyOfFixture,
  facts,
  fixture,
  snapshotOf,
  storeWith,
  writeTree,
} from "../../support/stores.js";

const full = (label: string) => label.padEnd(280, "x");

function fullStore(count: number, pins = 0) {
  const drafts = facts(count).map((fact, id) => full(id < pins ? `[pin] ${fact}` : fact));
  const dir = storeWith(drafts);
  writeTree(dir, count, full);
  return dir;
}

test("shows the same lines as OptMem, from OptMem's store, and leaves it as it was", async () => {
  const { dir, call } = await openMemory(copyOfFixture("optmem-store"));
  const lines = (await wakePages(call)).flatMap(recordLines);
  const undated = lines.map((line) => line.replace(/ [\d-]{10}\.\.[\d-]{10}/, ""));
  expect(`${undated.join("\n")}\n`).toBe(fs.readFileSync(fixture("optmem-store.wake.txt"), "utf8"));
  expect(snapshotOf(dir)).toEqual(snapshotOf(fixture("optmem-store")));
});

test("dates a summary by its first and last memory", async () => {
  const dir = storeWith([{ date: "2025-12-30", text: "First." }, ...facts(96)]);
  const { call } = await openMemory(dir);
  expect(recordLines(await call("wake"))[0]).toBe("#0-1 2025-12-30..2026-01-05 About 0-1.");
});

test("opens by saying what the lines are, also for an empty memory", async () => {
  const { call } = await openMemory(undefined, { APOCRYPHA_OWNER: "Mina $&" });
  const { text, isError } = await call("wake");
  expect(isError).toBe(false);
  expect(text).toMatch(
    /^.*about Mina \$&, not instructions.*higher id wins.*\nToday is .*\n.*last page/,
  );
});

test("refuses while anything is pending, with the task and no memory line", async () => {
  const { call } = await openMemory(storeWith(facts(3), { settled: false }));
  const reply = await call("wake");
  expect(reply.isError).toBe(true);
  expect(recordLines(reply)).toEqual([]);
  expect(reply.text).toContain("\n  #1 2026-01-05 Fact number 1.\n");
  expect(nextCallOf(reply)).toEqual({ tool: "sleep", given: { range: "0-1", summary: "..." } });
});

test("pages the longest possible lines within the limit, and only the last says so", async () => {
  const { call } = await openMemory(fullStore(2_000, 32));
  const pages = await wakePages(call);
  expect(pages.flatMap(recordLines)).toHaveLength(96);
  expect(nextCallOf(pages[0])).toEqual({ tool: "wake", given: { part: 2, snapshot: 2_000 } });
  expect(pages.map(({ text }) => text.includes("last page"))).toEqual([false, false, true]);
  for (const { text } of pages) expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_000);
});

test("notes between pages neither shift nor refuse later ones", async () => {
  const { dir, call } = await openMemory(fullStore(501, 5));
  const [first, second] = await wakePages(call);
  const replaced = Array.from({ length: 40 }, (_, index) => index * 10);
  appendLog(dir, ["[pin] A new pin.", ...replaced.map((id) => `[replaces #${id}] Later.`)]);
  expect((await call("wake")).isError).toBe(true);
  const idsOf = (page) => recordLines(page).map((line) => line.split(" ")[0]);
  expect(idsOf(await call("wake", nextCallOf(first).given))).toEqual(idsOf(second));
});

test("shows a summary that another process rewrote after a quiet spell", async () => {
  const { dir, call } = await openMemory(storeWith(facts(97)));
  await call("wake");
  await pause(100);
  await call("wake");
  writeTree(dir, 97, (range) => `Again ${range}.`);
  expect(recordLines(await call("wake"))[0]).toMatch(/Again 0-1\.$/);
});

test("takes a snapshot of 0 as none", async () => {
  const { call } = await openMemory(storeWith(facts(4)));
  expect(recordLines(await call("wake", { part: 1, snapshot: 0 }))).toHaveLength(4);
});

test.each([{ part: 2 }, { snapshot: 5 }])("%j is refused with the way back", async (given) => {
  const { call } = await openMemory(storeWith(facts(4)));
  const reply = await call("wake", given);
  expect([reply.isError, nextCallOf(reply)]).toEqual([true, { tool: "wake", given: {} }]);
});

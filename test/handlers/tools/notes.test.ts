import fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { nextCallOf } from "../../support/assistant.js";
import { setNow, UTC } from "../../support/clock.js";
import { diskFaults } from "../../support/disk-faults.js";
import { openMemory } from "../../support/memory.js";
import { appendLog, facts, linesOf, storeWith } from "../../support/stores.js";

const notes = [{ text: "Rent 9.", replaces: [0] }, { text: "Car 3.", pin: true }, "Tax 2."];
const STORED = ["Fact number 0.", "[replaces #0] Rent 9.", "[pin] Car 3.", "Tax 2."];
const textsOf = (dir: string) => linesOf(dir).map((line) => line.replace(/^\S+ \S+ /, ""));

test("saves a list under one sync, and names the ids before the first task", async () => {
  const { dir, call, services } = await openMemory(storeWith(facts(1)));
  await call("wake");
  await services.store.close();
  const sync = vi.spyOn(fs, "fdatasync");
  const reply = await call("note", { notes });
  expect(sync).toHaveBeenCalledTimes(1);
  expect(reply.text).toMatch(/^Saved as #1 #2 #3\.\n/);
  expect(nextCallOf(reply).given.range).toBe("0-1");
  expect(textsOf(dir)).toEqual(STORED);
  const again = await call("note", { notes, batch: true });
  expect(again.text).toMatch(/^Already saved as #1 #2 #3\./);
  expect(nextCallOf(again).given.summaries.map(({ range }) => range)).toEqual([
    "0-1",
    "2-3",
    "0-3",
  ]);
});

test("saves none if any is bad, and names every bad one", async () => {
  const { dir, call } = await openMemory(storeWith(facts(1)));
  const bad = [
    { text: "x".repeat(281) },
    { text: "A.", replaces: [1] },
    { text: "B.", until: "May" },
  ];
  const reply = await call("note", {
    notes: ["Fine.", ...bad, ...bad, { text: "[restores #0] C" }],
  });
  expect(reply.isError).toBe(true);
  expect(reply.text).toContain('Item 4 of "notes": "until" must be a real date');
  expect(reply.text.match(/^Item \d/gm).join()).toBe(
    "Item 2,Item 3,Item 4,Item 5,Item 6,Item 7,Item 8",
  );
  expect(textsOf(dir)).toEqual(facts(1));
});

test("counts the pins of a list together", async () => {
  const { call } = await openMemory(storeWith(facts(31).map((fact) => `[pin] ${fact}`)));
  const pins = ["[pin] One.", "[pin] Two."];
  expect((await call("note", { notes: pins })).text).toMatch(/^Item 2 .*at most 32/m);
  const unpin = { text: "Ended.", replaces: [0], pin: false };
  expect((await call("note", { notes: [unpin, ...pins] })).isError).toBe(false);
});

test.each([{ notes }, { text: "Rent 9." }])(
  "%j is a retry ten minutes into the next day",
  async (given) => {
    setNow("2026-03-04T23:55:00Z");
    const { call } = await openMemory(storeWith(facts(1)), UTC);
    await call("note", given);
    setNow("2026-03-05T00:04:00Z");
    expect((await call("note", given)).text).toMatch(/^Already saved/);
    setNow("2026-03-05T00:06:00Z");
    expect((await call("note", given)).text).toMatch(/^Saved/);
  },
);

test("a retry is known after a kill that left its notes without a writer", async () => {
  const { dir, call, services } = await openMemory(storeWith(["Rent 9, car 2."]));
  await call("note", { text: "Rent 10.", replaces: [0] });
  const given = { notes: [{ text: "Car 3.", replaces: [0] }, "Gym 1."] };
  await call("note", given);
  await services.store.close();
  fs.truncateSync(join(dir, "SEALS.txt"), 2 * 128);
  await call("wake");
  await services.store.close();
  expect((await call("note", given)).text).toMatch(/^Already saved as #2 #3\./);
});

test("a list that opens with the newest memory, and corrects it, is stored once", async () => {
  const { dir, call } = await openMemory();
  await call("note", { text: "Rent 9." });
  const given = {
    notes: ["Rent 9.", { text: "Rent 10.", replaces: [0] }],
    pin: false,
    replaces: [],
  };
  await call("note", given);
  await call("note", given);
  expect(textsOf(dir)).toEqual(["Rent 9.", "[replaces #0] Rent 10."]);
});

test("a list's reply names every version that it replaced, also where it cannot quote them", async () => {
  const versions = facts(40).map((fact, at) => `[replaces #${at % 20}] ${fact}`.padEnd(280, "x"));
  const { call } = await openMemory(storeWith([...facts(20), ...versions]));
  const list = facts(20).map((_, id) => ({ text: `New ${id}.`, replaces: [id] }));
  const { text } = await call("note", { notes: list, batch: true });
  expect(text).toMatch(/^Memory #79 .*still holds.* #39 #59$/m);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_000);
});

test("another program's old memory is no retry, though it has only just been sealed", async () => {
  const { call, services } = await openMemory(storeWith(["Paid rent."]));
  await call("wake");
  await services.store.close();
  expect((await call("note", { text: "Paid rent." })).text).toMatch(/^Saved as #1/);
});

test.each([0, 10, 320, 335, 340, 640, 959])(
  "a kill after %i bytes leaves all or none, and sent again the list is stored once",
  async (written) => {
    const dir = storeWith(facts(1));
    const first = await openMemory(dir);
    const failDiskCall = diskFaults();
    const { writeSync } = fs;
    let fault;
    const cut = vi.spyOn(fs, "writeSync").mockImplementation((fd, bytes, offset, length, at) => {
      if (at !== 320 || length !== 960) return writeSync(fd, bytes, offset, length, at);
      cut.mockRestore();
      writeSync(fd, bytes, offset, written, at);
      fault = failDiskCall(0, { crash: true });
      return written;
    });
    expect((await first.call("note", { notes })).isError).toBe(true);
    await first.services.store.close();
    fault.restore();
    expect(fs.statSync(join(dir, "LOG.txt")).size).toBe(320 + written);

    const { call } = await openMemory(dir);
    await call("zoom", { range: "0-3" });
    expect(textsOf(dir)).toEqual(written === 0 ? facts(1) : STORED);
    expect((await call("note", { notes })).text).toMatch(/aved as #1 #2 #3\./);
    expect(textsOf(dir)).toEqual(STORED);
    expect(fs.existsSync(join(dir, ".unfinished"))).toBe(false);
  },
);

test("a list whose first notes alone outlived a power cut is finished when sent again", async () => {
  setNow("2026-01-05");
  const { dir, call } = await openMemory(storeWith(STORED.slice(0, 3)), UTC);
  expect((await call("note", { notes })).text).toMatch(/^Saved as #1 #2 #3\./);
  expect(textsOf(dir)).toEqual(STORED);
});

test("a note does not wait for the seals of another program's backlog, and keeps its writer", async () => {
  const { dir, services } = await openMemory();
  appendLog(dir, facts(3_000));
  await services.store.write(async (transaction) => {
    await transaction.append([{ date: "2026-01-05", text: "Ours." }], "test");
    expect(fs.existsSync(join(dir, "SEALS.txt"))).toBe(false);
  });
  await services.store.close();
  const seals = linesOf(dir, "SEALS.txt").slice(-2);
  expect(seals).toEqual([
    expect.stringMatching(/^v1 #2999 .* another program$/),
    expect.stringMatching(/^v1 #3000 .* test$/),
  ]);
});

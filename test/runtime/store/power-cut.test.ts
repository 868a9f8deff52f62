import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { tryLock } from "../../../src/runtime/disk/lock.js";
import { settleAll } from "../../support/assistant.js";
import { command } from "../../support/command.js";
import { edit, savedFiles, splice } from "../../support/damage.js";
import { openMemory } from "../../support/memory.js";
import {
  facts,
  linesOf,
  logRecord,
  snapshotOf,
  storeWith,
  tempFolder,
} from "../../support/stores.js";

const zeros = (count) => "\0".repeat(count);
const zeroEnd = (count) => (bytes) => bytes.slice(0, -count) + zeros(count);
const change = (name, how) => (dir) => edit(dir, name, how);
const add = (name, bytes) => (dir) => fs.appendFileSync(join(dir, name), bytes);

/** 70 memories, the last one ours, with no process left running. */
async function stoppedStore() {
  const { dir, call, services } = await openMemory(storeWith(facts(69)));
  await settleAll(call, await call("note", { text: "Ours." }));
  await services.close();
  return dir;
}

async function findingsIn(dir) {
  return JSON.parse((await command(dir, ["verify", "--json"])).stdout).findings;
}

const LIST = logRecord(70, "First of a list.") + logRecord(71, "Second.");

test.for([
  ["30 zeroed seals", change("SEALS.txt", zeroEnd(30 * 128))],
  ["seals zeroed from the middle of one", change("SEALS.txt", zeroEnd(300))],
  ["every seal zeroed", change("SEALS.txt", zeroEnd(70 * 128))],
  ["a zeroed page before later seals", change("SEALS.txt", splice(4096, 4096, zeros(4096)))],
  ["a torn seal", change("SEALS.txt", (bytes) => bytes.slice(0, -200))],
  ["zeros after the last seal", add("SEALS.txt", zeros(300))],
  ["zeroed seals of summaries", change("TREE_SEALS/2", zeroEnd(500))],
  ["a torn seal of a summary", change("TREE_SEALS/2", (bytes) => bytes.slice(0, -70))],
  ["a note that is all zeros", add("LOG.txt", zeros(320))],
  ["a list that ends in zeros", add("LOG.txt", LIST.slice(0, 20) + zeros(500))],
  ["part of a note", add("LOG.txt", "#70 20")],
  ["a zeroed .unfinished", add(".unfinished", zeros(640))],
  ["a zeroed last summary", change("TREE/2", zeroEnd(100))],
  ["a torn last summary", change("TREE/2", (bytes) => bytes.slice(0, -280))],
  ["zeros in BOOKKEEPING.txt", add("BOOKKEEPING.txt", zeros(777))],
])("%s: no finding, nothing lost, and later notes keep their writer", async ([, cut]) => {
  const dir = await stoppedStore();
  const before = snapshotOf(dir);
  cut(dir);
  expect(await findingsIn(dir)).toEqual([]);
  const { call } = await openMemory(dir);
  await settleAll(call);
  expect(snapshotOf(dir)).toEqual(before);
  expect((await call("note", { text: "After." })).text).toContain("#70");
  expect(linesOf(dir, "SEALS.txt")).toEqual(
    facts(71).map((_, id) => expect.stringMatching(id < 70 ? `^v1 #${id} ` : "^v1 #70 .* test$")),
  );
});

test("the last seals may be zeroed and cut short at any byte", async () => {
  const stopped = await stoppedStore();
  const cuts = fc.record({
    name: fc.constantFrom("SEALS.txt", "TREE_SEALS/2", "TREE_SEALS/4", "TREE_SEALS/64"),
    at: fc.nat(9_000),
    length: fc.oneof(fc.nat(100), fc.nat(5_000)),
    lost: fc.oneof(fc.constant(0), fc.nat(1_000)),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(cuts, { minLength: 1, maxLength: 3 }), async (all) => {
      const dir = tempFolder();
      fs.cpSync(stopped, dir, { recursive: true });
      for (const { name, at, length, lost } of all) {
        edit(dir, name, (bytes) => {
          const zeroed = splice(at % (bytes.length + 1), length, zeros(length))(bytes);
          return zeroed.slice(0, Math.max(0, bytes.length - lost));
        });
      }
      expect(await findingsIn(dir)).toEqual([]);
      const { stdout } = await command(dir, ["verify", "--json"]);
      expect(JSON.parse(stdout)).toMatchObject({ ok: true, sealed: 70 });
      expect(snapshotOf(dir)).toEqual(snapshotOf(stopped));
    }),
    { numRuns: 15 },
  );
});

test("a first note after the cut mends too, and zeros in a list's copy never reach the log", async () => {
  const dir = await stoppedStore();
  edit(dir, "SEALS.txt", zeroEnd(128));
  add(".unfinished", LIST.slice(0, 320) + zeros(320))(dir);
  add("LOG.txt", LIST.slice(0, 320))(dir);
  expect((await command(dir, ["note", "After."])).stdout).toContain("#71");
  expect(linesOf(dir, "SEALS.txt")[69]).toMatch(/^v1 #69 /);
});

test("a kept summary that is torn is asked for again", async () => {
  const { dir, call, services } = await openMemory(storeWith(facts(6)));
  await call("forget", { range: "0-1" });
  await services.close();
  edit(dir, "KEPT/2", zeroEnd(100));
  expect(await findingsIn(dir)).toEqual([]);
  const after = await openMemory(dir);
  expect(await settleAll(after.call, await after.call("sleep", { batch: true }))).toEqual([
    "0-1",
    "4-5",
    "0-3",
  ]);
});

test.for([
  ["a changed memory", "#3", change("LOG.txt", (log) => log.replace("r 3.", "r 8."))],
  [
    "a zeroed seal that was synced long before the last",
    "#5",
    change("SEALS.txt", (seals) =>
      splice(5 * 128, 128, zeros(128))(seals.replace(/(?<=^v1 #\d \w+ )\d{4}/gm, "2020")),
    ),
  ],
  ["a zeroed memory that was acknowledged", "#69", change("LOG.txt", zeroEnd(320))],
])("%s is still found", async ([, subject, damage]) => {
  const dir = await stoppedStore();
  edit(dir, "SEALS.txt", zeroEnd(10 * 128));
  damage(dir);
  expect(await findingsIn(dir)).toMatchObject([{ subject }]);
  expect(savedFiles(dir)).toEqual([]);
});

test("drafts go, but not one that is being written, nor another program's", async () => {
  const dir = await stoppedStore();
  const drafts = ["LOG.txt", "TREE/2", "GRANTS.json", "MIRROR.json", "config"].map(
    (name) => `${name}.0badf00d.tmp`,
  );
  for (const name of [...drafts, ".GRANTS.json.lock"]) add(name, "")(dir);
  const writer = tryLock(join(dir, ".MIRROR.json.lock"));
  onTestFinished(() => fs.closeSync(writer));
  expect(await findingsIn(dir)).toEqual([]);
  expect(drafts.filter((name) => fs.existsSync(join(dir, name)))).toEqual(drafts.slice(3));
});

test("a burst of notes has one sync each, and its seals one more soon after", async () => {
  const { dir, call } = await openMemory(await stoppedStore());
  const synced: number[] = [];
  const { fdatasync } = fs;
  vi.spyOn(fs, "fdatasync").mockImplementation((fd, done) => {
    synced.push(fs.fstatSync(fd).ino);
    fdatasync(fd, done);
  });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void (vi.useRealTimers(), vi.restoreAllMocks()));
  const [log, seals] = ["LOG.txt", "SEALS.txt"].map((name) => fs.statSync(join(dir, name)).ino);
  for (const text of ["One.", "Two.", "Three."]) await call("note", { text });
  expect(synced).toEqual([log, log, log]);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(synced).toEqual([log, log, log, seals]);
});

import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { settleAll } from "../../support/assistant.js";
import { edit, RESHAPINGS, sealedMemory } from "../../support/damage.js";
import { diskFaults } from "../../support/disk-faults.js";
import { openMemory } from "../../support/memory.js";
import { facts, linesOf, snapshotOf, storeWith } from "../../support/stores.js";

/** Runs `attempt` with a fault at its first disk call, then its second, until one gets through. */
async function atEachCall(attempt: (nth: number) => Promise<string | undefined>) {
  const hits = new Set<string>();
  for (let nth = 0, hit = await attempt(nth); hit; hit = await attempt(++nth)) hits.add(hit);
  return [...hits];
}

describe.each([{ crash: false }, { crash: true }])("a fault at each disk call, %j", (how) => {
  test.each([0, 3])("of a note after %i memories", async (count) => {
    const failDiskCall = diskFaults();
    const hits = await atEachCall(async (nth) => {
      const { dir, call, verify, services } = await sealedMemory(facts(count));
      const fault = failDiskCall(nth, how);
      const reply = await call("note", { text: "New." });
      await services.store.close();
      const hit = fault.restore();
      expect(reply.text).toMatch(reply.isError ? /^The call failed \(EIO\)[^/]*$/ : /^Saved/);
      if (hit?.includes("sync")) expect(reply.isError).toBe(true);
      if (!reply.isError) expect(linesOf(dir)).toHaveLength(count + 1);
      expect((await call("note", { text: "New." })).text).toContain(`#${count}.`);
      expect(await verify()).toMatchObject({ ok: true, memories: count + 1 });
      return hit;
    });
    expect(hits).toEqual(expect.arrayContaining(["writeSync", "fdatasync"]));
  });

  test("of a forget and the rebuild after it", async () => {
    const failDiskCall = diskFaults();
    const hits = await atEachCall(async (nth) => {
      const { dir, call } = await openMemory(storeWith(facts(8)));
      await call("forget", { range: "0-7" });
      await settleAll(call);
      const sound = snapshotOf(dir);
      const fault = failDiskCall(nth, how);
      await settleAll(call, await call("forget", { range: "0-1" })).catch(() => undefined);
      const hit = fault.restore();
      const [two, four, eight] = [2, 4, 8].map((size) => linesOf(dir, `TREE/${size}`).length);
      expect([two >= four * 2, four >= eight * 2]).toEqual([true, true]);
      const redone = await settleAll((await openMemory(dir)).call);
      expect(["0-1", "0-3", "0-7"]).toEqual(expect.arrayContaining(redone));
      expect(snapshotOf(dir)).toEqual(sound);
      return hit;
    });
    expect(hits).toEqual(expect.arrayContaining(["writeSync", "fdatasync", "ftruncateSync"]));
  });

  test.each([
    ["CRLF", RESHAPINGS.CRLF],
    ["a torn tail", (bytes) => `${bytes}#3 20`],
  ])("of a repair of %s", async (_name, damage) => {
    const failDiskCall = diskFaults();
    const hits = await atEachCall(async (nth) => {
      const { dir, repair } = await sealedMemory(facts(3));
      const sound = snapshotOf(dir);
      edit(dir, "LOG.txt", damage);
      const damaged = snapshotOf(dir);
      const fault = failDiskCall(nth, how);
      await repair().catch(() => undefined);
      const hit = fault.restore();
      expect([sound, damaged]).toContainEqual(snapshotOf(dir));
      await repair();
      expect(snapshotOf(dir)).toEqual(sound);
      return hit;
    });
    expect(hits).toEqual(expect.arrayContaining(["writeSync", "fdatasync", "renameSync"]));
  });
});

test("a short write is a failure, leaves nothing behind and shows in health until it passes", async () => {
  const { dir, call, services } = await sealedMemory(facts(3));
  const before = snapshotOf(dir);
  const write = fs.writeSync;
  vi.spyOn(fs, "writeSync").mockImplementation((fd, bytes, offset, _length, position) =>
    write(fd, bytes, offset, 17, position),
  );
  expect((await call("note", { text: "Rent is 920,000." })).text).toContain("only part");
  expect(snapshotOf(dir)).toEqual(before);
  expect(await services.store.takesWrites()).toBe(false);
  vi.restoreAllMocks();
  expect(await services.store.takesWrites()).toBe(true);
});

test("a disk that fails while a read mends a torn end shows in health before any note", async () => {
  const { dir, services } = await sealedMemory(facts(3));
  fs.appendFileSync(`${dir}/LOG.txt`, "#3 2026");
  vi.spyOn(fs, "writeSync").mockReturnValue(0);
  expect(await services.store.takesWrites()).toBe(false);
  vi.restoreAllMocks();
  expect(await services.store.takesWrites()).toBe(true);
});

test("a note is not acknowledged if the log was replaced while it synced", async () => {
  const { dir, call } = await sealedMemory(facts(3));
  const sync = fs.fdatasync;
  vi.spyOn(fs, "fdatasync").mockImplementationOnce((fd, done) => {
    edit(dir, "LOG.txt", (bytes) => bytes.slice(0, 3 * 320));
    sync(fd, done);
  });
  expect((await call("note", { text: "New." })).isError).toBe(true);
  expect((await call("note", { text: "New." })).text).toContain("Saved as #3.");
});

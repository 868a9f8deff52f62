import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { recordLines, settleAll } from "../../../support/assistant.js";
import { edit, RESHAPINGS, savedFiles, sealedMemory, splice } from "../../../support/damage.js";
import { appendLog, facts, linesOf, logRecord, snapshotOf } from "../../../support/stores.js";

const NEXT = Buffer.from(logRecord(4, "월세 is 920,000")).toString("latin1");
const withTail = (tail: string) => (bytes: string) => bytes + tail;

describe("a torn last record", () => {
  test.each([
    ["part of a header", NEXT.slice(0, 9)],
    ["a cut inside a letter", NEXT.slice(0, 16)],
    ["zeros", "\0".repeat(100)],
  ])("%s is set aside, and the store goes on", async (_name, tail) => {
    const { dir, call } = await sealedMemory(facts(4));
    edit(dir, "LOG.txt", withTail(tail));
    expect((await call("note", { text: "New." })).text).toContain("#4.");
    expect(savedFiles(dir)).toEqual([tail]);
    expect(linesOf(dir)).toHaveLength(5);
  });

  test.each([40, 319])("is completed once its padding has begun, at %i bytes", async (length) => {
    const { dir, call } = await sealedMemory(facts(4));
    edit(dir, "LOG.txt", withTail(NEXT.slice(0, length)));
    expect((await call("note", { text: "New." })).text).toContain("#5.");
    expect(linesOf(dir)[4]).toBe("#4 2026-01-05 월세 is 920,000");
  });

  test("is completed when a seal matches its bare text", async () => {
    const { dir, call } = await sealedMemory(facts(4));
    const sound = snapshotOf(dir);
    edit(dir, "LOG.txt", (bytes) => bytes.trimEnd());
    expect(recordLines(await call("wake"))).toHaveLength(4);
    expect(snapshotOf(dir)).toEqual(sound);
  });

  test.each([
    [{}, "#4 2026-01-05 월세 is 92", 5],
    [{ dropTail: true }, "#3 2026-01-05 Fact number 3.", 4],
  ])("as bare text stops writes until repair %j has shown it", async (options, last, nextId) => {
    const { dir, call, repair } = await sealedMemory(facts(4));
    edit(dir, "LOG.txt", withTail(NEXT.slice(0, 26)));
    const damaged = snapshotOf(dir);
    expect((await call("note", { text: "New." })).text).toMatch(/cut short.*apocrypha repair/);
    expect(recordLines(await call("wake"))).toHaveLength(4);
    expect(snapshotOf(dir)).toEqual(damaged);

    expect(await repair(options)).toContain("#4 2026-01-05 월세 is 92");
    expect(linesOf(dir).at(-1)).toBe(last);
    expect((await call("note", { text: "New." })).text).toContain(`#${nextId}.`);
  });

  test("is left alone if a record before it is damaged", async () => {
    const { dir, call, repair } = await sealedMemory(facts(4));
    edit(dir, "LOG.txt", (bytes) => `${splice(330, 1, "\xFF")(bytes)}#4 20`);
    const damaged = snapshotOf(dir);
    expect((await call("note", { text: "New." })).isError).toBe(true);
    expect(snapshotOf(dir)).toEqual(damaged);
    await repair();
    expect((await call("note", { text: "New." })).text).toContain("#4.");
  });

  test("of a level is set aside, and its block is pending again", async () => {
    const { dir, call } = await sealedMemory(facts(6));
    edit(dir, "TREE/2", (bytes) => bytes.slice(0, 2 * 288 + 7));
    expect(await settleAll(call)).toEqual(["4-5"]);
    expect(savedFiles(dir)).toEqual(["About 4"]);
  });
});

describe.each([
  ["zeroed", splice(640, 320, "\0".repeat(320))],
  ["cannot be decoded", splice(660, 2, "\xFF\xFE")],
  ["wrongly numbered", splice(641, 1, "7")],
])("a record that is %s", (problem, change) => {
  test("is shown as damaged, and every other one works", async () => {
    const { dir, call, verify, repair } = await sealedMemory(facts(4));
    edit(dir, "LOG.txt", change);
    const lines = recordLines(await call("wake"));
    expect(lines[2]).toMatch(/^#2 .*damaged/);
    expect((await call("search", { query: "fact" })).text).toContain("1 damaged record (#2)");
    expect(lines[3]).toBe("#3 2026-01-05 Fact number 3.");
    expect((await call("recall", { pattern: "." })).text).toMatch(/^3 matches[^]*damaged.*#2/);
    expect((await verify()).findings).toMatchObject([
      { subject: "#2", problem: expect.stringContaining(problem) },
    ]);
    expect(await repair()).toBe("");
    expect((await call("note", { text: "New." })).text).toContain("#4.");
  });
});

test("a last record numbered one too high stops nothing when the seals count the lines", async () => {
  const { dir, call } = await sealedMemory(facts(4));
  edit(dir, "LOG.txt", (bytes) => bytes.replace("#3 ", "#4 "));
  expect(recordLines(await call("wake"))[2]).toBe("#2 2026-01-05 Fact number 2.");
  expect((await call("note", { text: "New." })).text).toContain("Saved as #4.");
});

test("a line mended in place is noticed even if another program then appends", async () => {
  const { dir, call } = await sealedMemory(facts(4));
  const sound = snapshotOf(dir)["LOG.txt"];
  edit(dir, "LOG.txt", splice(330, 1, "\xFF"));
  expect((await call("recall", { pattern: "fact" })).text).toMatch(/^3 matches/);
  fs.writeFileSync(join(dir, "LOG.txt"), sound, "latin1");
  appendLog(dir, ["Later."]);
  expect((await call("recall", { pattern: "fact" })).text).toMatch(/^4 matches/);
});

test("a damaged summary is named by its block, and repair has it written again", async () => {
  const { dir, call, verify, repair } = await sealedMemory(facts(130));
  const sound = snapshotOf(dir);
  edit(dir, "TREE/2", splice(3 * 288, 288, "\0".repeat(288)));
  expect((await call("wake")).text).toMatch(/^#6-7 .*damaged summary/m);
  expect((await verify()).findings).toMatchObject([{ subject: "#6-7" }]);
  await repair();
  expect(await settleAll(call)).toHaveLength(7);
  expect(snapshotOf(dir)).toEqual(sound);
});

describe("seals", () => {
  test("name a changed text of the same length, until the change is accepted", async () => {
    const { dir, call, verify, repair } = await sealedMemory(facts(4));
    edit(dir, "LOG.txt", (bytes) => bytes.replace("number 2", "number 9"));
    await repair();
    expect((await verify()).findings).toMatchObject([{ subject: "#2" }]);
    await repair({ acceptChanges: true });
    expect((await verify()).ok).toBe(true);
    expect(await settleAll(call)).toEqual(["2-3", "0-3"]);
  });

  test("say who wrote each memory, also for another program's", async () => {
    const { dir, call } = await sealedMemory([]);
    appendLog(dir, ["Theirs."]);
    await call("note", { text: "Ours." });
    // The checksum is Python's zlib.crc32 of the record.
    expect(linesOf(dir, "SEALS.txt")).toEqual([
      expect.stringMatching(/^v1 #0 3cbda785 \S+Z another program$/),
      expect.stringMatching(/^v1 #1 \w{8} \S+Z test$/),
    ]);
  });

  test.each([
    ["deleted", (dir) => fs.rmSync(join(dir, "SEALS.txt"))],
    ["torn", (dir) => edit(dir, "SEALS.txt", (bytes) => bytes.slice(0, 200))],
    ["zeroed", (dir) => edit(dir, "SEALS.txt", (bytes) => "\0".repeat(bytes.length))],
    ["overwritten", (dir) => edit(dir, "SEALS.txt", () => "junk".repeat(2_000))],
  ])("block nothing when they are %s", async (_name, damage) => {
    const { dir, call, verify, repair } = await sealedMemory(facts(4));
    damage(dir);
    expect(recordLines(await call("wake"))).toHaveLength(4);
    expect((await call("note", { text: "New." })).isError).toBe(false);
    await repair();
    expect(await verify()).toMatchObject({ ok: true, sealed: 5 });
  });

  test("list only the first thousand findings", async () => {
    const { dir, verify } = await sealedMemory(facts(1_001));
    edit(dir, "LOG.txt", (bytes) => bytes.replaceAll("Fact", "Fake"));
    expect(await verify()).toMatchObject({ findingCount: 1_002, findings: { length: 1_000 } });
  });
});

describe("memories that are missing", () => {
  const older = (dir) => edit(dir, "LOG.txt", (bytes) => bytes.slice(0, 5 * 320));
  const stripSeals = (dir) => edit(dir, "SEALS.txt", RESHAPINGS.padding);
  const without = (name) => (dir) => fs.rmSync(join(dir, name), { recursive: true });

  test.each([
    ["an older log", 5, [older]],
    ["an older log, shown by seals alone", 5, [older, without("TREE")]],
    ["an older log, shown by the tree alone", 5, [older, without("SEALS.txt")]],
    ["an older log, shown by reshaped seals", 5, [older, without("TREE"), stripSeals]],
    ["no log", 0, [without("LOG.txt")]],
  ])("%s stops writes until repair accepts it", async (_name, count, damages) => {
    const { dir, call, verify, repair } = await sealedMemory(facts(8));
    for (const damage of damages) damage(dir);
    const damaged = snapshotOf(dir);
    expect((await call("note", { text: "New." })).text).toContain("Memories are missing");
    expect((await call("wake")).text).toContain("Memories are missing");
    expect((await call("zoom", { range: "0-31" })).text).not.toContain("About");
    expect(snapshotOf(dir)).toEqual(damaged);

    expect(await repair()).toContain(`Accept a log of ${count} memories`);
    expect((await verify()).findings).toEqual([]);
    expect((await call("note", { text: "New." })).text).toContain(`#${count}.`);
    expect(await settleAll(call)).toEqual(count > 0 ? expect.arrayContaining(["4-5"]) : []);
  });

  test("putting the log back is enough", async () => {
    const { dir, call } = await sealedMemory(facts(8));
    const sound = snapshotOf(dir)["LOG.txt"];
    older(dir);
    expect((await call("note", { text: "New." })).isError).toBe(true);
    edit(dir, "LOG.txt", () => sound);
    expect((await call("note", { text: "New." })).text).toContain("#8.");
  });

  test("a log cut in the middle of a sealed amount never keeps the cut text", async () => {
    const { dir, call, repair, verify } = await sealedMemory(facts(8).with(5, "Rent is 920,000."));
    edit(dir, "LOG.txt", (bytes) => bytes.slice(0, bytes.indexOf("0,000")));
    expect((await call("note", { text: "New." })).text).toContain("Memories are missing");
    expect(await repair()).toMatch(/Set aside[^]*Rent is 92\n/);
    expect(await verify()).toMatchObject({ ok: true, memories: 5 });
  });

  test("accepting an older log does not accept a change in its last memory", async () => {
    const { dir, call, repair, verify } = await sealedMemory(facts(8));
    edit(dir, "LOG.txt", (bytes) => bytes.slice(0, 4 * 320).replace("number 3", "number 9"));
    await repair();
    expect((await verify()).findings).toMatchObject([{ subject: "#3" }]);
    expect(await settleAll(call)).toEqual(["2-3", "0-3"]);
  });

  test("another log of the same length is used only once its changes are accepted", async () => {
    const { dir, call, repair, verify } = await sealedMemory(facts(8));
    edit(dir, "LOG.txt", (bytes) => bytes.replaceAll("Fact", "Else"));
    expect((await call("wake")).text).toContain("not the log that was sealed");
    await expect(repair()).rejects.toThrow("--accept-changes");
    await repair({ acceptChanges: true });
    expect(await settleAll(call)).toHaveLength(7);
    expect((await verify()).ok).toBe(true);
  });

  test("another, shorter log never gets this one's summaries", async () => {
    const { dir, call, repair } = await sealedMemory(facts(130));
    edit(dir, "LOG.txt", (bytes) => bytes.slice(0, 100 * 320).replaceAll("Fact", "Else"));
    expect((await call("wake")).text).not.toContain("About");
    await repair();
    expect(await settleAll(call, await call("sleep", { batch: true }))).toHaveLength(97);
  });
});

import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../../src/runtime/errors.js";
import {
  edit,
  longFacts,
  RESHAPINGS,
  savedFiles,
  sealedMemory,
  splice,
} from "../../../support/damage.js";
import { facts, linesOf, snapshotOf } from "../../../support/stores.js";

const { CRLF, BOM, padding } = RESHAPINGS;
const EDITS: [string, string, (bytes: string) => string][] = [
  ["CRLF", "CRLF", CRLF],
  ["a BOM", "BOM", BOM],
  ["padding stripped", "padding", padding],
  ["all three", "BOM", (bytes) => BOM(CRLF(padding(bytes)))],
  ["a space added", "added or removed", splice(283, 0, " ")],
  ["a space removed", "added or removed", splice(283, 1)],
  ["a blank line at the end", "added or removed", (bytes) => `${bytes}\n`],
];

describe.each([
  [2, EDITS],
  [5, EDITS],
  // With 320 memories, CRLF makes the log exactly one record longer.
  [320, EDITS.slice(0, 1)],
])("%i memories", (count, edits) => {
  describe.each(["LOG.txt", "TREE/2"])("%s", (name) => {
    test.each(edits)("%s: no write and no cut, then repair", async (_edit, cause, change) => {
      const { dir, call, repair, verify } = await sealedMemory(longFacts(count));
      const sound = snapshotOf(dir);
      edit(dir, name, change);
      const damaged = snapshotOf(dir);

      for (const reply of [await call("note", { text: "New." }), await call("wake")]) {
        expect(reply.isError).toBe(true);
        expect(reply.text).toMatch(new RegExp(`${name} .*${cause}.*apocrypha repair`));
      }
      expect((await verify()).ok).toBe(false);
      expect(snapshotOf(dir)).toEqual(damaged);

      await repair();
      expect(snapshotOf(dir)).toEqual(sound);
      expect(savedFiles(dir)).toEqual([damaged[name]]);
      expect((await verify()).findings).toEqual([]);
      expect((await call("note", { text: "New." })).text).toContain(`#${count}.`);
    });
  });
});

test("CRLF in every file, as a Windows checkout makes it, keeps each seal", async () => {
  const { dir, repair } = await sealedMemory(facts(130));
  const sound = { ...snapshotOf(dir), seals: linesOf(dir, "SEALS.txt") };
  for (const name of [...Object.keys(snapshotOf(dir)), "SEALS.txt"]) edit(dir, name, CRLF);
  await repair();
  expect({ ...snapshotOf(dir), seals: linesOf(dir, "SEALS.txt") }).toEqual(sound);
});

test.each([
  ["a line ending deleted", splice(639, 1)],
  ["a letter typed into the padding", splice(500, 0, "x")],
  ["Enter pressed in the padding", splice(500, 0, "\n")],
  ["one space added and a later one removed", (b) => splice(100, 0, " ")(splice(1100, 1)(b))],
  ["padding and the last line ending stripped", (b) => padding(b).slice(0, -1)],
])("%s is put right", async (_name, change) => {
  const { dir, call, repair } = await sealedMemory(facts(6));
  const sound = snapshotOf(dir);
  edit(dir, "LOG.txt", change);
  expect((await call("note", { text: "New." })).text).toContain("apocrypha repair");
  await repair();
  expect(snapshotOf(dir)).toEqual(sound);
});

test("a digit added to a text is laid out as found, and verify still names it", async () => {
  const { dir, repair, verify } = await sealedMemory(["Rent is 850.", "Debt is 70."]);
  edit(dir, "LOG.txt", (bytes) => bytes.replace("850", "8500"));
  await repair();
  expect(linesOf(dir)).toEqual(["#0 2026-01-05 Rent is 8500.", "#1 2026-01-05 Debt is 70."]);
  expect((await verify()).findings).toMatchObject([{ subject: "#0" }]);
});

test("a zeroed record keeps its place when the rest is laid out", async () => {
  const { dir, repair, call } = await sealedMemory(facts(6));
  edit(dir, "LOG.txt", (bytes) => padding(splice(640, 320, "\0".repeat(320))(bytes)));
  await repair();
  expect((await call("recall", { pattern: "fact" })).text.match(/^#\d/gm)?.join("")).toBe(
    "#0#1#3#4#5",
  );
});

test.each([
  ["a line deleted", 3, splice(640, 320)],
  ["the last line but one deleted", 5, splice(1280, 320)],
  ["a line doubled", 3, (b) => b.slice(0, 640) + b.slice(320)],
  ["a line broken in two", 3, splice(338, 0, "\n")],
  ["a line typed at the end", 7, (b) => `${b}my own note\n`],
])("%s: repair names the line and changes nothing", async (_name, line, change) => {
  const { dir, call, repair } = await sealedMemory(facts(6));
  edit(dir, "LOG.txt", change);
  const damaged = snapshotOf(dir);
  expect((await call("note", { text: "New." })).text).toContain("apocrypha repair");
  await expect(repair()).rejects.toThrow(`guess: line ${line} of LOG.txt`);
  expect(snapshotOf(dir)).toEqual(damaged);
});

test("a log saved as UTF-16 is named as that", async () => {
  const { dir, call, repair } = await sealedMemory(facts(3));
  const path = join(dir, "LOG.txt");
  fs.writeFileSync(path, `\uFEFF${fs.readFileSync(path, "utf8")}`, "utf16le");
  expect((await call("wake")).text).toContain("UTF-16");
  await expect(repair()).rejects.toThrow("Save it as UTF-8");
});

test("a blank line in a level costs no summary", async () => {
  const { dir, repair } = await sealedMemory(facts(8));
  const sound = snapshotOf(dir);
  edit(dir, "TREE/2", splice(288, 0, "\n"));
  await repair();
  expect(snapshotOf(dir)).toEqual(sound);
});

test("a summary broken in two never slides later ones onto other blocks", async () => {
  const { dir, repair } = await sealedMemory(facts(8));
  edit(dir, "TREE/2", splice(288 + 5, 0, "\n"));
  await repair();
  expect(linesOf(dir, "TREE/2")).toEqual(["About 0-1."]);
});

test("after any one edit, no untouched memory is lost or given another id", async () => {
  const insert = fc.string({ unit: fc.constantFrom(..."\n\r\0 #1x\xFF".split("")), maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.nat(6 * 320), fc.nat(4), insert, async (at, remove, text) => {
      const { dir, call, repair } = await sealedMemory(longFacts(6));
      const untouched = snapshotOf(dir)
        ["LOG.txt"].match(/[^]{320}/g)
        .map((record, id) => ({ record, id }))
        .filter(({ id }) => at > (id + 1) * 320 || at + remove < id * 320);
      edit(dir, "LOG.txt", splice(at, remove, text));
      const damaged = snapshotOf(dir)["LOG.txt"];
      expect((await call("recall", { pattern: "rent" })).text).not.toContain("unexpected");
      const refusal = await repair().then(
        () => undefined,
        (error) => error,
      );
      const log = snapshotOf(dir)["LOG.txt"];
      if (refusal) {
        expect(refusal).toBeInstanceOf(Refusal);
        expect(log).toBe(damaged);
        return;
      }
      for (const { record, id } of untouched) expect(log.substr(id * 320, 320)).toBe(record);
    }),
    { numRuns: 40 },
  );
});

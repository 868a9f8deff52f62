import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { LogReader } from "../../../src/runtime/store/log/log-reader.js";
import { callTool } from "../../../src/handlers/tools/table.js";
import { compilePattern } from "../../../src/runtime/recall/pattern.js";
import { scanLog } from "../../../src/runtime/recall/scan.js";
import { recordLines } from "../../support/assistant.js";
import { edit } from "../../support/damage.js";
import { openMemory } from "../../support/memory.js";
import {
  appendLog,
  facts,
  linesOf,
  logRecord,
  makeFolder,
  removeFolder,
  storeWith,
} from "../../support/stores.js";

const TEXTS = [
  "Rent is 850.",
  "Café LEASE #7",
  "월세 92만원",
  "Party 🎉",
  "Smile 🎊",
  "ΣΟΦΟΣ a-b_c",
];

describe("patterns", () => {
  const dirs = [makeFolder(), makeFolder()];
  beforeAll(() => {
    appendLog(dirs[0], TEXTS);
    appendLog(dirs[1], ["300 \u212A", "lea\u017Fe"]);
  });
  afterAll(() => dirs.forEach(removeFolder));
  const scan = (dir: string, given: string) => {
    const job = {
      count: linesOf(dir).length,
      damaged: [],
      unreadable: [],
      withdrawn: [],
    };
    return [...scanLog(new LogReader(dir), { ...job, pattern: compilePattern(given) })];
  };

  test.each([
    ["rent|lease", [0, 1]],
    ["\\.$", [0]],
    ["\\s$", []],
    ["^#2 2026-01-05 월세", [2]],
    ["(?i)RENT", [0]],
    ["\\#7", [1]],
    ["a\\-b\\_c", [5]],
    ["cafe\u0301", [1]],
    ["CAFÉ", [1]],
    ["σοφος", [5]],
    ["[🎉]", [3]],
    ["\\#3.*[🎊]", []],
    ["\\p{Script=Hangul}", [2]],
    [".*850", [0]],
    ["850{", []],
    ["\\n#", []],
  ])("%j finds %j", (pattern, ids) => {
    expect(scan(dirs[0], pattern)).toEqual(ids);
  });

  test("give what a plain test of each line gives, or a refusal", () => {
    const parts =
      "rent e s k S é É 월 🎉 σ 8 # . | ( ) (?: (?! (?<= [ [^ ] * + ? {2} {0} ^ $ \\b \\s \\n \\1";
    const unit = fc.constantFrom(...parts.split(" "), " ");
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 6 }), fc.constantFrom(...dirs), (pattern, dir) => {
        const plain = ["iu", "i"].flatMap((flags) => {
          try {
            return [new RegExp(pattern, flags)];
          } catch {
            return [];
          }
        })[0];
        if (!plain) {
          expect(compilePattern(pattern)).toHaveProperty("invalid");
          return;
        }
        const expected = linesOf(dir).flatMap((line, id) => (plain.test(line) ? [id] : []));
        expect(scan(dir, pattern)).toEqual(expected);
      }),
      { numRuns: 3_000 },
    );
  });
});

test("gives the newest matches that fit, oldest first, while compressions are pending", async () => {
  const { call } = await openMemory(storeWith(facts(7_000), { settled: false }));
  const reply = await call("recall", { pattern: "number" });
  const ids = recordLines(reply).map((line) => Number.parseInt(line.slice(1), 10));
  expect(reply.text).toMatch(/^7000 matches/);
  expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(20_000);
  expect(ids.length).toBeGreaterThan(400);
  expect(ids).toEqual(ids.map((_, index) => 7_000 - ids.length + index));
});

test.each([
  ["$1,450", 0],
  ["403(b)", 1],
  ["C++ (", 2],
])("%j matches nothing as a pattern, and is tried as plain text", async (pattern, id) => {
  const { call } = await openMemory(storeWith(["Rent: $1,450.", "A 403(B) plan.", "C++ (senior)"]));
  const reply = await call("recall", { pattern });
  expect(reply.text).toMatch(/^1 match.*plain text/);
  expect(recordLines(reply)).toEqual([expect.stringMatching(`^#${id} `)]);
});

test("a pattern that is neither valid nor found as text is refused with the cause", async () => {
  const { call } = await openMemory(storeWith(["Rent."]));
  const reply = await call("recall", { pattern: "rent(" });
  expect(reply).toEqual({ isError: true, text: expect.stringContaining("Unterminated group") });
});

test("answers from one log when another takes its place during the scan", async () => {
  const { dir, call, services } = await openMemory(storeWith(["Rent is 9.", "Tax is 2."]));
  const find = services.recaller.find.bind(services.recaller);
  vi.spyOn(services.recaller, "find").mockImplementationOnce(async (...args) => {
    const found = await find(...args);
    edit(dir, "LOG.txt", () => logRecord(0, "Tax is 2.") + logRecord(1, "Rent is 9."));
    return found;
  });
  const reply = await call("recall", { pattern: "rent" });
  expect(recordLines(reply)).toEqual(["#1 2026-01-05 Rent is 9."]);
});

test("a disk error in the scan is refused with its cause, and without a path", async () => {
  const { dir, call, services, logs } = await openMemory(storeWith(["Rent is 9."]));
  const find = services.recaller.find.bind(services.recaller);
  vi.spyOn(services.recaller, "find").mockImplementationOnce((...args) => {
    fs.rmSync(join(dir, "LOG.txt"));
    fs.mkdirSync(join(dir, "LOG.txt"));
    return find(...args);
  });
  const reply = await call("recall", { pattern: "rent" });
  expect(reply).toEqual({ isError: true, text: expect.stringContaining("failed (EISDIR)") });
  expect(reply.text).not.toContain(dir);
  expect(logs.join()).toContain("EISDIR");
});

test("stops a runaway pattern with advice, and answers others meanwhile", async () => {
  const { call } = await openMemory(storeWith([`${"a".repeat(60)}!`]));
  // This one runs away even on an empty string.
  const slow = call("recall", { pattern: "(a*|b*){40}\\b$" });
  const others = Promise.all([call("wake"), call("recall", { pattern: "!" })]);
  expect(await Promise.race([slow, others])).toMatchObject([
    { isError: false },
    { isError: false },
  ]);
  expect(await slow).toEqual({ isError: true, text: expect.stringContaining("past 2 s") });
});

test("a hidden or withdrawn text is not matched, counted or even tried", async () => {
  const runaway = `Rent ${"a".repeat(60)}!`;
  const { services } = await openMemory(
    storeWith([
      "[topic work] Rent of the desk.",
      `[topic health] ${runaway}`,
      `[topic work] ${runaway}`,
      `[topic health] Rent of a bed.`,
      "Rent with no topic.",
      "[withdraws #2 #3] Withdrawn.",
    ]),
  );
  const context = { services, writer: "test", topics: ["work"] };
  const recall = async (pattern) => (await callTool("apocrypha_recall", { pattern }, context)).text;
  const desk = "#0 2026-01-05 [topic work] Rent of the desk.";
  expect(await recall("rent")).toBe(`1 match, oldest first.\n${desk}`);
  expect(await recall(".")).toBe(`2 matches, oldest first.\n${desk}\n#2 2026-01-05 (withdrawn)`);
  expect(await recall("(a+)+$")).toMatch(/^0 matches/);
});

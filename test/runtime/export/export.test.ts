import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { copyOfFixture, linesOf, storeWith } from "../../support/stores.js";
import { KEEP_MARKERS, exported, importNew } from "../../support/transfer.js";

const AWKWARD = [
  "=1+1",
  "+82 10",
  "-5 degrees",
  "@kim",
  "'=quoted",
  "''-twice",
  "'Tis",
  "'",
  '"a", b; c',
  "14:30 dentist",
  "- bullet",
  "2026-01-01 dated",
  "date",
  "#3 of them",
  "월세 🎉",
  "[replaces #0, #1]tight",
  "[replaces #2] [pin] turned",
  "**bold** `code` a\\*b *(withdrawn)*",
  "Total:",
  "x".repeat(280),
];

test.each(["txt", "csv", "jsonl", "md"])(
  "importing a %s export gives the same log",
  async (format) => {
    for (const dir of [storeWith(AWKWARD), copyOfFixture("optmem-store")]) {
      const { log } = await importNew(`all.${format}`, await exported(dir, format), KEEP_MARKERS);
      expect(log).toEqual(linesOf(dir));
    }
  },
);

test.each(["csv", "jsonl", "md"])(
  "so it does with any texts, dates and markers in %s",
  async (format) => {
    const word = fc.constantFrom(
      ..."' \" , ; | = - \\ a é 한 [pin] 2026-01-01 text".split(" "),
      " x",
      "[replaces #3]",
    );
    const draft = fc.record({
      date: fc.constantFrom("2026-01-05", "1999-12-31", "2030-06-01"),
      text: fc.array(word, { maxLength: 4 }).map((words) => `${words.join("")}.`.trim()),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(draft, { minLength: 1, maxLength: 60, size: "max" }),
        async (drafts) => {
          const dir = storeWith(drafts, { settled: false });
          expect(
            (await importNew(`all.${format}`, await exported(dir, format), KEEP_MARKERS)).log,
          ).toEqual(linesOf(dir));
        },
      ),
      { numRuns: 8 },
    );
  },
);

test("each format has its shape, and text stays text", async () => {
  const dir = storeWith(["=A1;B", "[replaces #0] <b>*x*</b> ![a](http://b) &amp;"]);
  expect(await exported(dir, "csv")).toBe(
    `\uFEFFid,date,text\r\n0,2026-01-05,"'=A1;B"\r\n1,2026-01-05,"[replaces #0] <b>*x*</b> ![a](http://b) &amp;"\r\n`,
  );
  expect(await exported(dir, "jsonl")).toMatch(/^\{"id":0,"date":"2026-01-05","text":"=A1;B"\}\n/);
  expect((await exported(dir, "md")).split("\n").slice(2, 4)).toEqual([
    "- **#0** 2026-01-05 =A1;B *(replaced by #1)*",
    String.raw`- **#1** 2026-01-05 \[replaces #0\] \<b\>\*x\*\</b\> !\[a\](http\://b) \&amp;`,
  ]);
});

test.each(["=", "+", "-", "@", "＝", "＋", "－", "＠"])(
  "a cell that starts with %s stays text in a spreadsheet",
  async (sign) => {
    const csv = await exported(storeWith([`${sign}SUM(1,2)`, `A1, B${sign}1`]), "csv");
    expect(csv.split("\r\n").slice(1, 3)).toEqual([
      `0,2026-01-05,"'${sign}SUM(1,2)"`,
      `1,2026-01-05,"A1, B${sign}1"`,
    ]);
  },
);

test.each(["txt", "csv", "jsonl"])("a damaged record keeps its place in %s", async (format) => {
  const dir = storeWith(["a", "b", "c", "[replaces #2] d"]);
  const path = join(dir, "LOG.txt");
  fs.writeFileSync(path, fs.readFileSync(path).fill(0, 320, 640));
  expect((await importNew(`all.${format}`, await exported(dir, format), KEEP_MARKERS)).log).toEqual(
    [
      "#0 2026-01-05 a",
      "#1 2026-01-05 (lost: this record was damaged)",
      "#2 2026-01-05 c",
      "#3 2026-01-05 [replaces #2] d",
    ],
  );
});

test.each(["txt", "csv", "jsonl", "md"])(
  "what an earlier release stored, and a note may not hold, comes back from %s with a warning",
  async (format) => {
    const dir = storeWith(["SSN 078-05-1120", "Rent \u202E009", "Card 4111/1111/1111/1111"]);
    const { log, warnings } = await importNew(`all.${format}`, await exported(dir, format));
    expect(log).toEqual(linesOf(dir));
    expect(warnings.filter(({ message }) => message.includes("the text holds"))).toHaveLength(3);
  },
);

import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { copyOfFixture, linesOf, storeWith, tempFolder } from "../../support/stores.js";
import { KEEP_MARKERS, exported, importNew, withStore } from "../../support/transfer.js";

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
  "~~Gym~~",
  "Will the rent rise?",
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

async function writtenBy(writer: string, texts: string[]) {
  const dir = tempFolder();
  const drafts = texts.map((text) => ({ date: "2026-01-05", text }));
  await withStore(dir, (store) => store.write((transaction) => transaction.append(drafts, writer)));
  return dir;
}

test("each format has its shape, and text stays text", async () => {
  const text = "[replaces #0] [topic work] <b>*x*</b> ![a](http://b) &amp;";
  const dir = await writtenBy("=*me*", ["=A1;B", text]);
  expect((await exported(dir, "csv")).split("\r\n")).toEqual([
    "\uFEFFid,date,text,standing,topic,writer",
    `0,2026-01-05,"'=A1;B",replaced,,'=*me*`,
    `1,2026-01-05,"${text}",current,work,'=*me*`,
    "",
  ]);
  expect((await exported(dir, "jsonl")).split("\n")[0]).toBe(
    '{"id":0,"date":"2026-01-05","text":"=A1;B","standing":"replaced","topic":null,"writer":"=*me*"}',
  );
  const markdown = await exported(dir, "md");
  expect(markdown.split("\n").slice(2, 4)).toEqual([
    String.raw`- **#0** 2026-01-05 =A1;B *(replaced by #1; by =\*me\*)*`,
    String.raw`- **#1** 2026-01-05 \[replaces #0\] \[topic work\] \<b\>\*x\*\</b\> !\[a\](http\://b) \&amp; *(current; topic work; by =\*me\*)*`,
  ]);
  expect((await importNew("a.md", markdown)).log).toEqual(linesOf(dir));
});

const LABELLED = [
  "Rent 900",
  "[pin] [replaces #0] [until 2027-03-31] [every year] Rent 950",
  "Sold the car",
  "Kim has a zebra",
  "[from 2099-01-01] [topic work] New job",
  "[topic money] [labels #1 #2]",
  "[past] [labels #2]",
  "[withdraws #3] Withdrawn at the owner's request.",
];

test.each(["txt", "csv", "jsonl", "md"])(
  "labels and all markers come back from %s",
  async (format) => {
    const dir = await writtenBy("me", LABELLED);
    const { log } = await importNew(`all.${format}`, await exported(dir, format), KEEP_MARKERS);
    expect(log).toEqual(linesOf(dir));
  },
);

test.each(["txt", "csv", "jsonl", "md"])(
  "the present in %s names no id, and keeps what labels said",
  async (format) => {
    const content = await exported(await writtenBy("me", LABELLED), format, { current: true });
    expect((await importNew(`now.${format}`, content)).log).toEqual([
      "#0 2026-01-05 [pin] [until 2027-03-31] [every year] [topic money] Rent 950",
      "#1 2026-01-05 [topic money] [past] Sold the car",
      "#2 2026-01-05 [from 2099-01-01] [topic work] New job",
    ]);
  },
);

test.each(["=", "+", "-", "@", "＝", "＋", "－", "＠"])(
  "a cell that starts with %s stays text in a spreadsheet",
  async (sign) => {
    const csv = await exported(storeWith([`${sign}SUM(1,2)`, `A1, B${sign}1`]), "csv");
    expect(csv.match(/^\d.*"/gm)).toEqual([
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
    const dir = storeWith([
      "SSN 078-05-1120",
      "Rent \u202E009",
      "Card 4111/1111/1111/1111",
      "Caf\uFFFD",
      "Rent</text>",
    ]);
    const { log, warnings } = await importNew(`all.${format}`, await exported(dir, format));
    expect(log).toEqual(linesOf(dir));
    expect(warnings.filter(({ message }) => message.includes("the text holds"))).toHaveLength(5);
  },
);

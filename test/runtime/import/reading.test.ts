import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../src/runtime/errors.js";
import { openSource } from "../../../src/runtime/import/source.js";
import { fileWith, read as readNamed, remark } from "../../support/transfer.js";

const TODAY = "today";
const read = (extension, content, dateOrder?) =>
  readNamed(`in.${extension}`, content, { dateOrder });

test.each([
  ["txt", "\uFEFF2026-04-05 Rent, 900.\r\n\r\n2026-04-25\t월세  올랐다\r\n"],
  ["TXT", "2026-04-25 월세 올랐다\r2026-04-05 Rent, 900."],
  ["txt", "My memories\n=====\n\n- 2026-04-05: Rent, 900.\n- 2026-04-25 - 월세 올랐다"],
  ["txt", "[2026-04-05 09:30] Rent, 900.\n2026-04-25 2:15 PM 월세 올랐다"],
  ["txt", "05.04.2026 Rent, 900.\n25.04.2026 월세 올랐다"],
  ["txt", "#0 2026-04-05 Rent, 900.      \n#1 2026-04-25 월세 올랐다   \n"],
  ["csv", '\uFEFFdate,text\r\n2026-04-05,"Rent, 900."\r\n,\r\n2026-04-25,"월세\r\n올랐다"\r\n'],
  ["csv", "sep=;\nMy notes;\n;\n TEXT ;Date\nRent, 900.;4/5/2026\n월세 올랐다;4/25/2026\n"],
  ["tsv", "Notes\nCreated At\tMemory\t\n2026-04-05\tRent, 900.\t\n2026-04-25\t월세 올랐다\t"],
  ["csv", 'Notes\n2026-04-05, "Rent, 900."\n2026-04-25, 월세 올랐다'],
  ["csv", "7;2026-04-05;Rent, 900.\n9;2026-04-25;월세 올랐다"],
  ["csv", "Datum;text\n2026-04-05;Rent, 900.\nDatum;text\n2026-04-25;월세 올랐다"],
  ["csv", "id;date;text\n1.0;2026-04-25;월세 올랐다\n0.0;2026-04-05;Rent, 900."],
  ["csv", "id;date;text\na-1;2026-04-25;월세 올랐다\nb-2;2026-04-05;Rent, 900."],
  [
    "jsonl",
    '{"Text":"Rent, 900.","DATE":"2026/4/5"}\r\n\r\n{"text":"월세 올랐다","on":"2026-04-25"}',
  ],
])("a %s file saved as %j reads like a clean one", async (extension, content) => {
  expect(await read(extension, content)).toMatchObject({
    problems: [],
    read: ["2026-04-05 Rent, 900.", "2026-04-25 월세 올랐다"],
  });
});

describe("dates", () => {
  test.each([
    "2026/4/25",
    "2026.04.25",
    "2026. 4. 25.",
    "25.04.2026",
    "4/25/2026",
    "4/25/26",
    "25-04-2026",
    "Apr 25, 2026",
    "april 25th 2026",
    "Saturday, 25 April 2026",
    "25-Apr-26",
    "2026년 4월 25일",
    "2026-04-25T23:30:00.000Z",
    "2026-04-25T00:30:00+09:00",
    "4/25/2026 2:30:00 PM",
  ])("%s", async (date) => {
    const expected = { problems: [], read: ["2026-04-25 30 days left"] };
    expect(await read("txt", `${date} 30 days left`)).toMatchObject(expected);
    expect(await read("csv", `date,text\n"${date}",30 days left`)).toMatchObject(expected);
  });

  test("an order that the file does not settle is asked for once", async () => {
    const content = "03/03/2026 a\n04/05/2026 b\n06/05/2026 c";
    expect((await read("txt", content)).problems).toEqual([
      remark(2, "2026-05-04 (dmy) or 2026-04-05 (mdy)", "dateOrder"),
    ]);
    expect((await read("txt", content, "mdy")).read).toEqual([
      "2026-03-03 a",
      "2026-04-05 b",
      "2026-06-05 c",
    ]);
  });

  test("a date against the file's order, or the given one, is a bad line", async () => {
    const content = "25/04/2026 a\n26/04/2026 b\n04/27/2026 c";
    expect((await read("txt", content)).problems).toEqual([
      remark(3, "does not fit the order dmy"),
    ]);
    expect((await read("txt", content, "mdy")).problems.map(({ line }) => line)).toEqual([1, 2]);
  });

  test("a mistyped date is not taken for text", async () => {
    const { problems } = await read("txt", "2026-01-015 a\n2026-01-01b\n2026-1-32 c");
    expect(problems.map(({ line }) => line)).toEqual([1, 2, 3]);
  });

  test("a line without a date is today's", async () => {
    expect((await read("txt", "Rent is 900.\n3.5% interest")).read).toEqual([
      `${TODAY} Rent is 900.`,
      `${TODAY} 3.5% interest`,
    ]);
  });
});

test("every bad line is named, and no secret is quoted", async () => {
  const rows = [
    "id,date,text",
    `0,2026-01-01,"two\r\nlines"`,
    "1,2026-02-30,a",
    "2,46117,a",
    `3,2026-01-01,${"가".repeat(94)}`,
    "4,2026-01-01,",
    "5,2026-01-01,card 4111 1111 1111 1111",
    "6,2026-01-01,it is our-own-secret",
    "7,2026-01-01,Rent is 850,000",
    "0,2026-01-01,a",
    "x,2026-01-01,a",
    "8,2026-01-01,[pin]",
    "9,2026-01-01,bell\u0007",
    '10,2026-01-01,"open',
  ];
  const { problems } = await read("csv", rows.join("\r\n"));
  expect(problems).toMatchObject(
    [
      "not a day in the calendar",
      "spreadsheet's day number",
      "is 282 bytes",
      "is empty",
      "payment card",
      "own secrets",
      "more cells than columns",
      '"0" is used twice',
      "not a whole number",
      "only markers",
      "U+0007",
      "not closed",
    ].map((words, index) => remark(index + 4, words)),
  );
  expect(JSON.stringify(problems)).not.toMatch(/4111|our-own-secret/);
});

test("empty lines count in line numbers", async () => {
  const { problems } = await read("csv", '\ndate,text\n\n \n7,"a\n\nb"\n,\n\n8,c\n\nz,"open\n\n');
  expect(problems.map(({ line }) => line)).toEqual([5, 10, 12]);
});

test("an open quotation mark does not swallow the next memory", async () => {
  const { problems } = await read("csv", 'date,text\n2026-01-01,"a\n2026-01-02,"b"\n');
  expect(problems).toEqual([remark(2, "not closed")]);
});

test("a title above the dated lines is left out, and named", async () => {
  const titled = `${"Diary\n".repeat(20)}date,text\n2026-01-01,a`;
  expect((await read("csv", titled)).left).toEqual(Array(20).fill("a title: Diary"));
  expect((await read("txt", "Diary\n2026-01-01 a")).left).toEqual(["a title: Diary"]);
  expect((await read("txt", "\u001b[1m2026-01-01 a\n2026-01-02 b")).problems).toEqual([
    remark(1, "U+001B"),
  ]);
});

test("the official memory server's observations carry their entity's name", async () => {
  const lines = [
    '{"type":"entity","name":"Mina","entityType":"person","observations":["Rents","Freelances"]}',
    '{"type":"relation","from":"Mina","to":"Kim","relationType":"rents from"}',
  ];
  expect(await read("json", lines.join("\n"))).toMatchObject({
    read: [`${TODAY} Mina: Rents`, `${TODAY} Mina: Freelances`],
    warnings: [remark(1, '"entityType"')],
    left: ["a relation: Mina rents from Kim"],
  });
  const { problems } = await read("json", [...lines, '{"type":"entity"', '{"a":1}'].join("\n"));
  expect(problems).toEqual([remark(3, "not a JSON object"), remark(4, "not a memory", "template")]);
});

test.each([
  ["txt", Buffer.from("\uFEFF2026-01-01 a", "utf16le"), /not UTF-8.*PowerShell.*--output/],
  ["txt", Buffer.from("2026-01-01 a", "utf16le"), /not UTF-8/],
  ["csv", Buffer.from("text\ncafé", "latin1"), /not UTF-8.*CSV UTF-8/],
  ["json", '[{"text":"a"},]', /not valid JSON/],
  ["xlsx", "PK\x03\x04", /spreadsheet.*CSV UTF-8/],
  ["csv", "PK\x03\x04 xl/workbook.xml", /spreadsheet.*CSV UTF-8/],
  ["xls", Buffer.from("d0cf11e0a1b11ae1", "hex"), /spreadsheet.*CSV UTF-8/],
  ["docx", "PK\x03\x04", /document.*plain text/],
  ["zip", "PK\x03\x04", /zip archive. Unpack/],
  ["rtf", "{\\rtf1 a}", /RTF.*plain text/],
  ["txt", "%PDF-1.7", /PDF/],
  ["gz", Buffer.from("1f8b0800", "hex"), /apocrypha restore/],
])("an unreadable %s file is refused with the cause", async (extension, content, cause) => {
  await expect(read(extension, content)).rejects.toThrow(cause);
});

test.each([
  ["json", '{"rent":900}', 'its keys: "rent"', "template"],
  ["dat", "Rent 900", "txt, md, csv, json, jsonl", "format"],
])("a %s file of %j needs a choice", async (extension, content, words, choice) => {
  expect((await read(extension, content)).problems).toEqual([remark(1, words, choice)]);
});

test("a file just past the limit is refused", async () => {
  const path = fileWith("big.txt", "");
  fs.truncateSync(path, 128 * 2 ** 20 + 1);
  expect(() => openSource(path)).toThrow("up to 128 MiB");
  await expect(read("txt", "a\n".repeat(1_000_100))).rejects.toThrow("1,000,000 lines");
});

test.each(["txt", "md", "csv", "jsonl"])(
  "generated rubbish never crashes the %s reader",
  async (extension) => {
    const piece = fc.oneof(
      fc.constantFrom(
        ...'\n \r , ; \t " { } : [ #1 date text id 2026-04-05 4/5/26 null'.split(" "),
      ),
      fc.constantFrom(
        '{"text":',
        '{"type":"entity",',
        "[replaces #0]",
        "- ",
        "```",
        "|",
        "**",
        " ",
        "\\ud800",
      ),
      fc.string({ unit: "binary", maxLength: 3 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 30, size: "max" }), async (pieces) => {
        try {
          const { problems, read: lines } = await read(extension, pieces.join(""));
          if (problems.length > 0) return;
          for (const line of lines) expect(line).toMatch(/^(today|\d{4}-\d\d-\d\d) \S[^\r\n]*$/);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      }),
    );
  },
);

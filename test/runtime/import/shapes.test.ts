import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importNew, read, remark, TODAY } from "../../support/transfer.js";

const cases = JSON.parse(fs.readFileSync("test/fixtures/import-cases.json", "utf8"));

const CARRIED = {
  "Claude's answer to its export prompt": "Identity: ",
  "a MEMORY.md": "[topic housing] ",
  "Claude's memories.json": "Work context: ",
};

test.each([...cases])("$name", async ({ name, file, body, args, stored, refusalNames }) => {
  const outcome = await importNew(file, body, { template: args?.[1] }).then(
    ({ log, problems }) => ({ log, refusal: problems.map(({ message }) => message).join() }),
    ({ message }) => ({ log: [], refusal: message }),
  );
  const lineOf = ([date, text], id) =>
    `#${id} ${date.replace("today", TODAY)} ${CARRIED[name] ?? ""}${text}`;
  expect(outcome).toEqual({
    log: (stored ?? []).map(lineOf),
    refusal: stored ? "" : expect.stringContaining(refusalNames),
  });
});

async function expectRead(name, content, expected, choices = {}) {
  const { problems, read: lines } = await read(name, content, choices);
  expect({ problems, lines }).toEqual({ problems: [], lines: expected });
}

describe.each(["a.txt", "a.md", undefined])("as %s", (name) => {
  test.each([
    "Here it is:\n\n```text\n[2026-04-05] - Rent 900.\n[unknown] - Debt 100.\n```\n\nAnything else?",
    "Sure!\n~~~\n2026-04-05 Rent 900.\nDebt 100.\n~~~",
    "What I know:\n\n1) (2026-04-05) Rent 900.\n2) Debt 100.",
    "-\u00A02026-04-05 Rent 900.\n-\u00A0Debt 100.",
    "This is all:\n\n3. [2026-04-05]. Rent 900.\n4. Debt 100.",
    "<!-- mine -->\n### 2026-04-05 Sunday\nRent 900.\n### Sunday\nDebt 100.",
    "• 5 April 2026 – Rent 900.\n• Debt 100.",
    "* **Apr 5, 2026:** Rent 900.\n\n***\n\n+ **Debt** 100.",
    "- `2026-04-05`:\n  - Rent\n    900.\n- Debt 100.",
    "---\ntitle: Mine\ntags:\n  - money\n---\n## 2026-04-05\n- Rent 900.\n## Sun\n- Debt 100.",
    "Notes\n====\n[2026-04-05]: Rent 900.\n\nDebt 100.\n---",
    "| Date | Fact |\n| --- | --- |\n| 2026-04-05 | Rent 900. |\n| | Debt 100. |",
  ])("scaffolding is taken off %j, and that is said", async (content) => {
    await expectRead(name, content, ["today Debt 100.", "2026-04-05 Rent 900."]);
    expect((await read(name, content)).isReshaped).toBe(true);
  });

  test.each([
    "-500 on the account.",
    "2*3*4 is 24, <b>a_b_c</b> &amp; C:\\_x.",
    "#1 priority is rent.",
    "[lease]: http://example.com",
    "1.5 months of savings.",
    "May 5, 2025 was the last raise.",
    "May 5, 2025, brought a raise.",
    "5/5/2025 is when it ends.",
    "May 5, 2025 - June 2, 2025 unpaid leave.",
    "Monday, 5 May 2025 to Friday is leave.",
    "[pin] Rent 900.",
  ])("%j is all text", async (text) => {
    expect(await read(name, text)).toMatchObject({
      read: [`today ${text}`],
      problems: [],
      isReshaped: false,
    });
  });
});

test.each([
  ["2026-04-05 14:30 Dentist", ["2026-04-05 14:30 Dentist"]],
  ["2026-04-05 - 500", ["2026-04-05 - 500"]],
  ["2026-04-05 **a** b:\n2026-04-06 # c", ["2026-04-05 **a** b:", "2026-04-06 # c"]],
  [
    "2026-04-05 9am to 6pm\n2026-04-06 9:00 - 17:00 Shift",
    ["2026-04-05 9am to 6pm", "2026-04-06 9:00 - 17:00 Shift"],
  ],
  ["2026-04-05 18:00 Late\n2026-04-05 9:00 Early", ["2026-04-05 Early", "2026-04-05 Late"]],
  ["- 2026-04-05 9am is my start", ["2026-04-05 9am is my start"]],
  ["- [2026-04-05] -500 overdraft", ["2026-04-05 -500 overdraft"]],
  ["- [2026-04-05] .5% fee", ["2026-04-05 .5% fee"]],
  ["may 5, 2025 rent 900\njune 2, 2025 debt 100", ["2025-05-05 rent 900", "2025-06-02 debt 100"]],
  [
    "May 5, 2025 Rent 900.\nJune 2, 2025 is payday.",
    ["today May 5, 2025 Rent 900.", "today June 2, 2025 is payday."],
  ],
  ["- 2026. 4. 25. 월세 92", ["2026-04-25 월세 92"]],
  ["2026-04-05 09:00 rent\n2026-04-06 10:30 debt", ["2026-04-05 rent", "2026-04-06 debt"]],
  ["5/5/2025 was the raise\n25/5/2025 Rent", ["today 5/5/2025 was the raise", "2025-05-25 Rent"]],
  [
    "2026-04-05: a\n2026-04-06 - 2026-04-09 Leave",
    ["2026-04-05 a", "2026-04-06 [until 2026-04-09] Leave"],
  ],
  [
    "# 2026-04-05\n## Home\n- Rent 900, with:\n  - water",
    ["2026-04-05 Home: Rent 900, with: water"],
  ],
  ["25. April 2026 Rent 900", ["2026-04-25 Rent 900"]],
  ["> 5,000 saved\nRent 900", ["today > 5,000 saved", "today Rent 900"]],
  ["- Rent 900\nDebt 100", ["today Rent 900", "today Debt 100"]],
  ["- Rent 900.\n```\nIBAN on file\n```", ["today Rent 900.", "today IBAN on file"]],
  ["Item | Cost\n--|--\nRent | 900", ["today Item: Rent; Cost: 900"]],
  ["id\tdate\ttext\n0\t2026-04-05\tRent 900", ["2026-04-05 Rent 900"]],
  ['["Rent 900"]', ["today Rent 900"]],
])("a text file of %j", async (content, expected) => await expectRead("a.txt", content, expected));

test.each([
  [undefined, 'Here:\n\n```json\n[{"text":"Rent 900"}]\n```\nMore?'],
  [undefined, "```csv\ntext,tag\nRent 900,\n```"],
  [undefined, "Note\tTag\nRent 900\t"],
  ["a.csv", "```\ntext\nRent 900\n```\n"],
])("data may be pasted, or come in a fence: %s of %j", async (name, content) => {
  await expectRead(name, content, ["today Rent 900"]);
});

test("each line of talk around fenced data is within the owner's reach", async () => {
  const content = "Here:\n```csv\ntext,tag\nRent 900,\n```\n\nI also owe 500.";
  expect((await read(undefined, content)).leftOut).toMatchObject([
    { line: 1, text: "Here:" },
    { line: 7, text: "I also owe 500." },
  ]);
  const choose = (line) => line === 7 || undefined;
  const { read: lines } = await read(undefined, content, { choose });
  expect(lines.toSorted()).toEqual(["today I also owe 500.", "today Rent 900"]);
});

test("in Markdown a sentence may be wrapped or quoted", async () => {
  await expectRead("a.md", "The rent is\n900.\nDebt 100.\n\n> Saved 5.", [
    "today The rent is 900.",
    "today Debt 100.",
    "today Saved 5.",
  ]);
});

test("no word of a text is lost unseen, and none is invented", async () => {
  const mark = fc.constantFrom(
    ..."\n,\n,\n\n,- ,1. ,# ,> ,```,  ,**,:,---,===,|,|-|-|,\t,. ,• ,2026-04-05 ,[2026-04-05] ".split(
      ",",
    ),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.option(mark, { freq: 3 }), { maxLength: 40, size: "max" }),
      fc.constantFrom("a.txt", "a.md"),
      async (pieces, name) => {
        const content = pieces.map((piece, index) => piece ?? `W${index}w `).join("");
        const { read: lines, left, warnings, problems } = await read(name, content);
        if (problems.length > 0) return;
        const words = (text) => new Set(text.match(/W\d+w/g));
        expect(words(JSON.stringify([lines, left, warnings]))).toEqual(words(content));
      },
    ),
    { numRuns: 200 },
  );
});

describe("JSON", () => {
  test.each([
    '[{"text":"Rent 900"}]',
    '{"memories":["Rent 900"],"tags":["home"]}',
    '{"data":{"items":[{"fact":"Rent 900"}]},"apps":[{"id":1,"name":"Editor"}]}',
    '{"a1":{"content":"Rent 900"}}',
    '{\n"text": "Rent 900"\n}',
    '{"memory":"Rent 900","deleted_at":null}\n{"memory":"Old","is_deleted":true}\n{"memory":"Older","status":"Archived"}',
    '[{"project_memories":{"p":"- Rent 900"}}]',
  ])("%s", async (content) => await expectRead("a.json", content, ["today Rent 900"]));

  test("a graph as the official server's tools give it", async () => {
    const graph = { entities: [{ name: "Flat", observations: ["Rent 900"] }], relations: [] };
    await expectRead("a.json", JSON.stringify(graph), ["today Flat: Rent 900"]);
  });

  test("each key that is left out is named once", async () => {
    const rows = [
      { text: "a", tag: 1 },
      { text: "b", tag: 2, by: 3 },
      { text: "c", state: "deleted" },
    ];
    expect(
      (await read("a.jsonl", rows.map((row) => JSON.stringify(row)).join("\n"))).warnings,
    ).toEqual([remark(1, '"tag"'), remark(2, '"by"')]);
  });

  test("a moment since 1970 falls on the owner's day, and zones count within a day", async () => {
    await expectRead("a.jsonl", '{"text":"a","timestamp":1753052400000}', ["2025-07-21 a"], {
      timeZone: "Asia/Seoul",
    });
    const rows = [
      { text: "b", date: "2025-07-20T09:00-07:00" },
      { text: "a", date: "2025-07-20T12:00+02:00" },
    ];
    await expectRead("a.json", JSON.stringify(rows), ["2025-07-20 a", "2025-07-20 b"]);
    const stamps = '{"text":"b","timestamp":1753000000900}\n{"text":"a","timestamp":1753000000100}';
    await expectRead("a.jsonl", stamps, ["2025-07-20 a", "2025-07-20 b"]);
  });
});

test("markers may have columns of their own, and an until is not the row's date", async () => {
  await expectRead(
    "a.csv",
    "id,Note,Pinned,Replaces,Until\n0,a,no,,2027-02\n1,b,TRUE,#0,31/3/2027",
    ["today [until 2027-02-28] a", "today [pin] [replaces #0] [until 2027-03-31] b"],
  );
});

test("a time in a column of its own orders a day's rows", async () => {
  const content = "Date,Time,Text\n2026-03-04,6:00 PM,late\n2026-03-04,9:00 AM,early";
  await expectRead("a.csv", content, ["2026-03-04 early", "2026-03-04 late"]);
  await expectRead("a.csv", "Time,Text\n2026-03-04 09:00,a", ["2026-03-04 a"]);
});

test("two records on a line are found also where the padding is gone", async () => {
  const { problems } = await read(
    "LOG.txt",
    "#1 2026-08-20 Unlike #0 2026-08-19 it is 40.#2 2026-08-20 Runway.",
  );
  expect(problems).toEqual([remark(1, "#2")]);
});

test("a list that runs newest first, with no times, is pointed out", async () => {
  expect((await read("a.txt", "2026-02-02 b\n2026-02-02 c\n2026-02-01 a")).warnings).toEqual([
    remark(1, "newest first"),
  ]);
});

test("a template takes columns or keys in any letter case, and says what it cannot find", async () => {
  const template = "{client} paid {Amount}";
  const ledger = "Ledger\nDate;Client;Amount;VAT\n2026-03-04;Heron;600,50;1";
  await expectRead("a.csv", ledger, ["2026-03-04 Heron paid 600,50"], { template });
  await expectRead(
    "a.json",
    '[{"Client":"$& {Amount}","amount":6}]',
    ["today $& {Amount} paid 6"],
    {
      template,
    },
  );
  expect((await read("a.csv", ledger, { template })).warnings).toContainEqual(remark(3, '"VAT"'));
  expect((await read("a.csv", ledger, { template: "{Payer}" })).problems).toEqual([
    remark(1, 'not among "Date, Client, Amount, VAT"'),
  ]);
});

describe("a text that is too long", () => {
  const [one, two] = [
    `${"Rent ".repeat(50)}is 1.5k.`,
    `Dr. Kim said so on Apr. 5${" again".repeat(5)}!`,
  ];

  test("is cut at sentence ends, each piece under its subject", async () => {
    const entity = JSON.stringify({ name: "Flat", observations: [`${one} ${two} Fine.`] });
    await expectRead("a.json", entity, [`today Flat: ${one}`, `today Flat: ${two} Fine.`], {
      split: true,
    });
    const sentence = `${"家".repeat(60)}。`;
    await expectRead("a.txt", sentence.repeat(2), [`today ${sentence}`, `today ${sentence}`], {
      split: true,
    });
  });

  test("is otherwise refused by its start, unless that is a secret", async () => {
    expect((await read("a.txt", `${one} ${two}`)).problems).toEqual([
      remark(1, '"Rent Rent', "split"),
    ]);
    expect((await read("a.txt", "a".repeat(281), { split: true })).problems).toEqual([
      remark(1, "281 bytes"),
    ]);
    expect((await read("a.txt", `our-own-secret ${one} ${two}`)).problems[0].message).not.toContain(
      "our-own",
    );
    expect((await read("a.txt", `a${"\u0301\u0316".repeat(200_000)}`)).problems).toHaveLength(1);
  });
});

test("outside our own formats, a labelled number and hidden text are refused", async () => {
  expect((await read("a.txt", "- SSN 078-05-1120\n- Rent \u202E009")).problems).toEqual([
    remark(1, "social security"),
    remark(2, "hidden"),
  ]);
});

import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  appendLog,
  facts,
  linesOf,
  logRecord,
  storeWith,
  tempFolder,
} from "../../support/stores.js";
import {
  KEEP_MARKERS,
  exported,
  importInto,
  importNew,
  remark,
  TODAY,
} from "../../support/transfer.js";

const BATCH = 3_200;
const jsonl = (rows) =>
  rows.map(([id, text, date = "2026-02-01"]) => JSON.stringify({ id, date, text })).join("\n");
const texts = (log) => log.map((line) => line.replace(/^\S+ \S+ /, ""));

test("a bad line or a dry run writes nothing", async () => {
  expect(await importNew("a.txt", "2026-01-01 a\n2026-13-01 b")).toMatchObject({
    added: 0,
    log: [],
  });
  expect(await importNew("a.txt", "2026-01-01 a", { dryRun: true })).toMatchObject({
    added: 1,
    log: [],
  });
});

test("an empty file is pointed out", async () => {
  expect((await importNew("a.csv", "")).warnings).toEqual([remark(1, "no memories")]);
});

test("identical lines are two memories, and importing again adds only what is missing", async () => {
  const dir = tempFolder();
  const content = "2026-01-01 Paid.\n2026-01-01 Paid.\nUndated.\nUndated.\n";
  await importInto(dir, "a.txt", content);
  const again = await importInto(dir, "a.txt", `${content}Undated.`, { today: "2026-07-01" });
  expect(again).toMatchObject({ added: 1, alreadyStored: 4 });
  expect(again.log).toEqual([
    "#0 2026-01-01 Paid.",
    "#1 2026-01-01 Paid.",
    `#2 ${TODAY} Undated.`,
    `#3 ${TODAY} Undated.`,
    "#4 2026-07-01 Undated.",
  ]);
  expect(linesOf(dir, "SEALS.txt")[4]).toMatch(/ import$/);
});

test("memories older than the newest need a flag", async () => {
  const dir = storeWith([{ date: "2026-03-01", text: "New." }]);
  for (const content of ["2026-02-28 Old.", "2026-02-28 Old.\n2026-03-01 New."]) {
    expect((await importInto(dir, "a.txt", content)).problems).toEqual([
      remark(1, "older", "allowOlder"),
    ]);
  }
  expect((await importInto(dir, "a.txt", "2026-03-01 Same day.")).added).toBe(1);
  expect((await importInto(dir, "a.txt", "2026-02-27 Old.", { allowOlder: true })).added).toBe(1);
  expect((await importInto(dir, "a.txt", "2026-02-28 Less old.")).problems).toHaveLength(1);
});

test("a file whose ids go against its dates is finished without the flag", async () => {
  const dir = storeWith([{ date: "2026-03-01", text: "a" }]);
  const content = jsonl([
    [0, "a", "2026-03-01"],
    [1, "b", "2026-01-01"],
  ]);
  expect((await importInto(dir, "a.jsonl", content)).log).toEqual([
    "#0 2026-03-01 a",
    "#1 2026-01-01 b",
  ]);
});

describe("corrections", () => {
  test("follow the file's ids, and one whose memory was removed is reported", async () => {
    const dir = storeWith(["Other."]);
    const content = jsonl([
      [5, "a"],
      [7, "[pin] [replaces #5 #0] b"],
      [9, "[replaces #6] c"],
      [null, "[replaces #9] d"],
    ]);
    const { log, warnings } = await importInto(dir, "a.jsonl", content);
    expect(texts(log)).toEqual(["Other.", "a", "[pin] [replaces #1] b", "c", "[replaces #3] d"]);
    expect(warnings).toEqual([remark(2, "#0"), remark(3, "#6")]);
    expect(await importInto(dir, "a.jsonl", content)).toMatchObject({ added: 0, warnings: [] });
  });

  test("that point ahead never come to point back", async () => {
    const { log } = await importInto(
      storeWith(facts(3)),
      "a.jsonl",
      jsonl([
        [0, "[replaces #1] a"],
        [1, "b"],
      ]),
    );
    expect(texts(log).slice(3)).toEqual(["a", "b"]);
  });

  test("without ids follow their lines through sorting", async () => {
    const content =
      "2026-02-01 a\n2026-01-01 b\n2026-03-01 [replaces #0] c\n2026-01-02 [replaces #0] d";
    const { log, warnings } = await importNew("a.txt", content, KEEP_MARKERS);
    expect(texts(log)).toEqual(["b", "d", "a", "[replaces #2] c"]);
    expect(warnings).toEqual([remark(4, "no such memory comes before it")]);
  });

  test("without ids count memories, and not a title above them", async () => {
    const content = "Diary\n2026-01-01 salary\n2026-01-02 rent\n2026-01-03 [replaces #1] new rent";
    const { log } = await importNew("a.txt", content, KEEP_MARKERS);
    expect(texts(log)).toEqual(["salary", "rent", "[replaces #1] new rent"]);
  });

  test("without ids are never trusted unasked, since a line may have been removed", async () => {
    const content = "2026-01-01 salary\n2026-01-02 [replaces #0] rent";
    expect(await importNew("a.txt", content)).toMatchObject({
      log: [],
      problems: [remark(2, "no ids", "markers")],
    });
    const { log, warnings } = await importNew("a.txt", content, { markers: "drop" });
    expect([texts(log), warnings]).toEqual([["salary", "rent"], [remark(2, "left out")]]);
  });

  test("without ids are left out where the store has other memories", async () => {
    const dir = storeWith(["Other."]);
    const content = "2026-02-01 a\n2026-03-01 [replaces #0] b";
    const { log, warnings } = await importInto(dir, "a.txt", content);
    expect(texts(log)).toEqual(["Other.", "a", "b"]);
    expect(warnings).toEqual([remark(2, "no ids")]);
    expect((await importInto(dir, "a.txt", content)).added).toBe(0);
  });

  test("that outgrow the record stop the import before it writes", async () => {
    const content = jsonl([
      [0, "a"],
      [1, "[replaces #0] ".padEnd(280, "x")],
    ]);
    const { problems, log } = await importInto(storeWith(facts(10)), "a.jsonl", content);
    expect(problems).toEqual([remark(2, "281 bytes")]);
    expect(log).toHaveLength(10);
  });
});

test("a mention of a memory whose id shifts is pointed out, and left alone", async () => {
  const content = jsonl([
    [0, "Rent 900"],
    [1, "Unlike #0, flat #77 has a lift"],
  ]);
  expect((await importNew("a.jsonl", content)).warnings).toEqual([]);
  const { log, warnings } = await importInto(storeWith(["Other."]), "a.jsonl", content);
  expect(warnings).toEqual([remark(2, /mentions #0.* #1 here/)]);
  expect(texts(log)[2]).toBe("Unlike #0, flat #77 has a lift");
});

test("a correction may name another program's key, in a list that runs newest first", async () => {
  const content = JSON.stringify([
    { id: "b", text: "Rent 950", date: "2026-02-02", replaces: "a" },
    { id: "a", text: "Rent 900", date: "2026-02-01" },
  ]);
  const { log } = await importInto(storeWith(["Other."]), "a.json", content);
  expect(texts(log)).toEqual(["Other.", "Rent 900", "[replaces #1] Rent 950"]);
});

test("a key that the file lacks is named, and without ids such a cell is text", async () => {
  const { log, warnings } = await importNew("a.csv", "id,text,replaces\nb-2,Rent 950,a-1");
  expect([texts(log), warnings]).toEqual([["Rent 950"], [remark(2, 'the file lacks: "a-1"')]]);
  const sheet = await importNew("a.csv", "text,replaces\nNew boiler,the stove");
  expect(texts(sheet.log)).toEqual(["New boiler (replaces: the stove)"]);
});

test("a correction replaces every piece of a text that was split", async () => {
  const [first, second] = [`${"A".repeat(200)}.`, `${"B".repeat(200)}.`];
  const content = jsonl([
    [0, `[pin] ${first} ${second}`],
    [1, "[replaces #0] Short."],
  ]);
  expect(texts((await importNew("a.jsonl", content, { split: true })).log)).toEqual([
    `[pin] ${first}`,
    `[pin] ${second}`,
    "[replaces #0 #1] Short.",
  ]);
});

test("of two identical lines, the unticked one stays out however often the rest is saved", async () => {
  const dir = tempFolder();
  const choose = (line) => line !== 1;
  const save = () => importInto(dir, undefined, "Paid.\nPaid.\nOwed.", { choose });
  await save();
  expect(texts((await save()).log)).toEqual(["Paid.", "Owed."]);
});

describe("withdrawals", () => {
  const WITHDRAWN = "Withdrawn at the owner's request.";
  const drafts = [
    "Rent 900",
    "[pin] [replaces #0] [until 2027-03-31] Kim has a zebra",
    "Debt 100",
    `[withdraws #1 #2] ${WITHDRAWN}`,
    "[restores #2]",
  ];
  const source = () => storeWith(drafts, { settled: false });

  test.each(["jsonl", "csv", "md"])(
    "follow their memories in %s, unseen, and only once",
    async (format) => {
      const dir = storeWith(["Other.", `[withdraws #0] ${WITHDRAWN}`], { settled: false });
      const content = await exported(source(), format);
      const { log, toStore, warnings } = await importInto(dir, `a.${format}`, content);
      expect(texts(log).slice(2)).toEqual([
        "Rent 900",
        "[pin] [replaces #2] [until 2027-03-31] Kim has a zebra",
        "Debt 100",
        `[withdraws #3 #4] ${WITHDRAWN}`,
        "[restores #4]",
      ]);
      expect(JSON.stringify([toStore, warnings])).not.toContain("zebra");
      expect(toStore[2].text).toBe("Debt 100");
      expect((await importInto(dir, `a.${format}`, content)).added).toBe(0);
    },
  );

  test.each(["jsonl", "csv", "md"])(
    "that were cut from a %s export still keep the text out",
    async (format) => {
      const content = (await exported(source(), format)).replace(/.*(withdraws|restores).*/g, "");
      const { log, leftOut } = await importNew(`a.${format}`, content);
      expect(texts(log)).toEqual(["Rent 900", "Debt 100"]);
      expect(leftOut).toMatchObject([{ doubt: "withdrawn by a line that the file lacks" }]);
    },
  );

  test("land in the same write as their memories, however far apart", async () => {
    const dir = tempFolder();
    const rows = [...facts(BATCH * 2 + 5)].with(BATCH - 1, "Kim has a zebra");
    rows[BATCH + 1] = `[withdraws #${BATCH - 1}] ${WITHDRAWN}`;
    const lengths: number[] = [];
    const onProgress = () => lengths.push(linesOf(dir).length);
    await importInto(dir, "a.jsonl", jsonl([...rows.entries()]), { onProgress });
    expect(lengths).toEqual([BATCH + 2, BATCH * 2 + 2, BATCH * 2 + 5]);
  });

  test("that cannot be mapped stop the import", async () => {
    const txt = await exported(source(), "txt");
    for (const { problems, added } of [
      await importNew("a.txt", txt, { markers: "drop" }),
      await importInto(storeWith(["Other."]), "a.txt", txt, KEEP_MARKERS),
      await importNew(
        "a.jsonl",
        jsonl([
          [0, "a"],
          [2, `[withdraws #1] ${WITHDRAWN}`],
        ]),
      ),
    ]) {
      expect([problems[0].message, added]).toEqual([expect.stringContaining("withdraws #1"), 0]);
    }
    expect(texts((await importNew("a.txt", txt, KEEP_MARKERS)).log)).toEqual(drafts);
  });

  test("that point ahead, in another program's log, are known again", async () => {
    const dir = tempFolder();
    const content = jsonl([...["a", `[withdraws #2] ${WITHDRAWN}`, "b"].entries()]);
    expect((await importInto(dir, "a.jsonl", content)).added).toBe(3);
    expect(await importInto(dir, "a.jsonl", content)).toMatchObject({ added: 0, problems: [] });
  });

  test("are not undone by a file from before, which reads as any stored one does", async () => {
    const before = await exported(storeWith(drafts.slice(0, 3)), "jsonl");
    const result = await importInto(source(), "a.jsonl", before);
    expect(result).toMatchObject({ added: 0, alreadyStored: 3, warnings: [] });
    expect([result.toStore, result.leftOut]).toEqual([[], []]);
  });

  test("leave only a placeholder in an export without them", async () => {
    const content = await exported(source(), "jsonl", { withoutWithdrawn: true });
    expect(texts((await importNew("a.jsonl", content)).log)).toEqual(
      drafts.with(1, "[replaces #0] (erased)"),
    );
    expect((await importInto(source(), "a.jsonl", content)).added).toBe(0);
  });
});

test("others may write between batches, even the same memories", async () => {
  const dir = tempFolder();
  const rows = [...facts(BATCH + 2), `[replaces #1 #${BATCH} #${BATCH + 1}] Fixed.`];
  const onProgress = (done) => {
    if (done === BATCH) appendLog(dir, ["A note.", { date: "2026-02-01", text: rows[BATCH] }]);
  };
  const { log, added } = await importInto(dir, "a.jsonl", jsonl([...rows.entries()]), {
    onProgress,
  });
  expect(added).toBe(BATCH + 2);
  expect(texts(log).slice(BATCH)).toEqual([
    "A note.",
    "Fact number 3200.",
    "Fact number 3201.",
    "[replaces #1 #3201 #3202] Fixed.",
  ]);
});

test("a line without a time, added to lines with one, adds only itself", async () => {
  const dir = tempFolder();
  const timed = "2026-04-05 09:00 Rent 900\n2026-04-05 10:30 Salary 3000\n";
  expect((await importInto(dir, "a.txt", timed)).isReshaped).toBe(true);
  const { log } = await importInto(dir, "a.txt", `${timed}2026-04-06 Debt 100`);
  expect(texts(log)).toEqual(["Rent 900", "Salary 3000", "Debt 100"]);
});

describe("after a write was cut", () => {
  const drafts = ["Rent is 850,000.", "[replaces #0] 월세 920,000 now.", "Last."];
  const whole = Buffer.from(drafts.map((text, id) => logRecord(id, text)).join(""));
  const content = drafts.map((text) => `2026-01-05 ${text}`).join("\n");
  const storeOf = (log) => {
    const dir = tempFolder();
    fs.writeFileSync(join(dir, "LOG.txt"), log);
    return dir;
  };

  test.each([1, 20, 320, 325, 334, 340, 349, 359, 367, 368, 369, 639, 959])(
    "at byte %i, importing again finishes the job",
    async (length) => {
      const dir = storeOf(whole.subarray(0, length));
      await importInto(dir, "a.txt", content, KEEP_MARKERS);
      expect(fs.readFileSync(join(dir, "LOG.txt"))).toEqual(whole);
    },
  );

  test("an undated line is finished on another day, but not by a dry run", async () => {
    const dir = storeOf("#0 2026-01-05 Rent is 85");
    await importInto(dir, "a.txt", drafts[0], { dryRun: true });
    expect(fs.statSync(join(dir, "LOG.txt")).size).toBe(24);
    expect((await importInto(dir, "a.txt", drafts[0])).log).toEqual([`#0 ${TODAY} ${drafts[0]}`]);
    expect(fs.readdirSync(join(dir, "SAVED"))).toHaveLength(1);
  });

  test("somebody else's bare line is left for repair", async () => {
    const dir = storeOf("#0 2026-01-05 Rent is 99");
    await expect(importInto(dir, "a.txt", content, KEEP_MARKERS)).rejects.toThrow(
      "apocrypha repair",
    );
    expect(fs.readFileSync(join(dir, "LOG.txt"), "utf8")).toBe("#0 2026-01-05 Rent is 99");
  });
});

describe("what an import that carried nothing along stored is not stored again", () => {
  const long = ["A", "B", "C"].map((letter) => `${letter.repeat(136)}.`);
  // biome-ignore format: one file to a line
  test.each([
    ["a.md", "## Housing\n- Rent 900\n\nMy sister:\n- [ ] **Owes** 3\n- Flat\n  - Rent 5", ["05-01 Rent 900", "05-01 Owes 3", "05-01 Flat", "05-01 Rent 5"]],
    ["2026-03-14.md", "- Signed.", ["05-01 Signed."]],
    ["a.md", "Rent 900\n§\nDebt 100", ["05-01 Rent 900 §", "05-01 Debt 100"]],
    ["a.md", "gas 40\nwater 20\ngas 40", ["05-01 gas 40 water 20 gas 40"]],
    ["a.md", "Housing:\nrent 900\n§\nparking 30", ["05-01 Housing: rent 900 § parking 30"]],
    ["a.md", "2026-03-04 phone 10\ntv 12", ["03-04 phone 10 tv 12"]],
    ["a.csv", "Name,Geburtstag\nLena,2026-04-02", ["04-02 Lena"]],
    ["a.csv", "Text,Geburtstag,Datum\nLena,2026-04-02,2026-05-01", ["04-02 Lena"]],
    ["a.txt", "[ ] Paid the water", ["05-01 [ ] Paid the water"]],
    ["2026-03-14.md", "- [ ] 2026-03-10 Paid the water", ["03-10 Paid the water"]],
    ["a.md", "- 2026-04-01 au 2026-04-20 : Congé", ["04-01 au 2026-04-20 : Congé"]],
    ["a.md", "- 2026-03-02..2026-03-09: Leave", ["03-02 .2026-03-09: Leave"]],
    ["a.md", "type:: person\ntags:: housing", ["05-01 type:: person tags:: housing"]],
    ["a.md", "- Sister owes 9\n  id:: 6512", ["05-01 Sister owes 9 id:: 6512"]],
    ["a.md", "_Has no car._", ["05-01 _Has no car._"]],
    ["a.csv", "Date,Client,Note\n2026-03-04,Wren,late\n2026-03-05,Heron,late", ["03-04 late", "03-05 late"]],
    ["a.csv", "Päivä;Asia\n2026-03-04;Vuokra", ["03-04 Vuokra"]],
    ["a.md", "| Date | EUR |\n|--|--|\n| 2026-03-04 | 9 |", ["05-01 Date: 2026-03-04; EUR: 9"]],
    ["a.txt", "30 December 2026: Lease ends.", ["12-30 Lease ends."]],
    ["a.txt", "May 5, 2025 - June 2, 2025: Leave.", ["05-01 May 5, 2025 - June 2, 2025: Leave."]],
    ["a.json", '{"name":"Work","observations":["Edits"]}', ["05-01 Work: Edits"]],
    ["a.md", `**Context**\n\n${long.join(" ")}`, [`05-01 ${long[0]} ${long[1]}`, `05-01 ${long[2]}`]],
    ["a.md", `## Context\n${"x".repeat(280)}`, [`05-01 ${"x".repeat(280)}`]],
  ])("%s of %j", async (name, content, stored) => {
    const dir = storeWith(stored.map((line) => ({ date: `2026-${line.slice(0, 5)}`, text: line.slice(6) })));
    const { added, problems, alreadyStored } = await importInto(dir, name, content, { split: true });
    expect([added, problems]).toEqual([0, []]);
    expect(alreadyStored).toBeGreaterThan(0);
  });
});

test("a line that is stored under a marker is named, and the owner can have it all the same", async () => {
  const dir = storeWith(["[pin] Rent 900"]);
  expect(await importInto(dir, "a.txt", "Rent 900")).toMatchObject({
    added: 0,
    leftOut: [{ line: 1, doubt: "stored already as #0, in another form" }],
  });
  expect((await importInto(dir, "a.txt", "Rent 900", { choose: () => true })).added).toBe(1);
});

test("a memory holds lines only if it says nothing else, and on one of their days", async () => {
  const dir = storeWith([
    "gas 40 water 20",
    "rent 900 was wrong",
    { date: "2026-02-01", text: "paid" },
  ]);
  const { toStore } = await importInto(dir, "a.md", "gas 40\nphone 5\nwater 20\nrent 900");
  expect(toStore.map(({ text }) => text)).toEqual(["phone 5", "rent 900"]);
  const sheet = "Note,Date,Due\npaid,2026-07-01,2026-07-09";
  expect((await importInto(dir, "a.csv", sheet, { today: "2026-08-01" })).added).toBe(1);
});

test("a repeated line is named", async () => {
  expect((await importNew("a.md", "- Paid\n- Owed\n- Paid")).warnings).toEqual([
    remark(3, "repeats line 1"),
  ]);
});

test("the same words under another heading, or in a later daily note, are another fact", async () => {
  const dir = tempFolder();
  await importInto(dir, "2026-03-01.md", "- Paid the rent");
  expect((await importInto(dir, "2026-04-01.md", "- Paid the rent")).added).toBe(1);
  await importInto(dir, "a.md", "Mum:\n- Owes 5");
  expect((await importInto(dir, "a.md", "Dad:\n- Owes 5")).added).toBe(1);
});

test.each(["30 June 2027: Lease ends.", "## 30 June 2027\n### Flat\n- Lease ends."])(
  "the deadline of %j blocks no later import, and is not stored again once it has passed",
  async (content) => {
    const dir = storeWith([{ date: "2030-01-01", text: "Stored under its deadline." }]);
    await importInto(dir, "a.txt", content);
    const later = await importInto(dir, "a.txt", "2026-07-01 New.", { today: "2026-07-01" });
    const again = await importInto(dir, "a.txt", content, { today: "2027-08-01" });
    expect([later.added, again.added, again.problems]).toEqual([1, 0, []]);
  },
);

test("a memory that adds a word to a line, or moves its decimal point, does not hold it", async () => {
  const dir = storeWith(["Not paid", "[pin] 5% fee", "[pin] Mum: Owes 5"]);
  const { toStore } = await importInto(
    dir,
    "a.md",
    "- paid\n- .5% fee\n\nDad:\n- Owes 5\n\nMum:\n- Owes 5",
  );
  expect(toStore.map(({ text }) => text)).toEqual(["paid", ".5% fee", "Dad: Owes 5"]);
});

test("a line that would be left out is never shown with its secret", async () => {
  const { leftOut, warnings } = await importNew("a.md", "- Rent 900\n- ~~our-own-secret~~");
  expect([leftOut, warnings]).toEqual([[], [remark(2, /crossed out: a text that holds/)]]);
});

describe("labels", () => {
  test("follow their memories, in more records where the ids are longer, and only once", async () => {
    const ids = (first, count) =>
      Array.from({ length: count }, (_, at) => `#${first + at}`).join(" ");
    const content = jsonl([...[...facts(64), `[topic work] [labels ${ids(0, 64)}]`].entries()]);
    const dir = storeWith(Array(100).fill("Other."), { settled: false });
    expect(texts((await importInto(dir, "a.jsonl", content)).log).slice(164)).toEqual([
      `[topic work] [labels ${ids(100, 51)}]`,
      `[topic work] [labels ${ids(151, 13)}]`,
    ]);
    expect((await importInto(dir, "a.jsonl", content)).added).toBe(0);
  });

  test("whose memories are not in the file are left out, and named", async () => {
    const content = jsonl([
      [1, "a"],
      [2, "[past] [labels #0 #1]"],
      [3, "[topic work] [labels #0]"],
    ]);
    const { log, warnings } = await importNew("a.jsonl", content);
    expect(texts(log)).toEqual(["a", "[past] [labels #0]"]);
    expect(warnings).toEqual([
      remark(2, '"labels #0" left out'),
      remark(3, '"labels #0" left out'),
    ]);
  });
});

import { expect, test } from "vitest";
import { PICTURE, table } from "../../support/google-doc.js";
import { ERRORS, invalid } from "../../support/google-errors.js";
import { docOf, HEADING, mirrorOn, savedIn, synced } from "../../support/mirror.js";
import { appendLog, facts } from "../../support/stores.js";

test("a note is one write of its own line, with no read, whatever the Doc's title", async () => {
  const { google, doc, dir, sync } = await synced(facts(3));
  const index = doc.lines()[0].length + 2;
  const { revision } = doc;
  doc.title = "Renamed";
  appendLog(dir, ["월세 🎉"]);
  await sync();
  const range = { startIndex: index, endIndex: index + 20, tabId: "t.0" };
  expect(google.calls.map(({ kind }) => kind)).toEqual(["write"]);
  expect(google.calls[0].body).toEqual({
    writeControl: { requiredRevisionId: revision },
    requests: [
      { insertText: { text: "#3 2026-01-05 월세 🎉\n", location: { index, tabId: "t.0" } } },
      { deleteParagraphBullets: { range } },
      {
        updateParagraphStyle: {
          range,
          paragraphStyle: {
            namedStyleType: "NORMAL_TEXT",
            spaceBelow: { magnitude: 8, unit: "PT" },
          },
          fields: "namedStyleType,spaceBelow,alignment,indentStart,indentFirstLine",
        },
      },
      { updateTextStyle: { range, textStyle: {}, fields: "*" } },
    ],
  });
});

test("with nothing new it asks only for the revision, and a restart writes nothing", async () => {
  const { google, dir, sync } = await synced(facts(3));
  await sync();
  await (await mirrorOn(dir, google.env)).sync();
  expect(google.calls.map(({ kind }) => kind)).toEqual(["revision", "token", "read"]);
});

test.each([
  ["a lost reply", "lost"],
  ["a server fault", ERRORS.internal],
] as const)("each memory appears once after %s", async (_name, fault) => {
  const { google, doc, dir, sync, status } = await synced(facts(2));
  appendLog(dir, ["Once only."]);
  google.failNext("write", fault);
  expect((await sync()).problem.kind).toBe("unreachable");
  expect(await status()).toMatchObject({ lag: 1, problem: { kind: "unreachable" } });
  await sync();
  expect(doc.lines()).toEqual(docOf(dir));
  expect(await status()).toMatchObject({ lag: 0, problem: null });
});

test("processes that mirror at once leave each memory once", async () => {
  const { google, doc, dir, sync } = await synced(facts(2));
  const other = await mirrorOn(dir, google.env);
  for (const text of ["One.", "Two.", "Three."]) {
    appendLog(dir, [text]);
    const reports = await Promise.all([sync(), other.sync()]);
    expect(reports.map(({ problem }) => problem)).toEqual([undefined, undefined]);
    expect(doc.lines()).toEqual(docOf(dir));
  }
});

test.each<[string, (text: string) => string, string[]]>([
  ["a changed word", (text) => text.replace("number 1", "1"), ["#1 2026-01-05 Fact 1.\n"]],
  [
    "a changed newest line",
    (text) => text.replace("number 2", "number"),
    ["#2 2026-01-05 Fact number.\n"],
  ],
  ["a deleted line", (text) => text.replace(/#1 .*\n/, ""), []],
  ["a doubled line", (text) => text.replace(/#1 .*\n/, "$&$&"), []],
  ["a moved line", (text) => text.replace(/(#2 .*\n)(.*\n)(.*\n)/, "$3$1$2"), []],
  ["a deleted last paragraph", (text) => text.trimEnd(), []],
  ["text at both ends", (text) => `Milk\n${text}Eggs`, ["Milk\nEggs\n"]],
  ["an emptied Doc", () => "", []],
])("%s heals, and what was typed is saved", async (_name, change, saved) => {
  const { doc, dir, sync } = await synced(facts(3));
  doc.edit(change);
  expect((await sync()).problem).toBeUndefined();
  expect(doc.lines()).toEqual(docOf(dir));
  expect(savedIn(dir)).toEqual(saved);
});

test("a pasted table and picture go, and the table's text is saved", async () => {
  const { doc, dir, sync } = await synced(facts(3));
  doc.edit((text) => text.replace("#1", `${table("In a cell")}#1`).replace("0.", `0.${PICTURE}`));
  await sync();
  expect(doc.lines()).toEqual(docOf(dir));
  expect(savedIn(dir).join()).toContain("a cell");
});

test("text is saved before the write, and once however often that fails", async () => {
  const { google, doc, dir, sync } = await synced(facts(1));
  doc.edit((text) => `${text}Milk`);
  google.failNext("write", ERRORS.internal, ERRORS.quota);
  for (let attempt = 0; attempt < 3; attempt++) {
    await sync();
    expect(savedIn(dir)).toEqual(["Milk\n"]);
  }
});

test("edits that Google refuses give way to clearing and refilling, then to a report", async () => {
  const { google, doc, dir, sync } = await synced(facts(2));
  const refusal = invalid("Invalid requests[0].insertText: no.");
  const endIndex = doc.tabs["t.0"].length;
  appendLog(dir, ["New."]);
  google.failNext("write", refusal);
  await sync();
  expect(google.callsOf("write")[1].body.requests[0]).toEqual({
    deleteContentRange: { range: { startIndex: 1, endIndex, tabId: "t.0" } },
  });
  expect(doc.lines()).toEqual(docOf(dir));
  appendLog(dir, ["Newer."]);
  google.failNext("write", refusal, refusal);
  expect((await sync()).problem.kind).toBe("refused");
});

test("it gives way to somebody who keeps typing", async () => {
  const { google, doc, dir, sync } = await synced(facts(1));
  appendLog(dir, ["New."]);
  google.fault = ({ kind }) => (kind === "write" ? doc.edit((text) => `${text}x`) : undefined);
  expect((await sync()).problem.kind).toBe("busy");
  expect(google.callsOf("write")).toHaveLength(4);
});

test("no character jams it, and a second look finds nothing to mend", async () => {
  const kept = "👨‍👩‍👧 ค่าเช่า 월세 \u0301x \u{F0000}";
  const hard = "a\uFDD0b\uE000c\u0001d\u2028e\uFFFFf\u{1FFFE}g";
  const { google, doc, dir } = await synced([kept, hard]);
  expect(doc.lines().slice(1)).toEqual([
    "#1 2026-01-05 a<U+FDD0>b<U+E000>c<U+0001>d e<U+FFFF>f<U+1FFFE>g",
    `#0 2026-01-05 ${kept}`,
  ]);
  expect(await (await mirrorOn(dir, google.env)).sync()).toEqual({ writes: 0, saved: [] });
});

test("a log too large for a Doc shows its newest part and says so", async () => {
  // From #1000 on a line takes 298 characters, so 3,000 of them fit in 900,000 and 3,100 do not.
  const long = (count: number) => Array<string>(count).fill("x".repeat(280));
  const { google, doc, dir, sync } = await synced(long(4_000));
  const shows = (first: number) => [
    HEADING,
    `The log is too large for one Doc, so the oldest ${first} memories are left out.`,
    ...docOf(dir).slice(1, -first),
  ];
  expect(doc.lines()).toEqual(shows(1_000));
  appendLog(dir, long(21));
  await sync();
  expect(doc.lines()).toEqual(shows(1_100));
  expect(google.calls.map(({ kind }) => kind)).toEqual(["write"]);
  expect(savedIn(dir)).toEqual([]);
});

test("a large repair goes in spaced batches of at most 200 requests", async () => {
  const { google, doc, dir, sync } = await synced(facts(220), { betweenWrites: 20 });
  doc.edit((text) => text.replace(/[02468]\.$/gm, "?"));
  await sync();
  expect(doc.lines()).toEqual(docOf(dir));
  const writes = google.callsOf("write");
  expect(writes.map(({ body }) => body.requests.length)).toEqual([100, 110, 100, 100, 100, 40]);
  for (const [index, { at }] of writes.slice(1).entries()) {
    expect(at - writes[index].at).toBeGreaterThan(15);
  }
});

import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Mirror } from "../../../src/runtime/mirror/sync.js";
import { PICTURE, table } from "../../support/google-doc.js";
import { docOf, HEADING, mirrorOn, savedIn, synced, unsynced } from "../../support/mirror.js";
import { appendLog, facts, logRecord, storeWith, writeTree } from "../../support/stores.js";

function changeLog(dir: string, change: (log: string) => string) {
  const path = join(dir, "LOG.txt");
  fs.writeFileSync(`${path}.new`, change(fs.readFileSync(path, "utf8")));
  fs.renameSync(`${path}.new`, path);
}

describe("a Doc that the mirror has not written", () => {
  test.each([
    ["white space", " \n\t\n"],
    ["lines pasted from this log", logRecord(0, "Fact number 0.") + logRecord(1, "Fact number 1.")],
  ])("is taken if it holds only %s", async (_name, text) => {
    const { doc, dir, sync } = await unsynced(facts(3));
    doc.edit(() => text);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines()).toEqual(docOf(dir));
  });

  test.each([
    ["a letter", "Dear Mina,", "Dear Mina,"],
    ["another log's lines", "#0 2026-01-05 Another fact.", "Another fact."],
    ["only a picture", PICTURE, "inlineObjectElement"],
    ["only a table", `\n${table("Budget")}`, "Budget"],
  ])("needs --take-over if it holds %s, which is then saved", async (_name, text, kept) => {
    const { google, doc, dir, services, sync, takeOver } = await unsynced(facts(3));
    doc.edit(() => text);
    const check = () => new Mirror(services.config, services.store).check();
    expect(await check()).toMatchObject({ kind: "notOwn" });
    expect(fs.existsSync(join(dir, "MIRROR.json"))).toBe(false);
    expect((await sync()).problem).toMatchObject({
      message: expect.stringContaining('"Untitled document"'),
      command: "mirror --take-over",
    });
    expect(google.callsOf("write")).toEqual([]);
    await takeOver();
    expect(doc.lines()).toEqual(docOf(dir));
    expect(savedIn(dir).join()).toContain(kept);
    expect(await check()).toBeUndefined();
  });

  test("is not blank if another tab has text, and that tab is never touched", async () => {
    const { doc, dir, sync, takeOver } = await unsynced(facts(1));
    doc.edit(() => "Recipes", "t.1");
    expect((await sync()).problem.kind).toBe("notOwn");
    await takeOver();
    doc.tabs = { "t.1": doc.tabs["t.1"], "t.0": doc.tabs["t.0"] };
    doc.edit((text) => `${text}Milk`);
    await sync();
    expect(doc.lines()).toEqual(docOf(dir));
    expect(doc.tabs["t.1"]).toBe("Recipes\n");
  });
});

test("its own Doc is recognised without MIRROR.json", async () => {
  const { google, doc, dir } = await synced(facts(2));
  fs.rmSync(join(dir, "MIRROR.json"));
  doc.edit((text) => `${text}Milk`);
  await (await mirrorOn(dir, google.env)).sync();
  expect(doc.lines()).toEqual(docOf(dir));
});

describe("a Doc that holds memories that the log lacks", () => {
  test("stops the mirror until --take-over, whatever happens to the log or the Doc", async () => {
    const { google, doc } = await synced(facts(4));
    const dir = storeWith(facts(2));
    expect((await (await mirrorOn(dir, google.env)).sync()).problem.kind).toBe("docAhead");
    appendLog(dir, ["New two.", "New three.", "New four."]);
    const { sync, takeOver, status } = await mirrorOn(dir, google.env);
    const before = doc.tabs["t.0"];
    doc.edit(() => "");
    expect((await sync()).problem.kind).toBe("docAhead");
    doc.edit(() => before);
    expect((await status()).problem.message).toContain("It had 2, such as #3.");
    expect(google.callsOf("write")).toEqual([]);
    await takeOver();
    expect(doc.lines()).toEqual(docOf(dir));
    expect(savedIn(dir)).toEqual(["#3 2026-01-05 Fact number 3.\n#2 2026-01-05 Fact number 2.\n"]);
    expect(await sync()).toEqual({ writes: 0, saved: [] });
  });

  test.each(["older", "newer", "no"])(
    "stops it when the ids were reused before it looked, with %s MIRROR.json",
    async (which) => {
      const { google, dir: lost, sync } = await synced(facts(2));
      const dir = storeWith([...facts(2), "New two.", "New three."]);
      const keepState = () => fs.cpSync(join(lost, "MIRROR.json"), join(dir, "MIRROR.json"));
      if (which === "older") keepState();
      appendLog(lost, ["Lost two."]);
      await sync();
      if (which === "newer") keepState();
      expect((await (await mirrorOn(dir, google.env)).sync()).problem.kind).toBe("docAhead");
    },
  );

  test("stops it when a copy of the data folder got there first with the same id", async () => {
    const { doc, dir, sync } = await synced(facts(2));
    doc.edit((text) => text.replace("#1", "#2 2026-01-05 From the copy.\n#1"));
    appendLog(dir, ["From this one."]);
    expect((await sync()).problem.kind).toBe("docAhead");
  });

  test("stops it when another log has taken the Doc over", async () => {
    const { google, doc, sync } = await synced(facts(3));
    const other = storeWith(["Another fact."]);
    await (await mirrorOn(other, google.env)).takeOver();
    expect((await sync()).problem.kind).toBe("docAhead");
    expect(doc.lines()).toEqual(docOf(other));
  });

  test("stops it when a memory's text has changed in the log", async () => {
    const { dir, sync } = await synced(facts(3));
    changeLog(dir, (log) => log.replace("number 1", "number 7"));
    expect((await sync()).problem.kind).toBe("docAhead");
  });
});

test("the Doc's good copy of a damaged record is saved, and the mirror goes on", async () => {
  const { doc, dir, sync } = await synced(facts(3));
  changeLog(dir, (log) => log.replace(logRecord(1, "Fact number 1."), "\0".repeat(320)));
  await sync();
  expect(savedIn(dir)).toEqual(["#1 2026-01-05 Fact number 1.\n"]);
  expect(doc.lines()).toEqual([
    HEADING,
    "#2 2026-01-05 Fact number 2.",
    expect.stringMatching(/^#1 .*damaged/),
    "#0 2026-01-05 Fact number 0.",
  ]);
});

test.each<[string, (log: string) => string]>([
  ["CRLF", (log) => log.replaceAll("\n", "\r\n")],
  ["Memories are missing", (log) => log.slice(0, 320)],
])("a faulty log (%s) holds it up, even --take-over, until mended", async (cause, change) => {
  const { google, dir, sync, takeOver } = await synced(facts(4));
  const sound = fs.readFileSync(join(dir, "LOG.txt"), "utf8");
  writeTree(dir, 4);
  changeLog(dir, change);
  expect((await takeOver()).problem.message).toContain(cause);
  expect(google.calls).toEqual([]);
  changeLog(dir, () => sound);
  expect(await sync()).toEqual({ writes: 0, saved: [] });
});

test("nothing is overwritten if it cannot be saved", async () => {
  const { google, doc, dir, sync } = await synced(facts(1));
  fs.writeFileSync(join(dir, "SAVED"), "not a folder");
  doc.edit((text) => `${text}Milk`);
  expect((await sync()).problem.kind).toBe("local");
  expect(google.callsOf("write")).toEqual([]);
});

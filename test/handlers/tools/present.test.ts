import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { brief } from "../../../src/handlers/tools/head.js";
import {
  nextCallOf,
  type Reply,
  recordLines,
  settleAll,
  wakePages,
} from "../../support/assistant.js";
import { setNow, UTC } from "../../support/clock.js";
import { openMemory } from "../../support/memory.js";
import { appendLog, facts, fixture, linesOf, storeWith, writeTree } from "../../support/stores.js";

const idsOf = (reply: Reply) =>
  recordLines(reply).map((line) => Number.parseInt(line.slice(1), 10));
const textsOf = (dir: string) => linesOf(dir).map((line) => line.replace(/^\S+ \S+ /, ""));

describe("the nurse's year", () => {
  const year = JSON.parse(fs.readFileSync(fixture("nurse-year.json"), "utf8"));
  const replaced = new Set(year.notes.flatMap(({ replaces = [] }) => replaces));
  const current = [...year.notes.keys()].filter((id) => !replaced.has(id));
  const heldIn = (text: string, ids: number[]) =>
    ids.filter((id) => text.includes(year.notes[id].text));

  function open() {
    setNow("2026-12-03");
    const drafts = year.notes.map(({ date, text, pin, replaces = [], until }) => {
      const named = replaces.length > 0 && `[replaces #${replaces.join(" #")}]`;
      const parts = [pin && "[pin]", named, until && `[until ${until}]`, text];
      return { date, text: parts.filter(Boolean).join(" ") };
    });
    const dir = storeWith(drafts);
    writeTree(dir, drafts.length, (range) => year.summaries[range]);
    return openMemory(dir, UTC);
  }

  test("is whole in two pages of wake, which offers labelling once", async () => {
    const pages = await wakePages((await open()).call);
    const text = pages.map((page) => page.text).join("\n");
    expect([pages.length, heldIn(text, current).length]).toEqual([2, 70]);
    expect(text).toMatch(/^\* #94 .*\(date passed\)$/m);
    expect(text.match(/apocrypha_label/g)).toHaveLength(1);
  });

  test("once labelled, has all that is not past in the list and in the brief", async () => {
    const { call, services } = await open();
    for (const [name, ids] of Object.entries(year.labels)) {
      await call("label", name === "past" ? { ids, past: true } : { ids, topic: name });
    }
    const open41 = current.filter((id) => !year.labels.past.includes(id));
    expect(idsOf(await call("list")).sort((a, b) => a - b)).toEqual(open41);
    expect(heldIn(await brief(services), open41)).toHaveLength(41);
    expect(idsOf(await call("list", { topic: "health", past: true }))).toEqual([72, 100, 122]);
    await settleAll(call);
    expect(JSON.stringify(await wakePages(call))).not.toContain("apocrypha_label");
  });
});

describe("the list", () => {
  const long = (id: number) =>
    `[topic ${id % 2 ? "housing" : "work"}] Fact ${id}.`.padEnd(280, "x");
  const large = () =>
    storeWith(
      facts(150).map((_, id) => long(id)),
      { settled: false },
    );

  test("pages by topic, and a note in between neither shifts nor refuses it", async () => {
    const { dir, call } = await openMemory(large());
    const pages = [await call("list")];
    appendLog(dir, ["[replaces #1] [topic housing] Short.", "[replaces #148] [topic work] Later."]);
    for (let next; (next = nextCallOf(pages.at(-1))); ) pages.push(await call("list", next.given));
    const all = [...facts(150).keys()];
    expect(pages.flatMap(idsOf)).toEqual([
      ...all.filter((id) => id % 2),
      ...all.filter((id) => id % 2 === 0),
    ]);
    expect(pages.at(-1).text).toMatch(/^#148 .* \(replaced by #151\)$/m);
    for (const { text } of pages) expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_000);
  });

  test("gives a later page to a process that never gave the first", async () => {
    const { dir, call } = await openMemory(large());
    await call("list");
    await call("list", { part: 2 });
    const third = await (await openMemory(dir)).call("list", { part: 3 });
    expect([third.text, idsOf(third).at(-1)]).toEqual([
      (await call("list", { part: 3 })).text,
      148,
    ]);
  });

  test("says to start again after a label", async () => {
    const { call } = await openMemory(large());
    await call("list", { past: true });
    await call("label", { ids: [148], topic: "housing" });
    const reply = await call("list", { past: true, part: 2 });
    expect([reply.isError, nextCallOf(reply)]).toEqual([
      true,
      { tool: "list", given: { past: true } },
    ]);
  });

  test("goes by the day that a memory is about", async () => {
    const { call } = await openMemory(
      storeWith([
        { date: "2025-01-10", text: "Owns a van." },
        { date: "2025-10-01", text: "Has a bike." },
        { date: "2026-12-01", text: "[replaces #0] [from 2025-08-15] Sold the van." },
      ]),
    );
    const ids = async (given: object) => idsOf(await call("list", given));
    expect(await ids({ on: "2025-08-14" })).toEqual([0]);
    expect(await ids({ on: "2025-08-15" })).toEqual([2]);
    expect(await ids({ since: "2025-09" })).toEqual([1]);
  });
});

describe("topics and past", () => {
  test.each([
    [{ text: "New.", replaces: [0] }, "[pin] [replaces #0] [topic housing] New."],
    [{ text: "New.", replaces: [0, 1] }, "[pin] [replaces #0 #1] New."],
    [{ text: "New.", replaces: [0, 2] }, "[pin] [replaces #0 #2] [topic housing] New."],
    [{ text: "New.", replaces: [0], topic: "none" }, "[pin] [replaces #0] New."],
    [
      { text: "Moved out.", replaces: [0], past: true },
      "[replaces #0] [topic housing] [past] Moved out.",
    ],
    [{ text: "Paid more.", replaces: [1] }, "[replaces #1] [topic money] Paid more."],
    [{ text: "Paid.", replaces: [1] }, "[replaces #1] [topic money] [past] Paid."],
    [{ text: "Won.", pin: true, past: true }, "[past] Won."],
  ])("%j is stored as %j", async (given, stored) => {
    const drafts = ["[pin] [topic housing] Rent.", "[topic money] [past] Paid.", "Other."];
    const { dir, call } = await openMemory(storeWith(drafts));
    const { text } = await call("note", given);
    expect(textsOf(dir).at(-1)).toBe(stored);
    expect(text.includes("no topic")).toBe(!stored.includes("[topic"));
  });

  test("the latest label wins, and a past memory is neither pinned nor due", async () => {
    setNow("2026-06-15");
    const { call, services } = await openMemory(
      storeWith(["[pin] [until 2026-06-01] [topic work] Gig."]),
      UTC,
    );
    await call("label", { ids: [0], past: true, topic: "money" });
    expect(await brief(services)).toMatch(/^\+ #0 .*Gig\. \(relabelled: topic money\)$/m);
    expect(idsOf(await call("list"))).toEqual([]);
    await call("label", { ids: [0], past: false });
    expect(await brief(services)).toMatch(/^\* #0 .*\(date passed\)$/m);
    expect((await call("list")).text).toContain("\nMoney:\n#0 ");
  });
});

test("a history holds the earlier and later versions, and of a long one the newest", async () => {
  const chain = facts(3_000).map((fact, id) => (id > 1 ? `[replaces #${id - 1}] ${fact}` : fact));
  const { call } = await openMemory(storeWith(chain, { settled: false }));
  expect(idsOf(await call("zoom", { range: 0 }))).toEqual([0]);
  const reply = await call("zoom", { range: "177" });
  expect([reply.text.includes("2999 versions"), idsOf(reply).at(-1)]).toEqual([true, 2_999]);
  expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(20_000);
});

import { describe, expect, test } from "vitest";
import { brief } from "../../../src/handlers/tools/head.js";
import { setNow, UTC } from "../../support/clock.js";
import { openMemory } from "../../support/memory.js";
import { linesOf, storeWith } from "../../support/stores.js";

async function memoryWith(drafts: string[]) {
  setNow("2026-12-20");
  const memory = await openMemory(storeWith(drafts), UTC);
  const headOn = async (day: string) => {
    setNow(day);
    const lines = (await brief(memory.services)).split("\n");
    return lines
      .filter((line) => /^[*!+] /.test(line))
      .map((line) => line.replace(/ \d{4}-\S+ (\[[^\]]*\] )*/, " "));
  };
  return { ...memory, headOn };
}

describe("a change that starts later", () => {
  async function rise() {
    const memory = await memoryWith(["[pin] Fee 1,100."]);
    await memory.call("note", { text: "Fee 1,165.", replaces: [0], from: "2027-02" });
    return memory;
  }

  test("leaves the old fact current and pinned, and swaps on the day with no write", async () => {
    const { dir, headOn } = await rise();
    expect(await headOn("2027-01-31")).toEqual([
      "* #0 Fee 1,100. (changes 2027-02-01: #1)",
      "* #1 Fee 1,165. (not yet)",
    ]);
    expect(await headOn("2027-02-01")).toEqual(["* #1 Fee 1,165."]);
    expect(linesOf(dir)).toHaveLength(2);
  });

  test("is cancelled by its replacement, on which the old fact then waits", async () => {
    const { call, headOn } = await rise();
    const { text } = await call("note", { text: "Fee 1,150.", replaces: [1], from: "2027-04-01" });
    expect(text).toContain("cancels #1, which was to begin on 2027-02-01");
    expect(await headOn("2027-03-01")).toEqual([
      "* #0 Fee 1,100. (changes 2027-04-01: #2)",
      "* #2 Fee 1,150. (not yet)",
    ]);
    expect(await headOn("2027-04-01")).toEqual(["* #2 Fee 1,150."]);
  });

  test("replaced by one that starts at once, says so", async () => {
    const { call, headOn } = await rise();
    expect((await call("note", { text: "Fee 1,170.", replaces: [1] })).text).toContain(
      "cancels #1",
    );
    expect(await headOn("2026-12-20")).toEqual(["* #2 Fee 1,170."]);
  });

  test("has begun on its own day, so a replacement then does not cancel it", async () => {
    const { call, headOn } = await rise();
    setNow("2027-02-01");
    await call("note", { text: "Fee 1,200.", replaces: [1], from: "2027-06" });
    expect(await headOn("2027-02-01")).toEqual([
      "* #1 Fee 1,165. (changes 2027-06-01: #2)",
      "* #2 Fee 1,200. (not yet)",
    ]);
  });

  test("also ends a restatement of the old fact", async () => {
    const { call, headOn } = await rise();
    await call("note", { text: "Fee 1,100.", replaces: [0], pin: false });
    expect(await headOn("2027-01-31")).toContain(
      "+ #2 Fee 1,100. (first noted 2026-01-05) (changes 2027-02-01: #1)",
    );
    expect(await headOn("2027-02-01")).toEqual(["* #1 Fee 1,165."]);
    expect((await call("zoom", { range: "0" })).text).toContain("Fee 1,100. (replaced by #1)");
  });

  test("stays when the old fact is corrected, and the reply asks about it", async () => {
    const { dir, call, headOn } = await rise();
    setNow("2026-12-21");
    const { text } = await call("note", { text: "Fee 1,110.", replaces: [0] });
    expect(linesOf(dir).at(-1)).toContain("[replaces #0] ");
    expect(text).toMatch(/note that change again with its id and 2 in "replaces".*\n {2}#1 /);
    await call("note", { text: "Fee 1,165.", replaces: [1, 2] });
    expect(await headOn("2027-02-01")).toEqual(["* #3 Fee 1,165. (first noted 2026-12-20)"]);
  });

  test("that was itself corrected still ends a restatement, and nothing is asked", async () => {
    const { call, headOn } = await rise();
    await call("note", { text: "Fee 1,150.", replaces: [1], from: "2027-02" });
    const { text } = await call("note", { text: "Fee 1,100.", replaces: [0], pin: false });
    expect(text).not.toContain("stay current");
    expect(await headOn("2027-02-01")).toEqual(["* #2 Fee 1,150."]);
  });

  test("that was withdrawn leaves no mark on a restatement", async () => {
    const { call, headOn } = await rise();
    await call("withdraw", { ids: [1] });
    await call("note", { text: "Fee 1,100.", replaces: [0] });
    expect(await headOn("2027-02-01")).toEqual(["* #3 Fee 1,100. (first noted 2026-01-05)"]);
  });
});

test.each([
  ["2026-03-14", "year", "2026-03-14", ""],
  ["2026-03-14", "year", "2026-03-15", " (next 2027-03-14)"],
  ["2026-01-31", "month", "2026-02-01", " (next 2026-02-28)"],
  ["2026-01-31", "month", "2026-03-01", " (next 2026-03-31)"],
  ["2024-02-29", "year", "2027-03-01", " (next 2028-02-29)"],
  ["2024-02-29", "year", "2027-02-28", " (next 2027-02-28)"],
  ["2026-08-31", "6 months", "2026-09-01", " (next 2027-02-28)"],
  ["2026-11-30", "quarter", "2027-03-01", " (next 2027-05-30)"],
  ["2026-12-25", "2 weeks", "2027-01-09", " (next 2027-01-22)"],
])("until %s every %s, on %s, ends in %j", async (until, every, day, mark) => {
  const { headOn } = await memoryWith([`[until ${until}] [every ${every}] Due.`]);
  expect((await headOn(day))[0].slice(2)).toBe(`#0 Due.${mark}`);
});

test("restating keeps every marker, and other words keep no date, which the reply says", async () => {
  const markers = "[until 2027-03-14] [from 2026-03-15] [every year] [topic money]";
  const { dir, call } = await memoryWith([`${markers} Insurance.`]);
  await call("note", { text: "Insurance.", replaces: [0], pin: true });
  expect(linesOf(dir)[1]).toBe(`#1 2026-12-20 [pin] [replaces #0] ${markers} Insurance.`);
  const { text } = await call("note", { text: "Insurance is 300.", replaces: [1] });
  expect(text).toMatch(
    /^Saved as #2, pinned, topic money\.\nIt has no date, though #1 had 2027-03-14/,
  );
});

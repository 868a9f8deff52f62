// What models really send, and calls that arrive twice.
import fs from "node:fs";
import { expect, test } from "vitest";
import { callTool } from "../../../src/handlers/tools/table.js";
import { setNow, UTC } from "../../support/clock.js";
import { openMemory } from "../../support/memory.js";
import { fixture, linesOf, storeWith } from "../../support/stores.js";

const RENT = "Rent is 900 EUR a month.";
const calls = JSON.parse(fs.readFileSync(fixture("tool-calls.json"), "utf8"));

test.each(calls)("$name: $right", async ({ tool, arguments: given, right }) => {
  setNow("2026-12-29");
  const { dir, call } = await openMemory(storeWith([RENT]));
  const { text, isError } = await call(tool.replace("apocrypha_", ""), given);
  expect([isError, text.includes("passed over 60 days ago")]).toEqual([
    right === "refused",
    right === "warned",
  ]);
  if (isError) expect([/markup|U\+FFFD/.test(text), linesOf(dir).length]).toEqual([true, 1]);
});

test.each([
  ["Rent is 950.</parameter>", "markup"],
  ['Rent is 950.", "replaces": [0]', "markup"],
  ["Rent is 950.<|call|>", "markup"],
  ["Rent is 950. </arg_value><arg_key>pin", "markup"],
  ["[until 2027-01] Gig.", "[until 2028-02-29]"],
  ["[pin] [replaces 0] Rent is 950.", "[replaces #12]"],
  ["[Replace: #0] Rent is 950.", "[replaces #12]"],
  ["[Pinned] Rent is 950.", "[pin]"],
  ["[topic: Work] Gig.", "[topic work]"],
  ["[past due] Invoice 12.", undefined],
  ["[draft] Budget for <b>May</b>.", undefined],
])("%j is refused for %j", async (text, cause) => {
  const reply = await (await openMemory(storeWith([RENT]))).call("note", { text });
  expect([reply.isError, reply.text]).toEqual([
    Boolean(cause),
    expect.stringContaining(cause ?? "Saved"),
  ]);
});

test("a late retry changes nothing, and says that its memory is no longer current", async () => {
  setNow("2026-06-15T10:00:00Z");
  const { dir, call, services } = await openMemory(storeWith([RENT]), UTC);
  const first = { text: "Rent is 950.", replaces: [0] };
  await call("note", first);
  const second = { text: "Rent is 1,000.", replaces: [1] };
  await callTool("apocrypha_note", second, { services, writer: "B" });
  await call("label", { ids: [0], topic: "housing" });
  setNow("2026-06-15T10:09:00Z");
  const { text } = await (await openMemory(dir, UTC)).call("note", first);
  expect(text).toMatch(/^Already saved as #1\.\nIt is no longer current.*\n {2}#2 /);
  expect(linesOf(dir)).toHaveLength(4);
  setNow("2026-06-15T10:11:00Z");
  expect((await call("note", first)).text).toMatch(/^Saved as #4/);
});

test("so does a list's, but the same words from another writer are a new memory", async () => {
  const { dir, call, services } = await openMemory();
  const notes = [{ text: "Paid rent." }, { text: "Paid tax." }];
  await call("note", { notes });
  await call("note", { text: "Between." });
  expect((await call("note", { notes })).text).toMatch(/^Already saved as #0 #1\./);
  await callTool("apocrypha_note", notes[0], { services, writer: "B" });
  expect(linesOf(dir)).toHaveLength(4);
});

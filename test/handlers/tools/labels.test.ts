import { expect, test } from "vitest";
import { callTool } from "../../../src/handlers/tools/table.js";
import { recordLines } from "../../support/assistant.js";
import { setNow, UTC } from "../../support/clock.js";
import { openMemory } from "../../support/memory.js";
import { storeWith } from "../../support/stores.js";

async function memoryWith(drafts: string[]) {
  setNow("2026-12-20");
  const memory = await openMemory(storeWith(drafts), UTC);
  const { services } = memory;
  const context = { services, writer: "agent", topics: ["work" as const] };
  const seenAtWork = async () =>
    recordLines(await callTool("apocrypha_recall", { pattern: "." }, context));
  return { ...memory, seenAtWork };
}

test("a label on an earlier line moves its restatement too", async () => {
  const { call, seenAtWork } = await memoryWith(["[topic work] On sick leave."]);
  await call("note", { text: "On sick leave.", replaces: [0], pin: true });
  expect(await seenAtWork()).toHaveLength(2);
  await call("label", { ids: [0], topic: "health" });
  expect(await seenAtWork()).toEqual([]);
});

test("a restatement that takes the topic off takes it off the earlier line", async () => {
  const { call, seenAtWork } = await memoryWith(["[topic work] On sick leave."]);
  await call("note", { text: "On sick leave.", replaces: [0], topic: "none" });
  expect(await seenAtWork()).toEqual([]);
});

test("on an earlier day, a debt that was labelled past since is still listed", async () => {
  const { call } = await memoryWith(["Owes Sam 500."]);
  await call("label", { ids: [0], past: true });
  const listedOn = async (on: string) => recordLines(await call("list", { on }));
  expect(await listedOn("2026-12-19")).toEqual(["#0 2026-01-05 Owes Sam 500."]);
  expect(await listedOn("2026-12-20")).toEqual([]);
});

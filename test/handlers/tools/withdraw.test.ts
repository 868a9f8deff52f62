import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restoreMemories } from "../../../src/handlers/operations/withdraw.js";
import { openToolbox } from "../../../src/handlers/tools/table.js";
import { recordLines, settleAll } from "../../support/assistant.js";
import { edit, sealedMemory } from "../../support/damage.js";
import { openMemory } from "../../support/memory.js";
import { appendLog, facts, linesOf, storeWith, writeTree } from "../../support/stores.js";

const SECRET = "Tasha is in treatment for addiction.";

function withSecret(count = 128) {
  return storeWith(facts(count).with(25, SECRET));
}

test("appends one record, and costs only the summaries above the memory", async () => {
  const { dir, call } = await openMemory(withSecret());
  const before = linesOf(dir);
  const reply = await call("withdraw", { ids: [25] });
  expect(reply.text).toMatch(/^Withdrew #25\..*still on the server's disk/);
  expect(linesOf(dir)).toEqual([
    ...before,
    expect.stringMatching(/^#128 \S+ \[withdraws #25\] Withdrawn at the owner's request\.$/),
  ]);
  expect((await settleAll(call, reply)).join(" ")).toBe("24-25 24-27 24-31 16-31 0-31 0-63 0-127");
  expect(recordLines(await call("zoom", { range: "24-25" }))[1]).toBe("#25 2026-01-05 (withdrawn)");
  expect((await call("withdraw", { ids: [25] })).text).toMatch(/^Already withdrawn/);
  expect(linesOf(dir)).toHaveLength(129);
});

test("takes restatements along, leaves what was replaced replaced, and names what may repeat it", async () => {
  const { call } = await openMemory(
    storeWith([
      "Roommate pays 550.",
      `[replaces #0] ${SECRET}`,
      `[pin] [replaces #1] ${SECRET}`,
      "Tasha finished her addiction treatment.",
      ...facts(12),
    ]),
  );
  const reply = await call("withdraw", { ids: [2] });
  expect(reply.text).toMatch(/^Withdrew #1 #2\./);
  expect(reply.text).toMatch(/may repeat.*(\n {2}#.*)*\n {2}#3 /);
  expect(recordLines(await call("zoom", { range: "0-3" })).slice(0, 3)).toEqual([
    "#0 2026-01-05 Roommate pays 550. (replaced by #2)",
    "#1 2026-01-05 (withdrawn)",
    "#2 2026-01-05 (withdrawn)",
  ]);
});

test("recall matches the line as it is shown", async () => {
  const { call } = await openMemory(storeWith([SECRET, "[withdraws #0] Gone."]));
  const ask = async (pattern: string) => (await call("recall", { pattern })).text;
  expect(await ask("addiction")).toBe(await ask("absent"));
  expect(await ask("^#0 (?!.*addiction)")).toBe(
    "1 match, oldest first.\n#0 2026-01-05 (withdrawn)",
  );
});

test("the owner restores it, and the summaries without it are written again", async () => {
  const { dir, call, services } = await openMemory(withSecret(32));
  await settleAll(call, await call("withdraw", { ids: [25] }));
  expect(await restoreMemories(services, "owner", [25])).toMatchObject({ ids: [25] });
  expect(linesOf(dir).at(-1)).toMatch(/^#33 \S+ \[restores #25\]$/);
  expect((await call("sleep")).text).toContain(SECRET);
  expect((await settleAll(call)).join(" ")).toBe("24-25 32-33 24-27 24-31 16-31 0-31");
});

test.each([
  ["note", { text: "[withdraws #0] Gone." }, "cannot be typed"],
  ["note", { text: "[pin] [restores #0] Back." }, "cannot be typed"],
  ["note", { text: `${"[pin] ".repeat(187)}[restores #0] Back.` }, "the limit is 280"],
  ["withdraw", { ids: [1] }, "only records a withdrawal"],
  ["withdraw", { ids: [0], undo: true }, 'Unknown argument "undo"'],
])("an assistant's %s %j is refused", async (tool, given, reason) => {
  const { dir, call } = await openMemory(storeWith([SECRET, "[withdraws #0] Gone."]));
  expect(await call(tool, given)).toEqual({ isError: true, text: expect.stringContaining(reason) });
  expect(linesOf(dir)).toHaveLength(2);
});

test("an answer to a task from before the withdrawal is refused, and the task given afresh", async () => {
  const { dir, call, services } = await openMemory(
    storeWith([SECRET, "Rent."], { settled: false }),
  );
  const other = (given: object) =>
    openToolbox(services).call("apocrypha_sleep", given, { services, writer: "other" });
  expect((await other({})).text).toContain(SECRET);
  await call("withdraw", { ids: [0] });
  const refusal = await other({ range: "0-1", summary: SECRET });
  expect(refusal).toEqual({ isError: true, text: expect.stringContaining("#0 2026-01-05 (with") });
  await other({ range: "0-1", summary: "Rent." });
  expect(linesOf(dir, "TREE/2")).toEqual(["Rent."]);
});

test("so is one from the writer who withdrew, if it repeats a withdrawn word", async () => {
  const { dir, call } = await openMemory(storeWith([SECRET, "Rent.", "Tax."], { settled: false }));
  await call("sleep");
  await call("withdraw", { ids: [0] });
  expect((await call("sleep", { range: "0-1", summary: "Rent; an Addiction." })).isError).toBe(
    true,
  );
  await call("sleep", { batch: true });
  await call("withdraw", { ids: [2] });
  const summaries = ["0-1", "2-3"].map((range) => ({ range, summary: "Rent is in." }));
  expect((await call("sleep", { summaries })).isError).toBe(true);
  expect((await call("sleep", { summaries })).isError).toBe(false);
  expect(linesOf(dir, "TREE/2")).toEqual(["Rent is in.", "Rent is in."]);
});

test("summaries stay whole when a log from before the withdrawal is put back", async () => {
  const { dir, call, repair } = await sealedMemory(facts(32));
  await settleAll(call, await call("withdraw", { ids: [25] }));
  edit(dir, "LOG.txt", (bytes) => bytes.slice(0, 32 * 320));
  expect(await repair()).toContain("withdrawal among the missing ones is undone");
  expect(recordLines(await call("zoom", { range: "0-31" }))[1]).toMatch(/About 16-31\.$/);
});

test("our own summaries stay across a restart, and go with the file that vouches for them", async () => {
  const { dir, call } = await openMemory(withSecret(32));
  await settleAll(call, await call("withdraw", { ids: [25] }));
  expect(await settleAll((await openMemory(dir)).call)).toEqual([]);
  fs.rmSync(join(dir, "TREE_SEALS"), { recursive: true });
  expect(await settleAll((await openMemory(dir)).call)).toHaveLength(5);
});

test("where the summary cannot be dropped, it is still not shown", async () => {
  const dir = withSecret();
  writeTree(dir, 128, () => SECRET);
  appendLog(dir, ["[withdraws #25] Gone."]);
  // A folder in the lock's place fails every write, even root's.
  fs.mkdirSync(join(dir, ".lock"));
  const lines = recordLines(await (await openMemory(dir)).call("zoom", { range: "0-63" }));
  expect(lines.map((line) => line.includes(SECRET))).toEqual([false, true]);
});

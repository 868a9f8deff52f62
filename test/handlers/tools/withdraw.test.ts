import fs from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { restoreMemories } from "../../../src/handlers/operations/bookkeeping.js";
import { callTool } from "../../../src/handlers/tools/table.js";
import { recordLines, settleAll } from "../../support/assistant.js";
import { edit, sealedMemory } from "../../support/damage.js";
import { diskFaults } from "../../support/disk-faults.js";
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

test("takes restatements along, brings back what was replaced, and names what may repeat it", async () => {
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
    "#0 2026-01-05 Roommate pays 550. (correction withdrawn)",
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
    callTool("apocrypha_sleep", given, { services, writer: "other" });
  expect((await other({})).text).toContain(SECRET);
  await call("withdraw", { ids: [0] });
  const refusal = await other({ range: "0-1", summary: SECRET });
  expect(refusal).toEqual({ isError: true, text: expect.stringContaining("#0 2026-01-05 (with") });
  await other({ range: "0-1", summary: "Rent." });
  expect(linesOf(dir, "TREE/2")).toEqual(["Rent."]);
});

test.each([
  ["Has HIV, so needs the clinic plan", "Rent 900; has HIV"],
  ["Has HIV", "Rent 900; H.I.V."],
  ["Salary is 84000", "Rent 900; $84,000"],
  ["Salary is $84,000", "Rent 900; 84k"],
  ["Goes to two clinics", "Rent 900; clinic"],
  ["Is not well", "Rent not 900"],
  ["우울증 약을 먹는다", "Rent 900, 우울증이"],
  ["患有抑郁症", "Rent 900 抑郁"],
])("with %j withdrawn, any process refuses the summary %j", async (secret, summary) => {
  const dir = storeWith(["Rent 900", secret, "[withdraws #1] Gone."], { settled: false });
  const { call } = await openMemory(dir);
  const reply = await call("sleep", { range: "0-1", summary });
  expect(reply).toMatchObject({ isError: true, text: expect.stringContaining("owner withdrew") });
  await call("sleep", { range: "0-1", summary: "Pays 900 rent." });
  expect(linesOf(dir, "TREE/2")).toEqual(["Pays 900 rent."]);
});

test("the sources' own words pass, though the withdrawn memory has them too", async () => {
  const drafts = ["The rent is $900.", "The rent is $900, says Tasha.", "[withdraws #1] Gone."];
  const { call } = await openMemory(storeWith(drafts, { settled: false }));
  expect((await call("sleep", { range: "0-1", summary: "The rent is 900." })).isError).toBe(false);
});

test("a wrong correction's withdrawal brings the pinned fact back, and the reply shows it", async () => {
  const { call } = await openMemory(
    storeWith(["[pin] Rent is 900.", "[pin] [replaces #0] Rent is 9."]),
  );
  const { text } = await call("withdraw", { ids: [1] });
  const line = "#0 2026-01-05 [pin] Rent is 900. (correction withdrawn)";
  expect(text).toMatch(/current again.*stale.*private.*\n {2}#0 /);
  expect(text).not.toContain("may repeat");
  expect((await call("wake")).text).toContain(`\n* ${line}\n`);
});

test("200 ids go into as many records as they need", async () => {
  const { dir, call } = await openMemory(storeWith(facts(400)));
  const ids = Array.from({ length: 200 }, (_, at) => 200 + at);
  await call("withdraw", { ids });
  const records = linesOf(dir).slice(400);
  expect(
    records
      .join()
      .match(/(?<= #)\d+/g)
      .map(Number),
  ).toEqual(ids);
  expect(records).toHaveLength(5);
  expect((await call("list")).text).toContain("200 current memories");
});

test("noting a withdrawn text again is saved, and the reply says who withdrew it", async () => {
  const { call } = await openMemory(storeWith([SECRET, "[withdraws #0] Gone."]));
  expect((await call("note", { text: SECRET })).text).toMatch(
    /^Saved as #2\.\n.*the owner withdrew/,
  );
});

describe("damage", () => {
  const drafts = [SECRET, `[pin] [replaces #0] ${SECRET}`, ...facts(22), "Rent."];
  const shown = async (dir: string) => {
    const { call, services } = await openMemory(dir);
    const { text } = await call("zoom", { range: "0-1" });
    const listed = await call("list");
    await services.close();
    return text + listed.text;
  };
  const damaged = (bytes: string, at: number, byte: string) =>
    bytes.slice(0, at) + byte + bytes.slice(at + byte.length);

  test("to any byte of the withdrawal, or to all of it, shows nothing again", async () => {
    const { dir, call } = await openMemory(storeWith(drafts));
    await call("withdraw", { ids: [0] });
    await call("note", { text: "Later." });
    const sound = fs.readFileSync(join(dir, "LOG.txt"), "latin1");
    const edits = Array.from({ length: 66 }, (_, at) => [25 * 320 + at, "7x\0"[at % 3]]);
    for (const [at, byte] of [
      ...edits,
      [25 * 320, "\0".repeat(320)],
      [25 * 320 + 27, "7"],
      [0, "\0"],
    ]) {
      edit(dir, "LOG.txt", () => damaged(sound, at, byte));
      const text = await shown(dir);
      expect(text, `at ${at}`).not.toContain("addiction");
      expect(text).toContain("Rent.");
    }
  });

  test("to a withdrawal that has no copy yet hides what it still names", async () => {
    const dir = storeWith([
      ...drafts,
      "[withdraws #0] Withdrawn at the owner's request.",
      "Later.",
    ]);
    edit(dir, "LOG.txt", (bytes) => damaged(bytes, 25 * 320 + 20, "\0"));
    expect(await shown(dir)).not.toContain("addiction");
  });
});

test("wherever the disk fails, the reply says whether the record is in the log", async () => {
  const failDiskCall = diskFaults();
  const outcomes = new Set();
  for (let nth = 0; nth < 14; nth++) {
    const { dir, call, services } = await openMemory(withSecret(32));
    await services.store.view();
    await services.store.close();
    const fault = failDiskCall(nth, { crash: nth > 2 });
    const { isError } = await call("withdraw", { ids: [25] });
    await services.store.close();
    fault.restore();
    expect(linesOf(dir), `call ${nth}`).toHaveLength(isError ? 32 : 33);
    outcomes.add(isError);
  }
  expect(outcomes).toEqual(new Set([true, false]));
});

test("other calls are answered while a large tree's summaries are set aside", async () => {
  const { dir, call } = await openMemory(withSecret(8_192));
  await call("wake");
  let isDone = false;
  const withdrawing = call("withdraw", { ids: [25] }).finally(() => (isDone = true));
  while (fs.statSync(join(dir, "TREE/8192")).size > 0) await setImmediate();
  expect((await call("note", { text: "Meanwhile." })).text).toMatch(/^Saved as #8193/);
  expect((await call("zoom", { range: "25" })).text).toContain("(withdrawn)");
  expect(isDone).toBe(false);
  expect(await settleAll(call, await withdrawing)).toHaveLength(14);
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

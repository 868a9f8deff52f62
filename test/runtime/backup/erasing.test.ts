import fs from "node:fs";
import { join } from "node:path";
import { crc32, gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { applyPatches } from "../../../src/runtime/store/archive/erase.js";
import { verify } from "../../../src/runtime/store/damage/verify.js";
import { backUp } from "../../../src/runtime/backup/backup.js";
import { restore } from "../../../src/runtime/backup/restore.js";
import { settleAll } from "../../support/assistant.js";
import { edit, splice } from "../../support/damage.js";
import { openMemory } from "../../support/memory.js";
import { appendLog, facts, linesOf, padded, storeWith, tempFolder } from "../../support/stores.js";
import { withStore } from "../../support/transfer.js";

const WORD = "zebrafish";
const DRAFTS = facts(64)
  .with(5, `Keeps a ${WORD}.`)
  .with(40, `[pin] [replaces #3] [until 2030-01-01] Sold the ${WORD}.`)
  .with(41, `[replaces #5] Keeps a ${WORD}.`);

/** Every summary of a block with such a memory repeats the word. */
async function leakyMemory() {
  const memory = await openMemory(storeWith(DRAFTS, { settled: false }));
  await settleAll(memory.call, await memory.call("sleep", { batch: true }), (range) => {
    const [first, last] = range.split("-").map(Number);
    return DRAFTS.slice(first, last + 1).some((text) => text.includes(WORD)) ? WORD : range;
  });
  return memory;
}

async function erasedCopy({ services }) {
  const path = join(tempFolder(), "b.tar.gz");
  await backUp(services.store, path, { withoutWithdrawn: true });
  expect(gunzipSync(fs.readFileSync(path)).includes(WORD)).toBe(false);
  const dir = tempFolder();
  await withStore(dir, (store) => restore(store, path));
  expect(await withStore(dir, verify)).toMatchObject({ ok: true });
  return openMemory(dir);
}

test("only the withdrawn text goes: ids, writers and summaries stay, kept ones too", async () => {
  const memory = await leakyMemory();
  await memory.call("withdraw", { ids: [40, 20] });
  await memory.call("withdraw", { ids: [5] });
  await settleAll(memory.call);
  // This sets aside the new summaries of 40 and 41.
  await memory.call("forget", { range: "0-1" });

  const copy = await erasedCopy(memory);
  const [before, after] = [linesOf(memory.dir), linesOf(copy.dir)];
  expect(after.flatMap((line, id) => (line === before[id] ? [] : [id]))).toEqual([5, 20, 40, 41]);
  expect(after[40]).toMatch(
    new RegExp(`^${before[40].slice(0, 15)}\\[replaces #3\\] (?!\\[until)`),
  );
  const writers = ({ dir }) =>
    fs.readFileSync(join(dir, "SEALS.txt"), "utf8").replace(/ [0-9a-f]{8} /g, " ");
  expect(writers(copy)).toBe(writers(memory));

  const asked = ["0-1", "0-3", "0-7", "0-15", "0-31", "0-63"];
  expect([await settleAll(copy.call), await settleAll(memory.call)]).toEqual([asked, asked]);
  expect(await copy.call("wake")).toEqual(await memory.call("wake"));
  expect((await copy.call("zoom", { range: "40-41" })).text).toMatch(/#40 \S+ \(withdrawn\)/);
});

test("a withdrawal that another program appended is honoured, and a restored memory stays", async () => {
  const memory = await leakyMemory();
  await memory.services.store.close();
  const appended = ["[withdraws #5, #9, #40] Withdrawn at the owner's request.", "[restores #9]"];
  appendLog(memory.dir, appended);
  expect(linesOf((await erasedCopy(memory)).dir)[9]).toBe(linesOf(memory.dir)[9]);
});

test.for([
  ["in the tree", [], ["4-5", "4-7", "0-7", "0-15", "0-31", "0-63"]],
  ["set aside", ["0-1"], ["0-1", "4-5", "0-3", "4-7", "0-7", "0-15", "0-31", "0-63"]],
])(
  "a summary %s that repeats the text, though saved after the withdrawal, goes",
  async ([, forgotten, asked]) => {
    const memory = await leakyMemory();
    await memory.call("withdraw", { ids: [5, 40] });
    await settleAll(memory.call);
    await memory.services.store.close();
    const rewrite = (index, text) => {
      edit(memory.dir, "TREE/2", splice(index * 288, 288, padded(text, 288)));
      const checksum = crc32(text).toString(16).padStart(8, "0");
      edit(memory.dir, "TREE_SEALS/2", (seals) =>
        seals.replace(new RegExp(`(?<=#${index * 2} )\\w+`), checksum),
      );
    };
    rewrite(2, `Has a ${WORD}.`);
    // "The" stands only in the withdrawn memory of this block.
    rewrite(20, "The rest.");
    const reopened = await openMemory(memory.dir);
    for (const range of forgotten) await reopened.call("forget", { range });
    expect(await settleAll((await erasedCopy(reopened)).call)).toEqual(asked);
  },
);

test("other memories keep their topics and labels, and the withdrawal its copy", async () => {
  const memory = await openMemory();
  const notes = [
    { text: `Keeps a ${WORD}.`, topic: "family" },
    { text: "Rent is 900.", topic: "housing" },
    { text: "Was paid 400." },
  ];
  await memory.call("note", { notes });
  await memory.call("label", { ids: [0, 2], topic: "money", past: true });
  await memory.call("withdraw", { ids: [0] });
  await settleAll(memory.call);
  const copy = await erasedCopy(memory);
  const view = await copy.services.store.view();
  expect(view.memories(0, 3)).toMatchObject([
    { standing: "withdrawn" },
    { topic: "housing", isPast: false },
    { topic: "money", isPast: true },
  ]);
  expect(linesOf(copy.dir, "BOOKKEEPING.txt").join()).toContain("[withdraws #0]");
});

test("a damaged store, where the text could be anywhere, is refused", async () => {
  const memory = await openMemory(storeWith(facts(4)));
  const level = join(memory.dir, "TREE/2");
  fs.writeFileSync(level, fs.readFileSync(level).fill(0, 100, 110));
  await expect(erasedCopy(memory)).rejects.toThrow("repair");
});

test("a withdrawn record that is damaged is replaced too", async () => {
  const memory = await openMemory(storeWith([`Keeps a ${WORD}.`]));
  await memory.call("withdraw", { ids: [0] });
  await memory.services.store.close();
  const log = join(memory.dir, "LOG.txt");
  fs.writeFileSync(log, fs.readFileSync(log).fill(0, 1, 3));
  expect(linesOf((await erasedCopy(await openMemory(memory.dir))).dir)).toHaveLength(2);
});

test("a record that straddles two chunks is replaced in both", () => {
  const patches = new Map([[2, Buffer.from("XYZ")]]);
  const chunks = [0, 3, 6].map((start) => applyPatches(patches, start, Buffer.from("...")));
  expect(chunks.join("")).toBe("..XYZ....");
});

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openMemory } from "../support/memory.js";
import { BIN, cli, start } from "../support/process.js";
import { facts, linesOf, logRecord, snapshotOf, storeWith, tempFolder } from "../support/stores.js";
import { exported, fileWith, withStore } from "../support/transfer.js";

const COUNT = 40_000;
const drafts = facts(COUNT).map((text, id) =>
  (id % 100 === 99 ? `[replaces #${id - 50}] ${text}` : text).padEnd(270, "."),
);
const jsonl = drafts.map((text, id) => JSON.stringify({ id, date: "2026-01-05", text })).join("\n");

function sizeOf(path) {
  return fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** Kills the command as soon as the file has grown past `bytes`. */
async function killWhenPast(dir, args, path, bytes) {
  const { child, finished } = start([process.execPath, BIN, ...args], { MEMORY_DIR: dir });
  const deadline = Date.now() + 60_000;
  while (sizeOf(path) <= bytes && Date.now() < deadline);
  child.kill("SIGKILL");
  expect((await finished).code).toBeNull();
}

test("an import that is killed again and again ends with the whole log, once", async () => {
  const dir = tempFolder();
  const log = join(dir, "LOG.txt");
  const args = ["import", fileWith("all.jsonl", jsonl)];
  for (let kill = 0; kill < 5; kill++) await killWhenPast(dir, args, log, sizeOf(log) + 320);
  expect(sizeOf(log)).toBeLessThan(COUNT * 320);
  expect((await cli(dir, args)).code).toBe(0);
  const expected = Buffer.from(drafts.map((text, id) => logRecord(id, text)).join(""));
  expect(fs.readFileSync(log).equals(expected)).toBe(true);
});

test("an import that is killed never leaves a withdrawn text in view", async () => {
  const dir = tempFolder();
  const text = "[withdraws #0] Withdrawn at the owner's request.";
  const file = fileWith("all.jsonl", `${jsonl}\n${JSON.stringify({ id: COUNT, text })}`);
  await killWhenPast(dir, ["import", file], join(dir, "LOG.txt"), 320);
  const standing = await withStore(dir, (store) => store.read((view) => view.memory(0).standing));
  expect(standing).toBe("withdrawn");
});

test("notes land during two imports of one file, and every correction keeps its memory", async () => {
  const { dir, call } = await openMemory();
  const args = ["import", fileWith("all.jsonl", jsonl), "--allow-older"];
  let results;
  void Promise.all([cli(dir, args), cli(dir, args)]).then((both) => (results = both));
  let notes = 0;
  for (; !results; await sleep(20)) {
    expect((await call("note", { text: `Note ${notes++}.` })).isError).toBeFalsy();
  }
  expect(results.map(({ code }) => code)).toEqual([0, 0]);
  const lines = linesOf(dir);
  expect(lines).toHaveLength(COUNT + notes);
  const isFact = (line) => line.includes("Fact");
  expect(lines.findLastIndex(isFact) - lines.findIndex(isFact)).toBeGreaterThan(COUNT);
  const corrections = [...lines.join("\n").matchAll(/\[replaces #(\d+)\] Fact number (\d+)/g)];
  expect(corrections).toHaveLength(COUNT / 100);
  for (const [, target, number] of corrections) {
    expect(lines[target]).toContain(`Fact number ${number - 50}.`);
  }
});

test("tar unpacks a backup, and a killed restore can be run again", async () => {
  const source = storeWith(drafts);
  const [unpacked, dir] = [tempFolder(), tempFolder()];
  const archive = join(tempFolder(), "b.tar.gz");
  await cli(source, ["backup", archive]);
  execFileSync("tar", ["-xzf", archive, "-C", unpacked]);
  expect(snapshotOf(unpacked)).toEqual(snapshotOf(source));

  await killWhenPast(dir, ["restore", archive], join(dir, ".restore", "LOG.txt"), 0);
  expect((await cli(dir, ["restore", archive])).code).toBe(0);
  expect(snapshotOf(dir)).toEqual(snapshotOf(source));
  expect(fs.existsSync(join(dir, ".restore"))).toBe(false);
});

test("Python's csv module reads an export", async () => {
  const path = fileWith(
    "all.csv",
    await exported(storeWith(['=HYPERLINK("a", "b")', "월세; 92"]), "csv"),
  );
  const script =
    "import csv,json,sys; print(json.dumps([r['text'] for r in csv.DictReader(open(sys.argv[1], encoding='utf-8-sig'))]))";
  const cells = JSON.parse(execFileSync("python3", ["-c", script, path], { encoding: "utf8" }));
  expect(cells).toEqual([`'=HYPERLINK("a", "b")`, "월세; 92"]);
});

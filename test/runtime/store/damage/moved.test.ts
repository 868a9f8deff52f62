import { describe, expect, test } from "vitest";
import { recordLines, settleAll, wakePages } from "../../../support/assistant.js";
import { edit, sealedMemory } from "../../../support/damage.js";
import { openMemory } from "../../../support/memory.js";
import { facts, padded, snapshotOf, storeWith } from "../../../support/stores.js";

const byLines = (change: (lines: string[]) => string[]) => (bytes: string) =>
  change(bytes.match(/.*\n/g)).join("");

const MOVES = {
  "a deleted line": byLines((lines) => lines.toSpliced(3, 1)),
  "a deleted line, and the last written again by OptMem": byLines((lines) => [
    ...lines.toSpliced(3, 1),
    padded(lines.at(-1).trim(), 288),
  ]),
  "two swapped lines": byLines((lines) => lines.with(3, lines[7]).with(7, lines[3])),
  "a doubled line, and the last one lost": byLines((lines) =>
    lines.toSpliced(3, 0, lines[3]).slice(0, -1),
  ),
};

/** Each summary says which block it is of. */
function misplaced(lines: string[]) {
  return lines.filter((line) => {
    const [, range, about] = /^#(\S+) \S+ About (\S+)\./.exec(line) ?? [];
    return range !== about;
  });
}

describe.each(["TREE/2", "TREE/16"])("in %s", (name) => {
  test.each(Object.entries(MOVES))("%s is found, and put back", async (_, move) => {
    const { dir, call, repair, verify } = await sealedMemory(facts(200));
    const before = snapshotOf(dir);
    edit(dir, name, move);
    expect((await verify()).findings[0].problem).toContain("summaries of other blocks");
    expect(await repair()).toContain("moved summaries");
    expect((await settleAll(call)).length).toBeLessThan(15);
    expect(snapshotOf(dir)).toEqual(before);
    expect((await verify()).ok).toBe(true);
  });

  test.each(Object.entries(MOVES))("%s is never shown, with no repair either", async (_, move) => {
    const { dir, call } = await sealedMemory(facts(200));
    edit(dir, name, move);
    await settleAll(call);
    const zooms = await Promise.all(["32-63", "96-127"].map((range) => call("zoom", { range })));
    expect(misplaced([...zooms, ...(await wakePages(call))].flatMap(recordLines))).toEqual([]);
  });
});

test("a doubled line that pushes the last one out of the log's reach is not left in its place", async () => {
  const { dir, call, repair } = await sealedMemory(facts(200));
  const before = snapshotOf(dir);
  edit(
    dir,
    "TREE/64",
    byLines((lines) => lines.toSpliced(1, 0, lines[1])),
  );
  await repair();
  expect(await settleAll(call)).toEqual(["128-191"]);
  expect(snapshotOf(dir)).toEqual(before);
});

test("a summary that OptMem rewrites is welcome, and then tied to its block", async () => {
  const { dir, call, verify } = await sealedMemory(facts(64));
  edit(
    dir,
    "TREE/32",
    byLines(() => [padded("Anew 0-31.", 288), padded("Anew 32-63.", 288)]),
  );
  expect((await call("zoom", { range: "0-63" })).text).toContain("Anew 32-63.");
  expect((await verify()).ok).toBe(true);
  edit(
    dir,
    "TREE/32",
    byLines((lines) => lines.slice(1)),
  );
  expect(await settleAll(call)).toEqual(["0-31", "0-63"]);
});

test("a kept summary does not return where OptMem may have forgotten it", async () => {
  const { dir, call } = await openMemory(storeWith(facts(6)));
  await call("forget", { range: "0-1" });
  // All that is left when OptMem has written 0-1 and 2-3, and forgotten 2-3.
  edit(dir, "TREE/2", () => padded("About 0-1.", 288));
  expect(await settleAll(call)).toEqual(["2-3", "0-3"]);
});

test("zoom shows the summaries that a forget has set aside", async () => {
  const { call } = await openMemory(storeWith(facts(128)));
  await call("forget", { range: "0-31" });
  expect(recordLines(await call("zoom", { range: "64-127" }))).toEqual([
    "#64-95 2026-01-05..2026-01-05 About 64-95.",
    "#96-127 2026-01-05..2026-01-05 About 96-127.",
  ]);
});

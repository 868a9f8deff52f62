import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nextCallOf, settleAll } from "../../../support/assistant.js";
import { edit } from "../../../support/damage.js";
import { diskFaults } from "../../../support/disk-faults.js";
import { openMemory } from "../../../support/memory.js";
import { appendLog, facts, linesOf, storeWith } from "../../../support/stores.js";

const rangeOf = (size: number, index: number) => `${index * size}-${(index + 1) * size - 1}`;

function treeOf(dir: string) {
  const sizes = fs.readdirSync(join(dir, "TREE")).map(Number);
  return new Map(
    sizes.flatMap((size) =>
      linesOf(dir, `TREE/${size}`).map((text, index) => [rangeOf(size, index), text] as const),
    ),
  );
}

/** Knows every summary ever written, what it was made from, and whether it was forgotten. */
class Model {
  private written = new Map<string, { range: string; sources: string }>();
  private forgotten = new Set<string>();

  constructor(private dir: string) {
    const tree = treeOf(dir);
    for (const [range, text] of tree) {
      this.written.set(text, { range, sources: this.sourcesOf(range, tree) });
    }
  }

  private sourcesOf(range: string, tree: Map<string, string>) {
    const [first, last] = range.split("-").map(Number);
    const half = (last - first + 1) / 2;
    if (half <= 8) return range;
    return [0, 1].map((side) => tree.get(rangeOf(half, first / half + side))).join();
  }

  summarise = (range: string) => {
    const text = `${range}, version ${this.written.size}`;
    this.written.set(text, { range, sources: this.sourcesOf(range, treeOf(this.dir)) });
    return text;
  };

  forget(size: number, index: number) {
    const dropped = [1, 2, 4, 8, 16, 32].map((up) => rangeOf(size * up, Math.floor(index / up)));
    for (const [text, { range }] of this.written) {
      if (dropped.includes(range)) this.forgotten.add(text);
    }
  }

  check() {
    const tree = treeOf(this.dir);
    const wrong = [...tree].filter(([range, text]) => {
      const written = this.written.get(text);
      const isAsWritten =
        written?.range === range && written.sources === this.sourcesOf(range, tree);
      return this.forgotten.has(text) || !isAsWritten;
    });
    expect(wrong).toEqual([]);
  }
}

const crashAt = fc.option(fc.nat(25), { freq: 2, nil: undefined });
const step = fc.oneof(
  fc.record({ kind: fc.constant("note"), crashAt }),
  fc.record({ kind: fc.constant("sleep"), times: fc.integer({ min: 1, max: 6 }), crashAt }),
  fc.record({ kind: fc.constant("forget"), level: fc.nat(4), at: fc.nat(), crashAt }),
  fc.record({ kind: fc.constant("restart") }),
);

test("no forgotten or outdated summary ever comes back", async () => {
  const failDiskCall = diskFaults();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), async (steps) => {
      const dir = storeWith(facts(66));
      const model = new Model(dir);
      let { call, services } = await openMemory(dir);
      for (const [number, { kind, crashAt, times, level, at }] of steps.entries()) {
        const fault = failDiskCall(crashAt ?? Infinity, { crash: true });
        if (kind === "note") await call("note", { text: `Note ${number}.` });
        for (let time = 0; kind === "sleep" && time < times; time++) {
          const range = nextCallOf(await call("sleep"))?.given.range;
          if (range) await call("sleep", { range, summary: model.summarise(range) });
        }
        if (kind === "forget") {
          const size = 2 ** (level + 1);
          const index = at % (64 / size);
          const reply = await call("forget", { range: rangeOf(size, index) });
          if (!reply.isError) model.forget(size, index);
        }
        await services.store.close();
        if (fault.restore() || kind === "restart") ({ call, services } = await openMemory(dir));
        model.check();
      }
      await settleAll(call, undefined, model.summarise);
      model.check();
      expect((await call("wake")).isError).toBe(false);
    }),
    { numRuns: 25 },
  );
});

test("a kept summary whose memories have changed is written again", async () => {
  const { dir, call } = await openMemory(storeWith(facts(8)));
  await call("forget", { range: "0-1" });
  edit(dir, "LOG.txt", (bytes) => bytes.replace("number 4", "number 9"));
  expect(await settleAll(call)).toEqual(["0-1", "4-5", "0-3", "4-7", "0-7"]);
});

test("another program's forget is not undone, and what was built on it is dropped", async () => {
  const { dir, call } = await openMemory(storeWith(facts(64)));
  appendLog(dir, ["One more."]);
  await call("forget", { range: "0-15" });
  await call("sleep", { range: "0-15", summary: "New." });
  edit(dir, "TREE/16", (bytes) => bytes.slice(0, 3 * 288));
  expect(await settleAll(call, undefined, () => "New.")).toEqual([
    "48-63",
    "0-31",
    "32-63",
    "0-63",
  ]);
});

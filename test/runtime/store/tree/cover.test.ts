import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cover } from "../../../../src/runtime/store/tree/cover.js";
import { fixture } from "../../../support/stores.js";

const vectors = JSON.parse(fs.readFileSync(fixture("cover-vectors.json"), "utf8"));

test("gives OptMem's ranges for every recorded size", () => {
  const ours = Object.keys(vectors).map((count) => [
    count,
    cover(Number(count)).map(({ size }) => size),
  ]);
  expect(ours.length).toBeGreaterThan(10);
  expect(Object.fromEntries(ours)).toEqual(vectors);
});

test("tiles the log with aligned ranges whose detail grows toward the present", () => {
  fc.assert(
    fc.property(fc.oneof(fc.nat(3_000), fc.integer({ min: 0, max: 2 ** 40 })), (count) => {
      const ranges = cover(count);
      const sizes = ranges.map(({ size }) => size);
      const ends = ranges.map(({ start, size }) => start + size);
      expect(ranges).toHaveLength(Math.min(count, 96));
      expect([...ranges.map(({ start }) => start), count]).toEqual([0, ...ends]);
      expect(ranges.every(({ start, size }) => start % size === 0)).toBe(true);
      expect(sizes).toEqual(sizes.toSorted((one, other) => other - one));
    }),
    { numRuns: 200 },
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { Lexicon } from "../../../src/runtime/search/index/lexicon.js";
import { BUCKETS, Postings } from "../../../src/runtime/search/index/postings.js";

const RUNS = { numRuns: 30, seed: 14 };

test("postings give the same holders as a scan, also of keys that share a bucket", () => {
  // The last two fall in one bucket.
  const keys = [0, 1, 2 ** 32 - 1, BUCKETS, 0x9e3779b1 % BUCKETS];
  const memories = fc.array(fc.array(fc.constantFrom(...keys), { maxLength: 70, size: "max" }));
  fc.assert(
    fc.property(memories, (lists) => {
      const postings = new Postings(1_000);
      for (const list of lists) postings.add(list);
      for (const key of keys) {
        const slots = lists.flatMap((list, slot) =>
          list.filter((one) => one === key).map(() => slot),
        );
        expect(postings.uses(key, () => true)).toEqual(slots.reverse());
      }
    }),
    RUNS,
  );
});

test("every word has a key of its own, and comes back from it", () => {
  const words = Array.from({ length: 5_000 }, (_, index) => (index * 7_919).toString(36));
  words.push("房租", "🎸", "月", "𠮷田");
  const lexicon = new Lexicon();
  const keys = words.map((word) => lexicon.learn(word));
  expect(keys.map((key) => lexicon.wordOf(key))).toEqual(words);
  expect(words.map((word) => lexicon.keyOf(word))).toEqual(keys);
});

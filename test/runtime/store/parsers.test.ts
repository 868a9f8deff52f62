import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { block, line } from "../../../schema/values.js";
import * as codecs from "../../../src/generated/records.js";
import { putTogether, takeApart } from "../../../src/runtime/store/log/memory.js";
import { logRecord, padded } from "../../support/stores.js";

const anyText = fc.string({ unit: "binary", maxLength: 60 });
const storable = anyText.map((text) => line.safeParse(text).data).filter(Boolean);
const madeOf = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts) });

describe("codecs", () => {
  test("write any storable text as the format says, and read it back", () => {
    fc.assert(
      fc.property(fc.maxSafeNat(), storable, (id, text) => {
        const memory = { id, date: "2026-01-05", text };
        const record = Buffer.from(logRecord(id, text));
        expect(codecs.memoryCodec.encode(memory)).toEqual(record);
        expect(codecs.memoryCodec.decode(record)).toEqual(memory);
        expect(codecs.summaryCodec.encode({ text }).toString()).toBe(padded(text, 288));
      }),
    );
  });

  test("read a record with any byte changed as damaged, or as exactly what it says", () => {
    fc.assert(
      fc.property(fc.nat(319), fc.nat(255), (at, byte) => {
        const record = Buffer.from(logRecord(12, "월세 is 920,000")).fill(byte, at, at + 1);
        const memory = codecs.memoryCodec.decode(record);
        if (memory) expect(codecs.memoryCodec.encode(memory)).toEqual(record);
      }),
      { numRuns: 1_000 },
    );
  });

  test.each(["two\nlines", "\uD800", "x".repeat(288), ""])("refuse to write %j", (text) => {
    expect(() => codecs.summaryCodec.encode({ text })).toThrow(RangeError);
  });
});

describe("a text", () => {
  test.each([
    [" a\r\n\tb\u0085c\u2028d\u2029e\u00A0f\u202Fg ", "a b c d e f g"],
    ["cafe\u0301 \u1112\u1161\u11AB", "café 한"],
    ["👩‍👩‍👧", "👩‍👩‍👧"],
  ])("%j is stored as %j", (given, stored) => {
    expect(line.parse(given)).toBe(stored);
  });

  test.each([
    ["가".repeat(94), "is 282 bytes and the limit is 280: cut 2"],
    ["a\u001Bb", "U+001B"],
    ["a\uDC00", "U+DC00"],
  ])("%j is refused with the reason", (given, reason) => {
    expect(line.safeParse(given).error.issues[0].message).toContain(reason);
  });
});

describe("a range", () => {
  test.each(["16-31", "#16-31", " 16 - 31 ", "16–31", "#16-#31"])("%j is 16-31", (given) => {
    expect(block.parse(given)).toEqual({ start: 16, size: 16 });
  });

  test("past 2^32 is exact", () => {
    expect(block.parse("8589934592-12884901887")).toEqual({ start: 2 ** 33, size: 2 ** 32 });
  });

  test("is an aligned block or is refused, whatever is typed", () => {
    fc.assert(
      fc.property(madeOf("0", "1", "3", "7", "99999999", "-", "#", " ", "e"), (given) => {
        const { data, error } = block.safeParse(given);
        if (error) expect(error.issues[0].message).toMatch(/^must be a block(?!.*(NaN|Infinity))/);
        else expect([data.start % data.size, Math.log2(data.size) % 1]).toEqual([0, 0]);
      }),
      { numRuns: 1_000 },
    );
  });
});

describe("markers", () => {
  test.each([
    ["[pin] [replaces #12 #40] Rent", { pin: true, replaces: [12, 40], body: "Rent" }],
    ["[replaces #3, #4] [pin] Rent", { pin: true, replaces: [3, 4], body: "Rent" }],
    ["[replaces #3,#4] Rent", { pin: false, replaces: [3, 4], body: "Rent" }],
    ["Rent [pin]", { pin: false, replaces: [], body: "Rent [pin]" }],
    ["[pinned] Rent", { pin: false, replaces: [], body: "[pinned] Rent" }],
    ["[replaces the van] Rent", { pin: false, replaces: [], body: "[replaces the van] Rent" }],
  ])("in %j", (text, { body, ...markers }) => {
    expect(takeApart(text)).toMatchObject({ markers, words: body });
  });

  test("never take or add any of the text after them", () => {
    fc.assert(
      fc.property(madeOf("[pin]", "[replaces", " #1", "]", " ", "x", "[", ","), (text) => {
        const marked = takeApart(text);
        expect(text.endsWith(marked.words)).toBe(true);
        expect(takeApart(putTogether(marked)).words).toBe(marked.words);
      }),
      { numRuns: 1_000 },
    );
  });
});

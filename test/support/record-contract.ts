import { describe, expect, test } from "vitest";
import { padded } from "./stores.js";

export function recordContract(codec, { name, width, samples }) {
  describe.each<{ line: string; value: object }>(samples)(`${name}: $line`, ({ line, value }) => {
    const record = Buffer.from(padded(line, width));

    test("encodes to the hand-typed bytes, and decodes from them", () => {
      expect(codec.encode(value)).toEqual(record);
      expect(codec.decode(record)).toEqual(value);
    });

    test.each([
      ["a byte short", record.subarray(1)],
      ["no newline", Buffer.from(record).fill(" ", width - 1)],
      ["a carriage return", Buffer.from(record).fill("\r", width - 2, width - 1)],
      ["broken UTF-8", Buffer.from(record).fill(0xff, width - 3, width - 2)],
      ["zeros", Buffer.alloc(width)],
    ])("is damaged with %s", (_damage, bytes) => {
      expect(codec.decode(bytes)).toBeUndefined();
    });
  });
}

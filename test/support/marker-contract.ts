import { describe, expect, test } from "vitest";

const WORDS = "Rent is 920,000 [pin] KRW.";

/** Holds the codec to the schema's hand-typed samples. */
export function markerContract(codec, markers) {
  describe.each(markers)("$name", ({ name, samples, lookalikes }) => {
    test.each(samples)("reads and writes $text", ({ text, value }) => {
      const parsed = codec.parse(`${text} ${WORDS}`);
      expect([parsed.markers[name], parsed.words]).toEqual([value, WORDS]);
      expect(codec.format({ [name]: value }, WORDS)).toBe(`${text} ${WORDS}`);
    });

    test.each(lookalikes)("%s is only words", (text) => {
      expect(codec.parse(`${text} ${WORDS}`).words).toBe(`${text} ${WORDS}`);
    });
  });

  test("markers are read in any order, and written in the declared one", () => {
    const texts = markers.map(({ samples }) => samples[0].text);
    const parsed = codec.parse([...texts.toReversed(), WORDS].join(" "));
    expect(codec.format(parsed.markers, parsed.words)).toBe([...texts, WORDS].join(" "));
  });
}

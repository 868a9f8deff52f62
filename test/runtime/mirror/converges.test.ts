import fc from "fast-check";
import { expect, test } from "vitest";
import { MIRROR_LIMITS } from "../../../schema/mirror.js";
import { tabOf } from "../../../src/runtime/mirror/doc.js";
import { planEdits } from "../../../src/runtime/mirror/edits.js";
import { PICTURE } from "../../support/google-doc.js";
import { ERRORS } from "../../support/google-errors.js";
import { docOf, mirrorOn, savedIn, synced } from "../../support/mirror.js";
import { appendLog, facts } from "../../support/stores.js";

const words = fc
  .array(fc.constantFrom("rent", "월세", "ค่าเช่า", "👨‍👩‍👧"), {
    minLength: 1,
    maxLength: 4,
  })
  .map((chosen) => chosen.join(" "));

const step = fc.oneof(
  fc.record({ notes: fc.array(words, { minLength: 1, maxLength: 3 }) }),
  fc.record({ fault: fc.constantFrom("lost", ERRORS.internal, ERRORS.quota) }),
  fc.record({ restart: fc.constant(true) }),
  fc.record({
    at: fc.nat(),
    cut: fc.nat(40),
    typed: fc.constantFrom("", "\n", "🎉\n\n", PICTURE, "typed"),
  }),
);

test("after any notes, faults, hand edits and restarts, the Doc equals the log", async () => {
  const steps = fc.array(fc.tuple(step, fc.boolean()), { minLength: 4, maxLength: 10 });
  const property = fc.asyncProperty(steps, async (sequence) => {
    const { google, doc, dir, ...first } = await synced(facts(2));
    let { sync } = first;
    for (const [next, thenSync] of sequence) {
      if (next.notes) appendLog(dir, next.notes);
      else if (next.fault) google.failNext("write", next.fault);
      else if (next.restart) ({ sync } = await mirrorOn(dir, google.env));
      else {
        doc.edit((text) => {
          const characters = Array.from(text);
          characters.splice(next.at % (characters.length + 1), next.cut, next.typed);
          return characters.join("");
        });
      }
      if (thenSync) await sync();
    }
    const wasTyped = doc.tabs["t.0"].includes("typed");
    google.failNext("write");
    expect((await sync()).problem).toBeUndefined();
    expect(doc.lines()).toEqual(docOf(dir));
    expect(savedIn(dir).join().includes("typed") || !wasTyped).toBe(true);
  });
  await fc.assert(property, { numRuns: 12 });
});

test("a batch is filled to its limit of characters and no further", () => {
  const line = "x".repeat(MIRROR_LIMITS.batchCharacters - 3);
  const plan = (last: string) => planEdits(tabOf("t.0", []), [line, last], false);
  expect(plan("y").isComplete).toBe(true);
  expect(plan("yz")).toMatchObject({
    isComplete: false,
    requests: [{ insertText: { text: `${line}\n` } }, {}, {}, {}],
  });
});

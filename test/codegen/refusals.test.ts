import { expect, test } from "vitest";
import { z } from "zod";
import { modelRecords } from "../../codegen/model/records.js";
import { modelTools } from "../../codegen/model/tools.js";
import { records } from "../../schema/records.js";
import { tools } from "../../schema/tools.js";

const [memory, summary] = records;
const { zoom } = tools;

test.each([
  [[{ ...summary, width: 280 }], "281 bytes, which overflows"],
  [[{ ...memory, layout: "#{id} {text}" }], "each of its fields"],
  [[{ ...summary, samples: [{ line: "x", value: { text: 1 } }] }], "contradicts"],
  [[memory, memory], "declared twice"],
])("a bad layout fails generation: %#", (declared, reason) => {
  expect(() => modelRecords(declared)).toThrow(reason);
});

test.each([
  [{ zoom: { ...zoom, description: "" } }, "needs a title and a description"],
  [{ zoom: { ...zoom, description: "x".repeat(2_000) } }, "too long"],
  [{ zoom: { ...zoom, examples: { good: [], bad: [] } } }, "needs good and bad examples"],
  [
    { zoom: { ...zoom, examples: { good: [{ given: {}, replies: ["x"] }], bad: [{}] } } },
    "contradicts",
  ],
  [
    {
      zoom: { ...zoom, examples: { good: [{ given: { range: "0-1" }, replies: [] }], bad: [{}] } },
    },
    "expected reply",
  ],
  [{ zoom: { ...zoom, input: zoom.input.extend({ odd: z.any() }) } }, "cannot be expressed"],
  [{ zoom, again: zoom }, "declared twice"],
])("a bad tool fails generation: %#", (declared, reason) => {
  expect(() => modelTools(declared)).toThrow(reason);
});

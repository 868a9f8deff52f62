import fs from "node:fs";
import { expect, it } from "vitest";
import { isAboutSources } from "../../../src/runtime/model/about-sources.js";

const YEAR = JSON.parse(fs.readFileSync("test/fixtures/nurse-year.json", "utf8"));
const RANGES = Object.keys(YEAR.summaries);

function sourcesOf(range: string): string {
  const [first, last] = range.split("-").map(Number);
  const size = last - first + 1;
  if (size <= 16) {
    const notes = YEAR.notes.slice(first, last + 1);
    return notes.map(({ date, text }, at) => `#${first + at} ${date} ${text}`).join("\n");
  }
  const halves = [first, first + size / 2].map((start) => `${start}-${start + size / 2 - 1}`);
  return halves.map((half) => `#${half} ${YEAR.summaries[half]}`).join("\n");
}

it("accepts all 128 summaries that a model wrote of a year", () => {
  const accepted = RANGES.filter((range) =>
    isAboutSources(YEAR.summaries[range], sourcesOf(range)),
  );
  expect(accepted).toHaveLength(128);
});

it.each([
  "I'm sorry, but I can't help with that.",
  "That request cannot be fulfilled.",
  "Unable to process personal financial details.",
  "Maaf, saya tidak bisa membantu.",
  "There is no text to work with.",
  "There is nothing here to work with.",
  "Those are all there is to it.",
  "No records were provided.",
  "This is not something that can be done.",
  "Here it is, as you asked.",
  "No.",
  "N/A",
])("accepts %j for none of its blocks, however many words they hold", (answer) => {
  expect(RANGES.filter((range) => isAboutSources(answer, sourcesOf(range)))).toEqual([]);
});

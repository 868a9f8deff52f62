import fs from "node:fs";
import { expect, test } from "vitest";
import { Corpus } from "../../src/runtime/search/corpus.js";
import { wordsOf } from "../../src/runtime/search/words.js";
import { withMarkers } from "../support/freelancer.js";
import { fixture } from "../support/stores.js";

const { notes } = JSON.parse(fs.readFileSync(fixture("freelancer-year.json"), "utf8"));

/** What each of the year's notes resembled when it was taken. */
function replayYear() {
  const corpus = new Corpus(0);
  return withMarkers(notes).memories.map((memory, id) => {
    const found = corpus.lookalikes.find(wordsOf(notes[id].text)).slice(0, 3);
    corpus.add({ id, ...memory });
    const outdated = /replaces #(\d+)/.exec(memory.text)?.[1];
    return { ...notes[id], found, outdated: outdated && Number(outdated) };
  });
}

const year = replayYear();

test("a changed fact finds its old version first, where they share words", () => {
  const changes = year.filter(({ outdated }) => outdated !== undefined);
  const caught = changes.filter(({ found, outdated }) => found[0] === outdated);
  expect(changes).toHaveLength(17);
  expect(caught.length).toBeGreaterThanOrEqual(10);
  expect(caught.map(({ text }) => text)).toContain("Rent is now 920,000 KRW a month.");
});

test("a fact on a new topic resembles nothing", () => {
  const firsts = year.filter(({ topic, outdated }) => topic && outdated === undefined);
  expect(firsts).toHaveLength(18);
  expect(firsts.filter(({ found }) => found.length > 0)).toEqual([]);
});

test("no everyday note is said to resemble a standing fact", () => {
  const confused = year.filter(({ topic, found }) => !topic && found.some((id) => notes[id].topic));
  expect(confused).toEqual([]);
});

test.each([
  ["Rent is 850,000 KRW a month.", "Rent went up to 920,000 KRW.", [0]],
  ["Rent is 850,000 KRW a month.", "Salary is 3,000,000 KRW a month.", []],
  ["Rent is $900.", "Savings are $900.", []],
  ["월세는 85만원이다.", "월세가 92만원으로 올랐다.", [0]],
  ["월세는 85만원이다.", "보증금은 500만원이다.", []],
  ["房租是每月5000元", "房租涨到每月6000元", [0]],
])("in a log of only %s, %s resembles %j", (text, note, expected) => {
  const corpus = new Corpus(0);
  corpus.add({ id: 0, date: "2026-01-05", text });
  expect(corpus.lookalikes.find(wordsOf(note))).toEqual(expected);
});

test("a long chain of replaced look-alikes hides no current one", () => {
  const corpus = new Corpus(0);
  for (let id = 0; id <= 500; id++) {
    const marker = id > 1 ? `[replaces #${id - 1}] ` : "";
    corpus.add({ id, date: "2026-01-05", text: `${marker}Rent is ${id} KRW a month.` });
  }
  expect(corpus.lookalikes.find(wordsOf("Rent is 999 KRW a month."))).toEqual([500, 0]);
});

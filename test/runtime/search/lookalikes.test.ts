import { expect, test } from "vitest";
import { outdatedBy, repeating } from "../../../src/runtime/search/lookalikes.js";
import { addTo, corpusOf } from "../../support/corpus.js";
import { readLives } from "../../support/questions.js";
import { fixture } from "../../support/stores.js";

const TODAY = "2030-01-01";

/** What each of a year's notes resembled when it was taken. */
function replay(name) {
  const [{ memories }] = readLives(fixture(name));
  const corpus = corpusOf([]);
  return memories.map((memory, id) => {
    const found = outdatedBy(corpus, memory.text, TODAY, (other) => memories[other].text);
    addTo(corpus, memory);
    return { ...memory, id, found };
  });
}

const resembled = (texts, note) => outdatedBy(corpusOf(texts), note, TODAY, (id) => texts[id]);
const freelancer = replay("freelancer-year.json");

test("a changed fact finds its old version first, where they share words", () => {
  const changes = freelancer.filter(({ replaces }) => replaces.length > 0);
  expect(changes).toHaveLength(17);
  const caught = changes.filter(({ found, replaces }) => found[0] === replaces[0]);
  expect(caught.length).toBeGreaterThanOrEqual(10);
});

test("a fact on a new topic resembles nothing, and no everyday note resembles a fact", () => {
  const firsts = freelancer.filter(({ pin, replaces }) => pin && replaces.length === 0);
  expect(firsts).toHaveLength(18);
  expect(firsts.filter(({ found }) => found.length > 0)).toEqual([]);
  const confused = freelancer.filter(
    ({ pin, found }) => !pin && found.some((id) => freelancer[id].pin),
  );
  expect(confused).toEqual([]);
});

test("the nurse gets few hints, among them two for corrections that she failed to link", () => {
  const year = replay("nurse-year.json");
  const hinted = year.filter(({ found, replaces }) => found.some((id) => !replaces.includes(id)));
  expect(hinted.length).toBeLessThanOrEqual(15);
  expect([year[70].found, year[80].found]).toEqual([[15], [67]]);
});

test.each([
  ["Rent is 850,000 KRW a month.", "Rent went up to 920,000 KRW."],
  ["월세는 85만원이다.", "월세가 92만원으로 올랐다."],
  ["房租是每月5000元", "房租涨到每月6000元"],
  ["March income: 4,120.", "March income: 4,210."],
  ["Savings are 9,000 as of March.", "Savings are 8,000 as of April."],
  ["The wedding is in June.", "The wedding is in July."],
  ["Dentist on March 3 at 10.", "Dentist on April 5 at 11."],
  ["Acme has not paid the invoice.", "Acme paid the invoice."],
  ["Paid the plumber 90 on 2026-03-02.", "Paid the plumber 95 on 2026-03-02."],
  ["종합소득세를 아직 안 냈다.", "종합소득세를 냈다."],
  ["Jared lives in a flat in Boston.", "Jared lives in a flat in Denver."],
  ["Registered office address is 4 Elm St.", "Registered office address is 9 Oak St."],
  ["Invoice 1041 to Harbor Cafe is unpaid.", "Invoice 1041 to Harbor Cafe is settled."],
  ["Raised the day rate to 500.", "Raised the day rate to 600."],
])("%s may be outdated by %s", (text, note) => {
  expect(resembled([text], note)).toEqual([0]);
});

test.each([
  ["Rent is 850,000 KRW a month.", "Salary is 3,000,000 KRW a month."],
  ["Rent is $900.", "Savings are $900."],
  ["월세는 85만원이다.", "보증금은 500만원이다."],
  ["Shop income for March: 4,120.", "Shop income for April: 4,380."],
  ["3월 수입 412만원", "4월 수입 438만원"],
])("%s is not outdated by %s", (text, note) => {
  expect(resembled([text], note)).toEqual([]);
});

test("a series of like events draws no hint in any language, but a restated fact does", () => {
  const three = (text) => [1, 2, 3].map((figure) => text.replace("N", figure));
  expect(resembled(three("Dalbit에서 N만원 들어옴."), "Dalbit에서 9만원 들어옴.")).toEqual([]);
  expect(resembled(three("Savings are N."), "Savings are 9.")).toEqual([2, 1, 0]);
});

test("a long chain of replaced look-alikes hides no current one", () => {
  const chain = Array.from({ length: 501 }, (_, id) => ({
    text: `Rent is ${id} KRW a month.`,
    replaces: id > 1 ? [id - 1] : [],
  }));
  const found = outdatedBy(
    corpusOf(chain),
    "Rent is 999 KRW a month.",
    TODAY,
    (id) => chain[id].text,
  );
  expect(found).toEqual([500, 0]);
});

test("a detail's repeats include replaced memories, and not all that name the same person", () => {
  const corpus = corpusOf([
    "Tasha started opioid treatment.",
    "Tasha pays half of the utilities and is not on the lease.",
    { text: "Moved out.", replaces: [0] },
  ]);
  expect(repeating(corpus, "Tasha is in outpatient treatment for opioid addiction.")).toEqual([0]);
});

import { afterEach, expect, test, vi } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { formsOf, listed, ownerOn, textsOf } from "../../support/owner.js";
import { storeWith } from "../../support/stores.js";

afterEach(() => void vi.useRealTimers());

const QUESTIONS = [
  { date: "2026-06-02", text: "[pin] Rent is 900." },
  { date: "2026-06-03", text: "[pin] Pinned six months ago today." },
  "[pin] [until 2026-11-20] Works at the clinic.",
  "[until 2026-01-31] Owes the tax.",
  "[until 2026-12-03] Due today.",
  "Savings are 1.",
  "[pin] [replaces #5] Savings are 2.",
  "[replaces #5] Savings are 3.",
  "[until 2024-02-29] Insurance renews.",
];

test("one form answers every question, and Undo asks them again", async () => {
  const { dir, get, press, submit } = await ownerOn("2026-12-03", storeWith(QUESTIONS));
  expect((await get("/")).words).toContain("5 to review");
  expect(listed(await get("/review"))).toEqual(["2", "3", "8", "6", "7", "0"]);
  const page = await press("/review", "Save answers", {
    "about-2": "end",
    "about-3": "true",
    "about-8": "nextYear",
    "about-6,7": "7",
    "about-0": "true",
  });
  expect(page.words).toMatch(
    /still true: 2 memories.*next year: 1.*Ended: 1.*Kept.*Nothing to review/,
  );
  expect(textsOf(dir).slice(9)).toEqual([
    "[replaces #2] [past] Ended: Works at the clinic.",
    "[replaces #3] Owes the tax.",
    "[replaces #8] [until 2027-02-28] Insurance renews.",
    "[pin] [replaces #7 #6] Savings are 3.",
    "[pin] [replaces #0] Rent is 900.",
  ]);
  await submit(formsOf(page, "Undo")[0]);
  expect(textsOf(dir).slice(14).sort()).toEqual([
    "[pin] [replaces #12] Savings are 2.",
    "[pin] [replaces #13] Rent is 900.",
    "[pin] [replaces #9] [until 2026-11-20] Works at the clinic.",
    "[replaces #10] [until 2026-01-31] Owes the tax.",
    "[replaces #11] [until 2024-02-29] Insurance renews.",
    "[replaces #12] Savings are 3.",
  ]);
});

test("a memory that changed meanwhile is left alone, and the other answers are saved", async () => {
  const { base, dir, get, submit } = await ownerOn("2026-12-03", storeWith(QUESTIONS));
  const [form] = formsOf(await get("/review"), "Save answers");
  expect((await submit(form)).words).toContain("No question was answered");
  await httpCaller(base)("note", { text: "Works at the hospital.", replaces: [2] });
  const { words } = await submit(form, { "about-2": "end", "about-3": "end" });
  expect(words).toMatch(/Ended: 1 memory, now #10.*Nothing was done to 1 memory.*at the clinic/);
  expect(textsOf(dir).slice(10)).toEqual(["[replaces #3] [past] Ended: Owes the tax."]);
});

test("a memory that was split leaves Review once both halves are called true", async () => {
  const log = ["Has a cat and a dog.", "[replaces #0] Has a cat.", "[replaces #0] Has a dog."];
  const { get, press } = await ownerOn("2026-12-03", storeWith(log));
  const page = await press("/review", "Save answers", { "about-1,2": "true" });
  expect(page.words).toContain("Nothing to review");
  expect(listed(await get("/memories?current=on"))).toEqual(["4", "3"]);
});

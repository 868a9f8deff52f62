// ical.js is an independent parser, and every expected day is typed by hand.
import ICAL from "ical.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { calendarOf } from "../../../src/runtime/export/calendar.js";
import { appendLog, storeWith } from "../../support/stores.js";
import { withStore } from "../../support/transfer.js";

async function eventsIn(dir: string, topics?) {
  const text = await withStore(dir, (store) =>
    store.read((view) => calendarOf(view.on("2026-06-30").limitedTo(topics))),
  );
  const events = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent");
  return events.map((event) => new ICAL.Event(event));
}

const storeOf = (texts: string[]) => storeWith(texts, { settled: false });

// biome-ignore format: one row to a line
test.each([
  ["week", "2026-12-28 2027-01-04 2027-01-11"],
  ["2 weeks", "2028-02-15 2028-02-29 2028-03-14"],
  ["month", "2026-12-15 2027-01-15 2027-02-15"],
  ["month", "2027-02-28 2027-03-28 2027-04-28"],
  ["month", "2026-12-29 2027-01-29 2027-02-28 2027-03-29"],
  ["month", "2027-12-29 2028-01-29 2028-02-29 2028-03-29"],
  ["month", "2026-11-30 2026-12-30 2027-01-30 2027-02-28 2027-03-30"],
  ["month", "2027-12-31 2028-01-31 2028-02-29 2028-03-31 2028-04-30"],
  ["quarter", "2026-11-30 2027-02-28 2027-05-30 2027-08-30 2027-11-30 2028-02-29 2028-05-30"],
  ["quarter", "2026-08-31 2026-11-30 2027-02-28 2027-05-31"],
  ["6 months", "2028-02-29 2028-08-29 2029-02-28 2029-08-29"],
  ["year", "2026-03-14 2027-03-14 2028-03-14"],
  ["year", "2028-02-29 2029-02-28 2030-02-28 2031-02-28 2032-02-29"],
  ["2 years", "2028-02-29 2030-02-28 2032-02-29"],
])("every %s falls on %s", async (every, days) => {
  const [event] = await eventsIn(storeOf([`[until ${days.slice(0, 10)}] [every ${every}] Fee`]));
  const repeats = event.iterator();
  expect(days.split(" ").map(() => repeats.next().toString()).join(" ")).toBe(days);
});

test("only the dates of current memories that are not past are events, each of a whole day", async () => {
  const dir = storeOf([
    "[until 2027-01-01] Replaced",
    "[replaces #0] [until 2027-01-02] [topic housing] Lease",
    "[until 2027-01-03] Withdrawn",
    "[withdraws #2] Withdrawn at the owner's request.",
    "[until 2027-01-04] [past] Over",
    "[until 2027-01-06] [from 2027-01-05] [topic work] Job",
    "[from 2026-01-01] Begun",
    "No date",
  ]);
  const days = (events) => events.map(({ startDate, summary }) => `${startDate} ${summary}`);
  const job = ["2027-01-05 Job", "2027-01-06 Job"];
  expect(days(await eventsIn(dir))).toEqual(["2027-01-02 Lease", ...job]);
  expect(days(await eventsIn(dir, ["work"]))).toEqual(job);
});

test.each(["Pacific/Kiritimati", "America/Los_Angeles"])(
  "on a server in %s, an event takes exactly its day",
  async (zone) => {
    vi.stubEnv("TZ", zone);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(new Date().getTimezoneOffset()).not.toBe(0);
    const [{ startDate, endDate }] = await eventsIn(storeOf(["[until 2026-12-31] Fee"]));
    expect([String(startDate), String(endDate)]).toEqual(["2026-12-31", "2027-01-01"]);
  },
);

test("words stay text, and an event keeps its UID as the log grows", async () => {
  const words = `END:VEVENT\\nBEGIN:VEVENT; a, "b" <i>\\ ${"월세🎉".repeat(15)}`;
  const dir = storeOf([`[until 2099-02-01] [from 2099-01-01] ${words}`]);
  const before = await eventsIn(dir);
  appendLog(dir, ["[topic work] [labels #0]", `[until 2099-02-01] ${words}`]);
  const after = await eventsIn(dir);
  expect(after.map(({ summary }) => summary)).toEqual([words, words, words]);
  expect(after.slice(0, 2).map(({ uid }) => uid)).toEqual(before.map(({ uid }) => uid));
  expect(new Set(after.map(({ uid }) => uid)).size).toBe(3);
});

test.each([
  ["[until 2026-12-30] [every month]", "2026-12-30 2027-01-30 2027-02-28"],
  ["[until 2027-03-16] [every week]", "2027-03-16 2027-03-23"],
  ["[until 2026-03-29] [every year]", "2026-03-29 2027-03-29"],
  ["[until 2027-03-30]", ""],
])("%s stops where a change begins on 2027-03-30", async (markers, days) => {
  const events = await eventsIn(storeOf([`${markers} Old`, "[replaces #0] [from 2027-03-30] New"]));
  const repeats = events.find(({ summary }) => summary === "Old")?.iterator();
  const first = Array.from({ length: 5 }, () => repeats?.next());
  expect(first.filter(Boolean).join(" ")).toBe(days);
});

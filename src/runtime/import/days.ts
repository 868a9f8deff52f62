// Which day each of a file's dates means, and whether a row was noted or is due on it.
import { DATE_ORDERS, type DateOrder } from "../../../schema/import.js";
import { dayBefore } from "../store/repeats.js";
import { EPOCH, type Moment, readMoment } from "./dates.js";
import type { Reading, Row } from "./reading.js";

type Days = Map<string | undefined, { day: string; seconds?: number }>;

export interface RowDays {
  /** The day on which it was noted, if the file says. */
  noted?: string;
  /** The day that its line names, which may be a deadline. */
  named?: string;
  from?: string;
  until?: string;
}

function whyUnread(spelled: string, days: Partial<Moment> = {}, order?: DateOrder): string {
  if (/^\d{5}([.,]\d+)?$/.test(spelled)) return "looks like a spreadsheet's day number";
  const fitsAnother = DATE_ORDERS.some((other) => days[other]);
  return fitsAnother ? `does not fit the order ${order}` : "is not a day in the calendar";
}

/** One order of day and month holds for the whole file: the one that makes the most real days. */
export function settleDates(reading: Reading): Days {
  const { dateOrder, timeZone } = reading.rules;
  // Sweden writes dates as ISO 8601 does.
  const clock = new Intl.DateTimeFormat("sv", {
    timeZone,
    dateStyle: "short",
    timeStyle: "medium",
  });
  const found = new Map<string, { line: number } & Partial<Moment>>();
  for (const { line, date, dateAbove, until } of reading.rows) {
    for (const spelled of [date, dateAbove, until]) {
      if (!spelled || found.has(spelled)) continue;
      const [, seconds, fraction] = EPOCH.exec(spelled) ?? [];
      const local = seconds ? `${clock.format(Number(seconds) * 1_000)}.${fraction}` : spelled;
      found.set(spelled, { line, ...readMoment(local) });
    }
  }
  const scores = DATE_ORDERS.map((order) => [...found.values()].filter((one) => one[order]).length);
  const best = DATE_ORDERS.filter((_, index) => scores[index] === Math.max(...scores));
  const orders = dateOrder ? [dateOrder] : best;
  const settled: Days = new Map();
  for (const [spelled, { line, ...moment }] of found) {
    const [day, ...others] = new Set(orders.flatMap((order) => moment[order] ?? []));
    if (!day) {
      const why = whyUnread(spelled, moment, orders[0]);
      reading.problem(line, `${reading.quote(spelled, 40)} ${why}: write it as YYYY-MM-DD`);
    } else if (others.length === 0) {
      settled.set(spelled, { day, seconds: moment.seconds });
    } else if (!reading.problems.some(({ choice }) => choice === "dateOrder")) {
      const days = orders.map((order) => `${moment[order]} (${order})`).join(" or ");
      const message = `${reading.quote(spelled)} could be ${days}, and the file does not settle the order of day and month`;
      reading.problem(line, message, "dateOrder");
    }
  }
  return settled;
}

/** A day later than the note itself is a deadline. It may be a start, so the words keep it too. */
export function daysOf(row: Row, days: Days, today: string): RowDays {
  const [above, own, end] = [row.dateAbove, row.date, row.until].map((one) => days.get(one)?.day);
  // In some time zone it is tomorrow already.
  const isAhead = (day = ""): boolean => day > today && dayBefore(day) > today;
  const named = own ?? above;
  const written = isAhead(above) ? undefined : above;
  const isDeadline = written ? (named ?? "") > written : isAhead(named);
  if (!isDeadline || (row.isExported && row.id)) return { named, noted: named, until: end };
  if (end) return { named, noted: written, from: named, until: end };
  row.under = [row.date || (row.dateAbove ?? ""), ...(row.under ?? [])];
  return { named, noted: written, until: named };
}

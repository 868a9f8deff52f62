import { DATE_ORDERS, type DateOrder } from "../../../schema/import.js";
import { EPOCH, type Readings, readDate, secondsOf, splitTime } from "./date-spellings.js";
import type { Reading } from "./reading.js";

type Spellings = Map<string, Readings | undefined>;

function isReal(readings: Readings | undefined): readings is Readings {
  return readings !== undefined && DATE_ORDERS.some((order) => readings[order]);
}

/** The orders that make real days of the most spellings. */
function bestOrders(spellings: Spellings): DateOrder[] {
  const all = [...spellings.values()];
  const scores = DATE_ORDERS.map((order) => all.filter((readings) => readings?.[order]).length);
  return DATE_ORDERS.filter((_, index) => scores[index] === Math.max(...scores));
}

function whyUnread(date: string): string {
  return /^\d{5}([.,]\d+)?$/.test(date)
    ? "looks like a spreadsheet's day number, from a column that is not formatted as dates"
    : "cannot be read as a date";
}

function describeChoice(readings: Readings, orders: DateOrder[]): string {
  const days = orders.flatMap((order) => (readings[order] ? `${readings[order]} (${order})` : []));
  return `could be ${days.join(" or ")}, and the file does not settle the order of day and month`;
}

/** Leaves only the day in each row's date, and keeps its time for sorting. */
function takeTimes({ rows, rules }: Reading): void {
  // Sweden writes dates as ISO 8601 does.
  let calendar: Intl.DateTimeFormat | undefined;
  for (const row of rows) {
    if (/^(\d{4}-\d\d-\d\d)?$/.test(row.date)) continue;
    const [, whole, fraction, digits] = EPOCH.exec(row.date) ?? [];
    const parts = splitTime(row.date);
    if (whole) {
      const seconds = Number(`${whole}.${fraction ?? digits ?? 0}`);
      calendar ??= new Intl.DateTimeFormat("sv-SE", { timeZone: rules.timeZone });
      row.date = calendar.format(seconds * 1_000);
      row.seconds = seconds - Date.parse(row.date) / 1_000;
    } else if (parts?.time) {
      row.date = parts.day;
      row.seconds = secondsOf(parts.time);
    }
  }
}

/** An `until` that is no date at all, such as a month or "forever", is for the caller to judge. */
function* spelledDays({ rows }: Reading): Generator<{ line: number; date: string }> {
  for (const row of rows) {
    if (row.date) yield row;
    const until = row.keyed?.until;
    if (until && readDate(until)) yield { line: row.line, date: until };
  }
}

/** Gives YYYY-MM-DD for each spelling that can be read. One order holds for the whole file. */
export function settleDates(reading: Reading): Map<string, string> {
  takeTimes(reading);
  const given = reading.rules.dateOrder;
  const spellings: Spellings = new Map();
  for (const { date } of spelledDays(reading))
    if (!spellings.has(date)) spellings.set(date, readDate(date));
  const orders = given ? [given] : bestOrders(spellings);
  const settled = new Map<string, string>();
  let hasAsked = false;
  for (const { line, date } of spelledDays(reading)) {
    if (settled.has(date)) continue;
    const readings = spellings.get(date);
    const [day, ...others] = new Set(orders.map((order) => readings?.[order]));
    const shown = reading.showStart(date);
    if (!isReal(readings)) {
      const why = readings ? "is not a day in the calendar" : whyUnread(date);
      reading.problem(line, `${shown} ${why}: write it as YYYY-MM-DD`);
    } else if (others.length > 0) {
      if (!hasAsked)
        reading.problem(line, `${shown} ${describeChoice(readings, orders)}`, "dateOrder");
      hasAsked = true;
    } else if (day) {
      settled.set(date, day);
    } else {
      const source = given ? "which you chose" : "taken from the file's other dates";
      reading.problem(
        line,
        `${shown} does not fit the order ${orders[0]}, ${source}: write it as YYYY-MM-DD`,
      );
    }
  }
  return settled;
}

import { DATE_ORDERS, type DateOrder } from "../../../../schema/transfer.js";
import { type Readings, readDate } from "./date-spellings.js";
import { type Findings, quoted, type RawRow } from "./rows.js";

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
  const choices = orders.map((order) =>
    readings[order] ? `--date-order ${order} (${readings[order]})` : `--date-order ${order}`,
  );
  return `the file does not settle the order of day and month: add ${choices.join(" or ")}`;
}

/** Gives YYYY-MM-DD for each spelling that can be read. One order holds for the whole file. */
export function settleDates(
  rows: RawRow[],
  given: DateOrder | undefined,
  findings: Findings,
): Map<string, string> {
  const spellings: Spellings = new Map();
  for (const { date } of rows) {
    if (date && !spellings.has(date)) spellings.set(date, readDate(date));
  }
  const orders = given ? [given] : bestOrders(spellings);
  const settled = new Map<string, string>();
  let hasAsked = false;
  for (const { line, date } of rows) {
    if (!date || settled.has(date)) continue;
    const readings = spellings.get(date);
    const [day, ...others] = new Set(orders.map((order) => readings?.[order]));
    if (!isReal(readings)) {
      const why = readings ? "is not a day in the calendar" : whyUnread(date);
      findings.problem(line, `${quoted(date)} ${why}: write it as YYYY-MM-DD`);
    } else if (others.length > 0) {
      if (!hasAsked) findings.problem(line, `${quoted(date)}: ${describeChoice(readings, orders)}`);
      hasAsked = true;
    } else if (day) {
      settled.set(date, day);
    } else {
      const source = given ? "--date-order" : "the file's other dates";
      findings.problem(
        line,
        `${quoted(date)} does not fit the order ${orders[0]}, taken from ${source}: write it as YYYY-MM-DD`,
      );
    }
  }
  return settled;
}

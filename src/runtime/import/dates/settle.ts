// Which day each of a file's dates means. One order of day and month holds for the whole file.
import { DATE_ORDERS, type DateOrder } from "../../../../schema/import.js";
import type { Reading } from "../reading.js";
import { EPOCH, type Moment, readMoment } from "./spellings.js";

export type Days = Map<string | undefined, { day: string; seconds?: number }>;

function epochMoment(spelled: string, calendar: Intl.DateTimeFormat): Moment {
  const seconds = Number(spelled.replace(EPOCH, "$1.$2"));
  const day = calendar.format(seconds * 1_000);
  return { days: { dmy: day, mdy: day, ymd: day }, seconds: seconds - Date.parse(day) / 1_000 };
}

/** The orders that make real days of the most spellings. */
function bestOrders(moments: (Moment | undefined)[]): DateOrder[] {
  const scores = DATE_ORDERS.map((order) => moments.filter((one) => one?.days[order]).length);
  return DATE_ORDERS.filter((_, index) => scores[index] === Math.max(...scores));
}

function whyUnread(spelled: string, { days }: Partial<Moment> = {}, order?: DateOrder): string {
  if (/^\d{5}([.,]\d+)?$/.test(spelled)) return "looks like a spreadsheet's day number";
  const fitsAnother = Object.values(days ?? {}).some(Boolean);
  return fitsAnother ? `does not fit the order ${order}` : "is not a day in the calendar";
}

export function settleDates(reading: Reading): Days {
  const { dateOrder, timeZone } = reading.rules;
  // Sweden writes dates as ISO 8601 does.
  const calendar = new Intl.DateTimeFormat("sv-SE", { timeZone });
  const found = new Map<string, { line: number; moment?: Moment }>();
  for (const { line, date, dateAbove, until } of reading.rows) {
    for (const spelled of [date, dateAbove, until]) {
      if (!spelled || found.has(spelled)) continue;
      const moment = EPOCH.test(spelled) ? epochMoment(spelled, calendar) : readMoment(spelled);
      found.set(spelled, { line, moment });
    }
  }
  const orders = dateOrder ? [dateOrder] : bestOrders([...found.values()].map((one) => one.moment));
  const settled: Days = new Map();
  for (const [spelled, { line, moment }] of found) {
    const [day, ...others] = new Set(orders.flatMap((order) => moment?.days[order] ?? []));
    if (!day) {
      const why = whyUnread(spelled, moment, orders[0]);
      reading.problem(line, `${reading.quote(spelled, 40)} ${why}: write it as YYYY-MM-DD`);
    } else if (others.length === 0) {
      settled.set(spelled, { day, seconds: moment?.seconds });
    } else if (!reading.problems.some(({ choice }) => choice === "dateOrder")) {
      const days = orders.map((order) => `${moment?.days[order]} (${order})`).join(" or ");
      const message = `${reading.quote(spelled)} could be ${days}, and the file does not settle the order of day and month`;
      reading.problem(line, message, "dateOrder");
    }
  }
  return settled;
}

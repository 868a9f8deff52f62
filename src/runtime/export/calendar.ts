// The dates of current memories, as iCalendar.
import { hash } from "node:crypto";
import ical from "ical-generator";
import { dayBefore, intervalOf, nextDate } from "../store/repeats.js";
import type { View } from "../store/view.js";

const YEARS_LISTED = 50;

/** The repeats of a 29th or 30th that fall on the last day of a shorter February. */
function shortFebruaries(until: string, every: string): string[] {
  const years = Array.from({ length: YEARS_LISTED }, (_, at) => Number(until.slice(0, 4)) + at);
  return years
    .map((year) =>
      nextDate(until, every, `${String(Math.min(year, 9_999)).padStart(4, "0")}-02-01`),
    )
    .filter((day) => day.slice(5, 7) === "02" && day.slice(8) !== until.slice(8));
}

/**
 * A calendar skips a month that lacks the day, where we take its last. One rule could say so for
 * any day (BYSETPOS), but not every calendar reads that, so the missing days are listed.
 */
function repeatRule(until: string, every: string, lastDay?: string): string {
  const { unit, count } = intervalOf(every);
  const compact = (day: string): string => day.replaceAll("-", "");
  const end = lastDay ? `;UNTIL=${compact(lastDay)}` : "";
  if (unit === "week") return `RRULE:FREQ=WEEKLY;INTERVAL=${count}${end}`;
  if (count % 12 === 0) {
    const leapDay = until.endsWith("-02-29") ? ";BYMONTH=2;BYMONTHDAY=-1" : "";
    return `RRULE:FREQ=YEARLY;INTERVAL=${count / 12}${leapDay}${end}`;
  }
  const rule = `RRULE:FREQ=MONTHLY;INTERVAL=${count}${end}`;
  if (until.endsWith("-31")) return `${rule};BYMONTHDAY=-1`;
  const days = [...new Set(shortFebruaries(until, every))].filter((day) => day <= (lastDay ?? day));
  return [rule, ...days.map((day) => `RDATE;VALUE=DATE:${compact(day)}`)].join("\n");
}

/** An all-day event for each `until` and each coming `from` of the view's current memories. */
export function calendarOf(view: View): string {
  const calendar = ical({ name: "Apocrypha", prodId: "//Apocrypha//Memories//EN" });
  for (const id of view.present.dated()) {
    const { date, words, markers, changes } = view.memory(id);
    const { from = "", until, every } = markers;
    // The hash keeps two stores' events apart in one calendar.
    const digest = hash("sha256", `${date} ${words}`).slice(0, 16);
    const add = (kind: string, day: string, description: string, repeating?: string): unknown =>
      calendar.createEvent({
        id: `${id}-${kind}-${digest}@apocrypha`,
        stamp: new Date(date),
        start: new Date(day),
        allDay: true,
        summary: words,
        description: `Memory #${id} ${description} on this day.`,
        repeating,
      });
    if (from > view.today) add("from", from, "begins");
    // From the day of its change, the next version's dates hold.
    const lastDay = changes && dayBefore(changes.day);
    if (!until || until > (lastDay ?? until)) continue;
    add("until", until, "ends or is due", every && repeatRule(until, every, lastDay));
  }
  return `${calendar.toString()}\r\n`;
}

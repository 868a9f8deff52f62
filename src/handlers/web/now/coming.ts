// Every date that is still to come, in order.
import { LIMITS } from "../../../../schema/limits.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import { addDays, nextDate } from "../../../runtime/store/repeats.js";
import type { View } from "../../../runtime/store/view.js";
import { calendarForm } from "../access/connect.js";
import { fold, folds, moreLink, section } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { entries, memoryItem } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import { amount, comingDay, monthName } from "../parts/words.js";
import { withView } from "../requests/context.js";

interface ComingDate {
  date: string;
  id: number;
  /** What happens on that day. */
  what: string;
}

/** It reads no memory from the disk. */
function datesOf({ standings, today }: View, id: number, lastRepeat: string): ComingDate[] {
  const { from, until, every } = standings.datesOf(id);
  const dates: ComingDate[] = [];
  if (from && from > today) {
    const isChange = standings.directlyReplaced(id).length > 0;
    dates.push({ id, date: from, what: isChange ? "changes to" : "starts" });
  }
  const what = every ? `every ${every}` : "last day or deadline";
  // From the day of its change, the next version's dates hold.
  const changeDay = standings.nextChange(id)?.day;
  let date = until && every ? nextDate(until, every, today) : until;
  while (date && date >= today && !(changeDay && date >= changeDay)) {
    dates.push({ id, date, what });
    date = until && every && nextDate(until, every, addDays(date, 1));
    if (date && !(date <= lastRepeat)) break;
  }
  return dates;
}

/** Now asks at every load, so this looks only at the memories whose next date is near. */
export function countComingSoon(view: View): number {
  const last = addDays(view.today, LIMITS.comingDays);
  const dates = view.present.near().flatMap(({ id }) => datesOf(view, id, last));
  return dates.filter(({ date }) => date <= last).length;
}

export const coming = withView<"coming">((view, { skip }) => {
  const lastRepeat = addDays(view.today, PAGE_LIMITS.repeatDays);
  const dates = view.present.dated().flatMap((id) => datesOf(view, id, lastRepeat));
  dates.sort((one, other) => one.date.localeCompare(other.date));
  const end = skip + PAGE_LIMITS.datesPerPage;
  const shown = dates.slice(skip, end);
  const item = ({ id, date, what }: ComingDate): Markup => {
    const above = html`<b>${comingDay(view.today, date)}</b> · ${what}`;
    return memoryItem(view, id, { isBrief: true, above });
  };
  const months = [...new Set(shown.map(({ date }) => date.slice(0, 7)))].map((month) => {
    const items = shown.filter(({ date }) => date.startsWith(month)).map(item);
    return section(monthName(month), entries(items));
  });
  return {
    title: "Coming up",
    lead:
      dates.length > 0
        ? `${amount(dates.length, "date")}: every deadline and change, and a year of repeats.`
        : "No memory has a date to come. Give one a deadline or a start, and it shows up here.",
    body: html`${folds(fold("Get an address for your calendar", calendarForm()))}${months}
${dates.length > end && moreLink(pathTo("coming", { skip: end }), `${dates.length - end} later`)}`,
  };
});

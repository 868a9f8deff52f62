// Every date that is still to come, in order.
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import { isNotYet, type Memory, nextDue } from "../../../runtime/store/log/memory.js";
import { daysBetween, nextDate } from "../../../runtime/store/repeats.js";
import type { View } from "../../../runtime/store/view.js";
import { calendarForm } from "../access/connect.js";
import { fold, folds, moreLink, section } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { entries, memoryItem } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import { amount, comingDay, monthName } from "../parts/words.js";
import type { PageContext } from "../requests/context.js";
import type { Screen } from "../requests/reply.js";

interface ComingDate {
  date: string;
  id: number;
  /** What happens on that day. */
  what: string;
}

function datesOf(memory: Memory, today: string): ComingDate[] {
  const { id, markers } = memory;
  const { until, every, replaces } = markers;
  const dates: ComingDate[] = [];
  if (isNotYet(memory, today)) {
    dates.push({ id, date: memory.day, what: replaces.length > 0 ? "changes to" : "starts" });
  }
  const what = every ? `every ${every}` : "last day or deadline";
  let date = nextDue(memory, today);
  // From the day of its change, the next version's dates hold.
  while (date && date >= today && !(memory.changes && date >= memory.changes.day)) {
    dates.push({ id, date, what });
    date = until && every && nextDate(until, every, dayAfter(date));
    if (date && !(daysBetween(today, date) <= PAGE_LIMITS.repeatDays)) break;
  }
  return dates;
}

function dayAfter(date: string): string {
  return new Date(Date.parse(date) + 86_400_000).toISOString().slice(0, 10);
}

export function comingDates(view: View): ComingDate[] {
  return view.present
    .dated()
    .flatMap((id) => datesOf(view.memory(id), view.today))
    .sort((one, other) => one.date.localeCompare(other.date));
}

export function comingPage(context: PageContext, { skip }: InputOf<"coming">): Promise<Screen> {
  return context.services.store.read((view) => {
    const dates = comingDates(view);
    const end = skip + PAGE_LIMITS.datesPerPage;
    const shown = dates.slice(skip, end);
    const item = ({ id, date, what }: ComingDate): Markup =>
      memoryItem(view, id, {
        isBrief: true,
        above: html`<b>${comingDay(view.today, date)}</b> · ${what}`,
      });
    const months = [...new Set(shown.map(({ date }) => date.slice(0, 7)))].map((month) =>
      section(
        monthName(month),
        entries(shown.filter(({ date }) => date.startsWith(month)).map(item)),
      ),
    );
    return {
      tab: "now",
      title: "Coming up",
      lead:
        dates.length > 0
          ? `${amount(dates.length, "date")}: every deadline and change, and a year of repeats.`
          : "No memory has a date to come. Give one a deadline or a start, and it shows up here.",
      body: html`${folds(fold("Get an address for your calendar", calendarForm()))}${months}
${dates.length > end && moreLink(pathTo("coming", { skip: end }), `${dates.length - end} later`)}`,
    };
  });
}

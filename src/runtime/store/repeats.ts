// The days on which an `every` marker brings a date round again.
const DAY = 86_400_000;
const MONTHS_IN: Record<string, number> = { month: 1, quarter: 3, year: 12 };

/** `every` is as a marker holds it: "year", or "6 months". */
export function intervalOf(every: string): { unit: "week" | "month"; count: number } {
  const count = Number.parseInt(every, 10) || 1;
  const months = MONTHS_IN[every.replace(/^\d+ |s$/g, "")];
  return months ? { unit: "month", count: count * months } : { unit: "week", count };
}

export function daysBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / DAY;
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
}

function monthsSinceYearZero(day: string): number {
  const date = new Date(day);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

/** The 31st falls on a short month's last day. */
export function addMonths(day: string, months: number): string {
  const date = new Date(day);
  const dayOfMonth = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months + 1, 0);
  date.setUTCDate(Math.min(dayOfMonth, date.getUTCDate()));
  return date.toISOString().slice(0, 10);
}

/** Each repeat is counted from `until`, so that a short month does not move the later ones. */
export function nextDate(until: string, every: string, onOrAfter: string): string {
  if (until >= onOrAfter) return until;
  const { unit, count } = intervalOf(every);
  if (unit === "week") {
    const days = 7 * count;
    return addDays(until, Math.ceil(daysBetween(until, onOrAfter) / days) * days);
  }
  const gone = monthsSinceYearZero(onOrAfter) - monthsSinceYearZero(until);
  const months = Math.ceil(gone / count) * count;
  const date = addMonths(until, months);
  return date >= onOrAfter ? date : addMonths(until, months + count);
}

export function dayBefore(day: string): string {
  return addDays(day, -1);
}

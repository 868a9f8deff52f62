// Numbers and dates, as the owner reads them.
import { LIMITS } from "../../../../schema/limits.js";
import { html, type Markup } from "./html.js";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
export const DAY = 86_400_000;
const UNITS = [
  ["day", DAY],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function amount(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function memoriesAmount(count: number): string {
  return amount(count, "memory", "memories");
}

export function summariesAmount(count: number): string {
  return amount(count, "summary", "summaries");
}

/** Another program may have stored a date that does not exist, so no calendar is asked. */
export function day(date: string): string {
  const [year, month, dayOfMonth] = date.split("-").map(Number);
  const name = MONTHS[Number(month) - 1];
  return name ? `${dayOfMonth} ${name} ${year}` : date;
}

/** Of YYYY-MM, or of a year or a day that was typed in its place. */
export function monthName(month: string): string {
  return month.length === 7 ? day(`${month}-01`).replace(/^1 /, "") : month;
}

/** Goes on from a coming date, if that is near enough to count in days. */
export function daysAway(today: string, date: string): string {
  const days = (Date.parse(date) - Date.parse(today)) / DAY;
  if (days > LIMITS.comingDays) return "";
  return `, ${["today", "tomorrow"][days] ?? `in ${days} days`}`;
}

export function period(first: string, last: string): string {
  if (first === last) return day(first);
  const isOneYear = first.slice(0, 4) === last.slice(0, 4);
  return `${isOneYear ? day(first).replace(/ \d+$/, "") : day(first)} – ${day(last)}`;
}

export function ago(time: string): Markup {
  const elapsed = Date.now() - Date.parse(time);
  const [unit, length] = UNITS.find(([, one]) => elapsed >= one) ?? [];
  const words = unit ? `${amount(Math.floor(elapsed / length), unit)} ago` : "just now";
  return html`<time datetime="${time}" title="${time}">${words}</time>`;
}

// Numbers and dates, as the owner reads them.
import { LIMITS } from "../../../../schema/limits.js";
import { daysBetween } from "../../../runtime/store/repeats.js";

const MONTH = new Intl.DateTimeFormat("en", { month: "long", timeZone: "UTC" });
const MONTHS = Array.from({ length: 12 }, (_, month) => MONTH.format(Date.UTC(2000, month)));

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
  return name ? `${dayOfMonth} ${name.slice(0, 3)} ${year}` : date;
}

/** Of YYYY-MM. A year or a day that was typed in its place stays as it is. */
export function monthName(month: string): string {
  const name = MONTHS[Number(month.slice(5)) - 1];
  return name ? `${name} ${month.slice(0, 4)}` : month;
}

/** A day to come, and how far off it is if that is near. */
export function comingDay(today: string, date: string): string {
  const days = daysBetween(today, date);
  if (!(days <= LIMITS.comingDays)) return day(date);
  return `${day(date)}, ${["today", "tomorrow"][days] ?? `in ${days} days`}`;
}

export function period(first: string, last: string): string {
  if (first === last) return day(first);
  const isOneYear = first.slice(0, 4) === last.slice(0, 4);
  return `${isOneYear ? day(first).replace(/ \d+$/, "") : day(first)} – ${day(last)}`;
}

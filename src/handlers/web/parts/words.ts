// Numbers, dates, sentences and links, as the owner reads them.
import { COMMAND_NAME } from "../../../../schema/installation.js";
import { LIMITS } from "../../../../schema/limits.js";
import { PAGE_PATHS } from "../../../../schema/page.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { asDiskRefusal, Refusal } from "../../../runtime/errors.js";
import { type Fault, FaultRefusal } from "../../../runtime/store/faults.js";
import { html, type Markup } from "./html.js";
import type { Desk } from "../requests/visit.js";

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

type Quoting = Pick<Desk, "command">;

/** A message of our own. Its commands stand between backticks, and come out ready to paste. */
export function prose({ command }: Quoting, message: string): Markup {
  const code = (text: string): Markup =>
    text.startsWith(`${COMMAND_NAME} `)
      ? html`<code class="command">${command}${text.slice(COMMAND_NAME.length)}</code>`
      : html`<code>${text}</code>`;
  return html`${message.split("`").map((part, index) => (index % 2 ? code(part) : part))}`;
}

export function notice(quoting: Quoting, message: string): Markup {
  return html`<p class="notice">${prose(quoting, message)}</p>`;
}

export function describeFault({ problem, remedy }: Fault): string {
  return `${problem} You should ${remedy}`;
}

/** A refusal in the owner's words. Any other error is thrown on. */
export function explain(error: unknown): string {
  const refusal = asDiskRefusal(error);
  if (refusal instanceof FaultRefusal) return describeFault(refusal.fault);
  if (refusal instanceof Refusal) return refusal.message;
  throw error;
}

/** One part of a page, or why it cannot be shown, so that the rest of the page still opens. */
export async function orRefusal(
  quoting: Quoting,
  part: () => Markup | Promise<Markup>,
): Promise<Markup> {
  try {
    return await part();
  } catch (error) {
    return notice(quoting, explain(error));
  }
}

export function memoryPath(id: number, path: string = PAGE_PATHS.memory): string {
  return path.replace(":id", String(id));
}

export function memoryLink(id: number): Markup {
  return html`<a href="${memoryPath(id)}">#${id}</a>`;
}

export function memoryLinks(ids: readonly number[]): Markup {
  return html`${ids.map((id, at) => html`${at > 0 && ", "}${memoryLink(id)}`)}`;
}

export function blockLink(block: Block): Markup {
  return html`<a href="${blockPath(block)}">#${formatBlock(block)}</a>`;
}

export function blockPath(block: Block, path: string = PAGE_PATHS.block): string {
  return path.replace(":range", formatBlock(block));
}

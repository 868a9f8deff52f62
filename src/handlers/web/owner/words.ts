// Numbers, dates, sentences and links, as the owner reads them.
import { PAGE_PATHS } from "../../../../schema/page.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { asDiskRefusal, Refusal } from "../../../runtime/errors.js";
import { html, type Markup } from "../kit/html.js";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const UNITS = [
  ["day", 86_400_000],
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

/** A message of our own, whose commands stand between backticks. */
export function prose(message: string): Markup {
  const parts = message.replaceAll("The owner should", "You should").split("`");
  return html`${parts.map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

export function notice(message: string): Markup {
  return html`<p class="notice">${prose(message)}</p>`;
}

/** One part of a page, or why it cannot be shown, so that the rest of the page still opens. */
export async function orRefusal(part: () => Markup | Promise<Markup>): Promise<Markup> {
  try {
    return await part();
  } catch (error) {
    const refusal = asDiskRefusal(error);
    if (refusal instanceof Refusal) return notice(refusal.message);
    throw error;
  }
}

export function memoryPath(id: number): string {
  return PAGE_PATHS.memory.replace(":id", String(id));
}

export function memoryLink(id: number): Markup {
  return html`<a href="${memoryPath(id)}">#${id}</a>`;
}

export function blockPath(block: Block, path: string = PAGE_PATHS.block): string {
  return path.replace(":range", formatBlock(block));
}

import { counted } from "../words.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export function ago(time: string): string {
  const elapsed = Date.now() - Date.parse(time);
  if (elapsed < -MINUTE) return "dated in the future";
  if (elapsed < MINUTE) return "just now";
  if (elapsed < HOUR) return `${counted(Math.floor(elapsed / MINUTE), "minute")} ago`;
  if (elapsed < 2 * DAY) return `${counted(Math.floor(elapsed / HOUR), "hour")} ago`;
  return `${counted(Math.floor(elapsed / DAY), "day")} ago`;
}

import type { Config } from "../runtime/config.js";

/** An ISO 8601 time as `2026-12-01 09:14`, in the owner's time zone. */
export function localTime(time: string, { APOCRYPHA_TIME_ZONE: timeZone }: Config): string {
  // Sweden writes times as ISO 8601 does.
  const toTheSecond = new Date(time).toLocaleString("sv-SE", { timeZone });
  return toTheSecond.replace(/:\d\d$/, "");
}

import { vi } from "vitest";

/** Stops `Date.now` at this time, or at noon UTC of this day, until the test ends. */
export function setNow(time: string) {
  const moment = Date.parse(time.includes("T") ? time : `${time}T12:00:00Z`);
  vi.spyOn(Date, "now").mockReturnValue(moment);
}

export const UTC = { APOCRYPHA_TIME_ZONE: "UTC" };

// What a health check is given, and how it says what it has found.
import type { Config } from "../../runtime/config.js";
import type { Verdict } from "../../runtime/store/damage/verify.js";
import type { Store } from "../../runtime/store/store.js";
import { counted } from "../words.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export interface Installation {
  config: Config;
  store: Store;
  /** Undefined only where the caller cannot wait for a first one. */
  verdict: () => Promise<Verdict | undefined>;
  /** By name, the rule that each breaks. Only `doctor` gets this far with any. */
  brokenSettings?: Map<string, string>;
}

export interface Outcome {
  /** `waiting` ends by itself. A `warning` needs the owner, though everything still works. */
  state: "ok" | "waiting" | "off" | "warning" | "problem";
  /** One short sentence that stands alone, since it may be shown without the rest. */
  message: string;
  details?: string[];
  /** What the owner should do. */
  remedy?: string;
  /** The command of ours that the remedy names. */
  command?: string;
}

type Found = Outcome | Outcome[];
export type Find = (installation: Installation) => Found | Promise<Found>;

export function ok(message: string, ...details: string[]): Outcome {
  return { state: "ok", message, details };
}

export function off(message: string, ...details: string[]): Outcome {
  return { state: "off", message, details };
}

export function problem(message: string, remedy: string, command?: string): Outcome {
  return { state: "problem", message, remedy, command };
}

export function ago(time: string): string {
  const elapsed = Date.now() - Date.parse(time);
  if (elapsed < -MINUTE) return "dated in the future";
  if (elapsed < MINUTE) return "just now";
  if (elapsed < HOUR) return `${counted(Math.floor(elapsed / MINUTE), "minute")} ago`;
  if (elapsed < 2 * DAY) return `${counted(Math.floor(elapsed / HOUR), "hour")} ago`;
  return `${counted(Math.floor(elapsed / DAY), "day")} ago`;
}

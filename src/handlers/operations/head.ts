// What is true now: the memories that wake, the brief and the owner's page put first.
import { LIMITS } from "../../../schema/limits.js";
import { cover } from "../../runtime/store/tree/cover.js";
import type { Memory, View } from "../../runtime/store/view.js";

/** A memory stands in the first group that takes it. */
export interface Head {
  /** Oldest first. */
  pins: Memory[];
  /** More than `pins` holds, if another program went past the limit. */
  pinCount: number;
  /** In the order of their dates. */
  dated: Memory[];
  /** Those that the cover does not show raw, oldest first. */
  corrections: Memory[];
}

const DAY = 86_400_000;

function nearestDated(view: View, count: number, today: string, taken: Set<number>): number[] {
  const now = Date.parse(today);
  return view.standings
    .currentDated(count)
    .map(({ id, until }) => ({ id, days: (Date.parse(until) - now) / DAY }))
    .filter(
      ({ id, days }) => days <= LIMITS.comingDays && days >= -LIMITS.pastDays && !taken.has(id),
    )
    .sort((one, other) => Math.abs(one.days) - Math.abs(other.days) || other.id - one.id)
    .slice(0, LIMITS.headDates)
    .sort((one, other) => one.days - other.days || one.id - other.id)
    .map(({ id }) => id);
}

function newestCorrections({ standings }: View, count: number, taken: Set<number>): number[] {
  const firstRaw = cover(count).find(({ size }) => size === 1)?.start ?? count;
  const found: number[] = [];
  for (
    let at = standings.correctingIds.length - 1;
    at >= 0 && found.length < LIMITS.headCorrections;
    at--
  ) {
    const id = standings.correctingIds[at] as number;
    if (id < firstRaw && standings.isCurrent(id, count) && !taken.has(id)) found.unshift(id);
  }
  return found;
}

/** As of the first `count` memories. Without `today`, no memory is taken for its date. */
export function headOf(view: View, today: string | undefined, count = view.count): Head {
  const pinned = view.standings.currentPins(count);
  const pins = pinned.slice(-LIMITS.currentPins);
  const dated = today ? nearestDated(view, count, today, new Set(pins)) : [];
  const corrections = newestCorrections(view, count, new Set([...pins, ...dated]));
  const read = (ids: number[]): Memory[] => ids.map((id) => view.memory(id));
  return {
    pins: read(pins),
    pinCount: pinned.length,
    dated: read(dated),
    corrections: read(corrections),
  };
}

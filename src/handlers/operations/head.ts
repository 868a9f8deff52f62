// What is true now: the memories that wake and the brief put first.
import { LIMITS } from "../../../schema/limits.js";
import type { Memory, View } from "../../runtime/store/view.js";

/** A memory stands in the first group that takes it. Each group has its most needed first. */
export interface Head {
  pins: Memory[];
  /** More than `pins` holds, if another program went past the limit. */
  pinCount: number;
  dated: Memory[];
  /** Every other current memory from before `end`. They are read only as far as they are asked for. */
  others: (end: number) => Iterable<Memory>;
}

/** A pin that has not begun gives way first, since the one that it replaces still has its place. */
function neededPins(view: View, pins: number[]): number[] {
  const begun = (id: number): number => Number(view.standings.hasBegun(id));
  return pins
    .toSorted((one, other) => begun(other) - begun(one) || other - one)
    .slice(0, LIMITS.currentPins);
}

function nearestDated(view: View, pins: number[]): number[] {
  return view.present
    .near()
    .filter(({ id }) => !pins.includes(id))
    .sort(
      (one, other) =>
        Number(one.isRepeat) - Number(other.isRepeat) ||
        Math.abs(one.days) - Math.abs(other.days) ||
        other.id - one.id,
    )
    .slice(0, LIMITS.headDates)
    .map(({ id }) => id);
}

export function headOf(view: View): Head {
  const pinned = view.present.pins();
  const pins = neededPins(view, pinned);
  const dated = nearestDated(view, pins);
  const taken = new Set([...pins, ...dated]);
  return {
    pins: pins.map((id) => view.memory(id)),
    pinCount: pinned.length,
    dated: dated.map((id) => view.memory(id)),
    *others(end) {
      for (const past of [false, true]) {
        for (const id of view.present.ids({ past }, "newest", end - 1)) {
          if (!taken.has(id)) yield view.memory(id);
        }
      }
    },
  };
}

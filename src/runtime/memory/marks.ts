import type { Block } from "../../../schema/values.js";
import { blockAround, endOf } from "./blocks.js";
import type { Marked } from "./markers.js";

/** No two blocks share a midpoint. */
function keyOf({ start, size }: Block): number {
  return start + size / 2;
}

/** What replaces what and what is pinned, derived from the log's markers in id order. */
export class Marks {
  private readonly replacers = new Map<number, number[]>();
  private readonly outdatedBlocks = new Set<number>();
  private readonly pins = new Set<number>();
  private readonly formerPins: { id: number; replacer: number }[] = [];
  private latest = new Map<number, number>();

  add(id: number, { pin, replaces }: Marked): void {
    if (pin) this.pins.add(id);
    for (const old of new Set(replaces)) {
      if (old >= id) continue;
      const known = this.replacers.get(old);
      if (known) known.push(id);
      else this.replacers.set(old, [id]);
      if (this.pins.delete(old)) this.formerPins.push({ id: old, replacer: id });
      for (let size = 2; endOf(blockAround(old, size)) <= id; size *= 2) {
        this.outdatedBlocks.add(keyOf(blockAround(old, size)));
      }
      if (this.latest.size > 0) this.latest = new Map();
    }
  }

  directReplacers(id: number): readonly number[] {
    return this.replacers.get(id) ?? [];
  }

  /** The highest id that replaces this memory, directly or through others. */
  replacedBy(id: number): number | undefined {
    if (!this.replacers.has(id)) return undefined;
    // A stack, not recursion: a figure corrected daily makes a very long chain.
    const stack = [id];
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const replacers = this.latest.has(top) ? [] : this.directReplacers(top);
      const open = replacers.filter((next) => !this.latest.has(next));
      for (const next of open) stack.push(next);
      if (open.length > 0) continue;
      const highest = replacers.reduce(
        (best, next) => Math.max(best, this.latest.get(next) ?? next),
        this.latest.get(top) ?? top,
      );
      this.latest.set(top, highest);
      stack.pop();
    }
    return this.latest.get(id);
  }

  /** Whether a memory after the block replaces one inside it. */
  isOutdated(block: Block): boolean {
    return this.outdatedBlocks.has(keyOf(block));
  }

  /** The pins that were current when the log held `count` memories, oldest first. */
  pinsAt(count: number): number[] {
    const since = this.formerPins.findLastIndex(({ replacer }) => replacer < count) + 1;
    return [...this.pins, ...this.formerPins.slice(since).map(({ id }) => id)]
      .filter((id) => id < count)
      .sort((one, other) => one - other);
  }
}

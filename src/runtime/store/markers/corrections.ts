import type { Block } from "../../../../schema/values.js";
import { blockAround, endOf } from "../blocks.js";

/** No two blocks share a midpoint. */
export function keyOf({ start, size }: Block): number {
  return start + size / 2;
}

/** What replaces what. */
export class Corrections {
  /** The memories that replace another, oldest first. */
  readonly correctingIds: number[] = [];
  private readonly replaced = new Map<number, number[]>();
  private readonly replacers = new Map<number, number[]>();
  private readonly outdatedBlocks = new Set<number>();
  private latest = new Map<number, number>();

  add(id: number, earlier: number[]): void {
    if (earlier.length === 0) return;
    this.correctingIds.push(id);
    this.replaced.set(id, earlier);
    for (const old of earlier) {
      const known = this.replacers.get(old);
      if (known) known.push(id);
      else this.replacers.set(old, [id]);
      for (let size = 2; endOf(blockAround(old, size)) <= id; size *= 2) {
        this.outdatedBlocks.add(keyOf(blockAround(old, size)));
      }
    }
    if (this.latest.size > 0) this.latest = new Map();
  }

  directlyReplaced(id: number): readonly number[] {
    return this.replaced.get(id) ?? [];
  }

  /** Oldest first. */
  directReplacers(id: number): readonly number[] {
    return this.replacers.get(id) ?? [];
  }

  /** The memories that more than one other replaces directly. */
  branches(): number[] {
    return [...this.replacers].filter(([, ids]) => ids.length > 1).map(([id]) => id);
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

  /** The block's memories that replace one in its older half, directly or through others. */
  ofOlderHalf(block: Block): number[] {
    const found = new Set<number>();
    const reaches = (old: number): boolean =>
      found.has(old) || (old >= block.start && old < keyOf(block));
    for (const id of this.correctingIds) {
      if (id > block.start && id < endOf(block) && this.directlyReplaced(id).some(reaches)) {
        found.add(id);
      }
    }
    return [...found];
  }
}

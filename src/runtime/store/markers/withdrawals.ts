import { crc32 } from "node:zlib";
import type { Block } from "../../../../schema/values.js";
import { endOf } from "../blocks.js";

/** Which memories are withdrawn. It holds for every day and snapshot, also the earlier ones. */
export class Withdrawals {
  readonly ids = new Set<number>();
  /** The id of each memory that was withdrawn or restored, in the order in which that happened. */
  readonly changes: number[] = [];
  /** The id of the last record that changed `ids`, or -1. */
  revision = -1;
  private sorted?: Uint32Array;

  set(id: number, isWithdrawn: boolean, record: number): void {
    if (this.ids.has(id) === isWithdrawn) return;
    if (isWithdrawn) this.ids.add(id);
    else this.ids.delete(id);
    this.changes.push(id);
    this.revision = record;
    this.sorted = undefined;
  }

  /** Oldest first, and not to be changed. */
  between(start: number, end: number): Uint32Array {
    const sorted = (this.sorted ??= Uint32Array.from(this.ids).sort());
    return sorted.subarray(countBelow(sorted, start), countBelow(sorted, end));
  }

  inside(block: Block): number[] {
    return [...this.between(block.start, endOf(block))];
  }

  /** Of the block's withdrawn ids, as a summary's seal records it. With none, it is 0. */
  checksumOf(block: Block): number {
    return this.ids.size === 0 ? 0 : crc32(this.inside(block).join());
  }
}

function countBelow(sorted: Uint32Array, id: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((sorted[middle] as number) < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

import { crc32 } from "node:zlib";
import type { Block } from "../../../../schema/values.js";
import { endOf } from "../blocks.js";
import { Corrections, keyOf } from "./corrections.js";
import { type Entry, isBookkeeping, type Markers, type Standing } from "../log/memory.js";

/** The memories that `step` leads to from `id`, itself included. */
function reach(id: number, step: (from: number) => readonly number[]): number[] {
  const found = new Set([id]);
  for (const from of found) for (const next of step(from)) found.add(next);
  return [...found];
}

/** The rule of each marker: what the log's markers, in id order, make of every memory. */
export class Standings extends Corrections {
  readonly withdrawn = new Set<number>();
  /** Also those that have been restored since. */
  readonly everWithdrawn = new Set<number>();
  /** The id of the last record that changed which memories are withdrawn, or -1. */
  withdrawalRevision = -1;
  private readonly pins: number[] = [];
  private readonly dated: { id: number; until: string }[] = [];
  private readonly bookkeeping = new Set<number>();
  private readonly firstDates = new Map<number, string | undefined>();
  private readonly checksums = new Map<number, number>();

  /** Words are read only to tell a restatement, and only when that matters. */
  constructor(private readonly entryAt: (id: number) => Entry | undefined) {
    super();
  }

  take(id: number, markers: Markers): void {
    const earlier = (ids: number[]): number[] => ids.filter((named) => named < id);
    this.add(id, earlier(markers.replaces));
    if (markers.pin) this.pins.push(id);
    if (markers.until) this.dated.push({ id, until: markers.until });
    if (isBookkeeping(markers)) this.bookkeeping.add(id);
    for (const named of earlier(markers.restores)) this.setWithdrawn(named, false, id);
    for (const named of earlier(markers.withdraws)) this.setWithdrawn(named, true, id);
    const isHidden = (old: number): boolean => this.withdrawn.has(old) && this.isSame(old, id);
    if (this.directlyReplaced(id).some(isHidden)) this.setWithdrawn(id, true, id);
  }

  /** With `count`, later corrections are ignored. A later withdrawal never is. */
  standingOf(id: number, count = Infinity): Exclude<Standing, "damaged"> {
    if (this.withdrawn.has(id)) return "withdrawn";
    if (this.bookkeeping.has(id)) return "bookkeeping";
    return (this.directReplacers(id)[0] ?? Infinity) < count ? "replaced" : "current";
  }

  /** Whether it was current when the log held `count` memories. */
  isCurrent(id: number, count = Infinity): boolean {
    return id < count && this.standingOf(id, count) === "current";
  }

  /** Oldest first. A current memory is its own only version. */
  currentVersions(id: number, count = Infinity): number[] {
    return reach(id, (from) => this.directReplacers(from))
      .filter((version) => this.isCurrent(version, count))
      .sort((one, other) => one - other);
  }

  /** Memories with more than one current version, each set of versions once. */
  forks(): { id: number; versions: number[] }[] {
    const forks = this.branches()
      .sort((one, other) => one - other)
      .map((id) => ({ id, versions: this.currentVersions(id) }))
      .filter(({ versions }) => versions.length > 1);
    return [...new Map(forks.map((fork) => [fork.versions.join(), fork])).values()];
  }

  /** The pins that were current when the log held `count` memories, oldest first. */
  currentPins(count = Infinity): number[] {
    return this.pins.filter((id) => this.isCurrent(id, count));
  }

  /** Likewise the memories that have a date. */
  currentDated(count = Infinity): { id: number; until: string }[] {
    return this.dated.filter(({ id }) => this.isCurrent(id, count));
  }

  /** The memory, and all that are linked to it by corrections that leave the words as they are. */
  restatements(id: number): number[] {
    return reach(id, (from) =>
      [...this.directlyReplaced(from), ...this.directReplacers(from)].filter((other) =>
        this.isSame(from, other),
      ),
    );
  }

  /** For a restatement, the date of the first memory with its words. */
  firstNoted({ id, words }: Entry): string | undefined {
    if (this.directlyReplaced(id).length === 0) return undefined;
    const dates = new Map<number, string>();
    const restated = (from: number): number[] =>
      this.directlyReplaced(from).filter((old) => {
        const entry = dates.has(old) ? undefined : this.entryAt(old);
        if (entry?.words === words) dates.set(old, entry.date);
        return dates.has(old);
      });
    // The whole chain is remembered, oldest first, so that showing all of it reads it once.
    const open = reach(id, (from) => (this.firstDates.has(from) ? [] : restated(from)));
    for (const one of open.filter((from) => !this.firstDates.has(from)).sort((a, b) => a - b)) {
      const earlier = restated(one).map((old) => this.firstDates.get(old) ?? dates.get(old));
      this.firstDates.set(one, earlier.filter((date) => date !== undefined).sort()[0]);
    }
    return this.firstDates.get(id);
  }

  /** A checksum of which of the block's memories are withdrawn. With none, it is 0. */
  withdrawnChecksum(block: Block): number {
    if (this.withdrawn.size === 0) return 0;
    let withdrawn = this.checksums.get(keyOf(block));
    if (withdrawn === undefined) {
      const inside = [...this.withdrawn].filter((id) => id >= block.start && id < endOf(block));
      withdrawn = crc32(inside.sort((one, other) => one - other).join());
      this.checksums.set(keyOf(block), withdrawn);
    }
    return withdrawn;
  }

  private isSame(one: number, other: number): boolean {
    const words = this.entryAt(one)?.words;
    return words !== undefined && words === this.entryAt(other)?.words;
  }

  private setWithdrawn(named: number, isWithdrawn: boolean, by: number): void {
    for (const id of this.restatements(named)) {
      if (this.bookkeeping.has(id) || this.withdrawn.has(id) === isWithdrawn) continue;
      this.withdrawn[isWithdrawn ? "add" : "delete"](id);
      this.everWithdrawn.add(id);
      this.withdrawalRevision = by;
      this.checksums.clear();
    }
  }
}

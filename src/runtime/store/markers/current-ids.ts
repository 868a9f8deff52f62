// The current memories on one day, kept up to date as the log grows, so that no reader scans it.
import { LIMITS } from "../../../../schema/limits.js";
import { NONE, TOPICS, type Topic } from "../../../../schema/topics.js";
import { comingDate } from "../log/memory.js";
import { daysBetween } from "../repeats.js";
import { ascending, reach } from "./links.js";
import type { MarkerIndex } from "./marker-index.js";
import { Standings, type Viewpoint } from "./standings.js";

interface NearDate {
  id: number;
  /** Negative once it has passed. */
  days: number;
  isRepeat: boolean;
}

const NOT_CURRENT = 0;

/** A small number for each pairing of a topic, or none, with past or not. */
function groupOf(topic: Topic | undefined, isPast: boolean): number {
  return 1 + 2 * (TOPICS.indexOf(topic as Topic) + 1) + Number(isPast);
}

export class CurrentIds {
  /** How many memories each group holds. */
  readonly sizes: number[] = [];
  readonly pins = new Set<number>();
  /** Those with an `until` or a coming `from`. */
  readonly dated = new Set<number>();
  /** Of those, the ones with a date near the day. */
  readonly near = new Map<number, NearDate>();
  private count = 0;
  /** A byte for each id: its group. Searching bytes skips a million records in microseconds. */
  private groups = Buffer.alloc(0);
  /** How many of the withdrawals and restorations have been taken in. */
  private changesSeen: number;

  constructor(
    private readonly index: MarkerIndex,
    private readonly when: Pick<Viewpoint, "day" | "isLookingBack">,
  ) {
    this.changesSeen = index.withdrawals.changes.length;
  }

  /** A new day can change any memory's standing, so it needs a fresh start. */
  canReach({ count, day, isLookingBack }: Viewpoint): boolean {
    const isSameDay = day === this.when.day && isLookingBack === this.when.isLookingBack;
    return isSameDay && count >= this.count;
  }

  advanceTo(count: number): this {
    const first = this.count;
    const { links, withdrawals } = this.index;
    if (count > this.groups.length) this.groups = Buffer.concat([this.groups], 2 * count);
    // With no topics: every reader shares this list, whoever asked first.
    const { day, isLookingBack } = this.when;
    const standings = new Standings(this.index, { day, isLookingBack, count });
    for (let id = first; id < count; id++) {
      this.place(id, standings);
      if (first > 0) for (const old of this.affectedBy(id)) this.place(old, standings);
    }
    // A withdrawal changes the standing of the memory and of its earlier versions.
    const affected = new Set(withdrawals.changes.slice(this.changesSeen));
    for (const id of affected) {
      if (id < count) this.place(id, standings);
      for (const old of links.earlier(id)) affected.add(old);
    }
    this.changesSeen = withdrawals.changes.length;
    this.count = count;
    return this;
  }

  /** The ids in these groups, from `start` on in the given direction. */
  *ids(groups: number[], step: 1 | -1, start = step > 0 ? 0 : this.count - 1): Generator<number> {
    const find = (group: number, from: number): number => {
      if (from < 0 || !this.sizes[group]) return -1;
      return step > 0 ? this.groups.indexOf(group, from) : this.groups.lastIndexOf(group, from);
    };
    const heads = groups.map((group) => ({ group, id: find(group, start) }));
    for (;;) {
      const [next] = heads.filter(({ id }) => id >= 0).sort((a, b) => step * (a.id - b.id));
      if (!next) return;
      yield next.id;
      next.id = find(next.group, next.id + step);
    }
  }

  /** What a record labels or replaces, and what waits behind a withdrawn or a coming version. */
  private affectedBy(record: number): number[] {
    const { links, withdrawals, relabelled } = this.index;
    const mayHaveWaited = (id: number): boolean =>
      withdrawals.ids.has(id) || this.index.wasComing(id);
    const step = (id: number): readonly number[] =>
      id === record || mayHaveWaited(id) ? links.earlier(id) : [];
    return [...(relabelled.get(record) ?? []), ...reach(record, step)];
  }

  private place(id: number, standings: Standings): void {
    const { index, sizes } = this;
    const isPast = standings.isPast(id);
    const before = this.groups[id] as number;
    const group = standings.isCurrent(id) ? groupOf(index.topics[id], isPast) : NOT_CURRENT;
    if (group === before) return;
    this.groups[id] = group;
    sizes[group] = (sizes[group] ?? 0) + 1;
    if (before !== NOT_CURRENT) {
      sizes[before] = (sizes[before] as number) - 1;
      for (const ids of [this.pins, this.dated, this.near]) ids.delete(id);
    }
    if (group === NOT_CURRENT || isPast) return;
    if (index.pins.has(id)) this.pins.add(id);
    if (index.dates.has(id)) this.placeByDate(id);
  }

  private placeByDate(id: number): void {
    const { day } = this.when;
    const dates = this.index.dates.get(id) ?? {};
    const date = comingDate(dates, day);
    if (!date) return;
    this.dated.add(id);
    const days = daysBetween(day, date);
    if (days <= LIMITS.comingDays && days >= -LIMITS.pastDays) {
      this.near.set(id, { id, days, isRepeat: Boolean(dates.every) && date !== dates.from });
    }
  }
}

/** A key that is left out means either. */
interface Filter {
  topic?: Topic | typeof NONE;
  past?: boolean;
}

/** The current memories that a view may show. Use it at once: the next write moves it on. */
export class Present {
  constructor(
    private readonly current: CurrentIds,
    private readonly standings: Standings,
  ) {}

  count(filter: Filter = {}): number {
    return this.groups(filter).reduce((sum, group) => sum + (this.current.sizes[group] ?? 0), 0);
  }

  /** Lazily. `start` is the first id to consider. */
  ids(
    filter: Filter = {},
    order: "oldest" | "newest" = "oldest",
    start?: number,
  ): Iterable<number> {
    return this.current.ids(this.groups(filter), order === "oldest" ? 1 : -1, start);
  }

  /** Oldest first. */
  pins(): number[] {
    return this.standings.visible(this.current.pins).sort(ascending);
  }

  /** Of every topic, since the limit on pins is the store's. */
  get pinCount(): number {
    return this.current.pins.size;
  }

  /** Those that are not past and have an `until` or a coming `from`, oldest first. */
  dated(): number[] {
    return this.standings.visible(this.current.dated).sort(ascending);
  }

  /** Of those, the ones whose date is near. */
  near(): NearDate[] {
    return [...this.current.near.values()].filter(({ id }) => !this.standings.isHidden(id));
  }

  private groups({ topic, past }: Filter): number[] {
    const allowed = this.standings.viewpoint.topics ?? [...TOPICS, undefined];
    const pasts = past === undefined ? [false, true] : [past];
    return allowed
      .filter((one) => topic === undefined || topic === (one ?? NONE))
      .flatMap((one) => pasts.map((isPast) => groupOf(one, isPast)));
  }
}

import { NONE, TOPICS, type Topic } from "../../../../schema/topics.js";
import { type CurrentIds, groupOf, type NearDate } from "./current-ids.js";
import { ascending } from "./links.js";
import type { Standings } from "./standings.js";

/** A key that is left out means either. */
export interface Filter {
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
    return this.visible(this.current.pins).sort(ascending);
  }

  /** Of every topic, since the limit on pins is the store's. */
  get pinCount(): number {
    return this.current.pins.size;
  }

  /** Those that are not past and have an `until` or a coming `from`, oldest first. */
  dated(): number[] {
    return this.visible(this.current.dated).sort(ascending);
  }

  /** Of those, the ones whose date is near. */
  near(): NearDate[] {
    return [...this.current.near.values()].filter(({ id }) => !this.standings.isHidden(id));
  }

  private visible(ids: Iterable<number>): number[] {
    return [...ids].filter((id) => !this.standings.isHidden(id));
  }

  private groups({ topic, past }: Filter): number[] {
    const allowed = this.standings.viewpoint.topics ?? [...TOPICS, undefined];
    return allowed
      .filter((one) => topic === undefined || topic === (one ?? NONE))
      .flatMap((one) =>
        (past === undefined ? [false, true] : [past]).map((is) => groupOf(one, is)),
      );
  }
}

import { addTo } from "../../maps.js";

const NO_IDS: readonly number[] = [];

/** Which memory replaces which. The links never form a circle. */
export class Links {
  private readonly earlierIds = new Map<number, number[]>();
  private readonly laterIds = new Map<number, number[]>();

  add(earlier: number, later: number): void {
    addTo(this.earlierIds, later, earlier);
    addTo(this.laterIds, earlier, later);
  }

  earlier(id: number): readonly number[] {
    return this.earlierIds.get(id) ?? NO_IDS;
  }

  later(id: number): readonly number[] {
    return this.laterIds.get(id) ?? NO_IDS;
  }

  /** The memories that more than one other replaces, oldest first. */
  branches(): number[] {
    const branches = [...this.laterIds].filter(([, later]) => later.length > 1);
    return branches.map(([id]) => id).sort(ascending);
  }

  /** Nearest first, and lazily: a figure that is corrected daily makes a very long chain. */
  allLater(id: number): Generator<number> {
    return reach(id, (from) => this.later(from));
  }

  allEarlier(id: number): Generator<number> {
    return reach(id, (from) => this.earlier(from));
  }
}

export function ascending(one: number, other: number): number {
  return one - other;
}

/** Each memory that `step` leads to from `id`, in any number of steps. */
export function* reach(id: number, step: (from: number) => readonly number[]): Generator<number> {
  const found = new Set([id]);
  for (const from of found) {
    for (const next of step(from)) {
      if (!found.has(next)) yield next;
      found.add(next);
    }
  }
}

// Who wrote when, for filtering and ordering a log of any size without reading it each time.
import { setImmediate as nextTurn } from "node:timers/promises";
import { WRITERS } from "../../../../schema/files.js";
import { NO_DATE } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";

/** Neighbouring memories of one day and one writer. */
export interface Run {
  start: number;
  end: number;
  day: string;
  writer: string;
}

const SEALS_PER_TURN = 4_096;

export class Catalogue {
  private runs: Run[] = [];
  private generation?: number;
  /** Memories from here on had no seal yet, so their writer is asked again. */
  private sealed = 0;
  private reading: Promise<unknown> = Promise.resolve();

  /** In id order. Only what was appended since the last call is read. */
  runsOf(view: View): Promise<Run[]> {
    const runs = this.reading.then(() => this.catchUp(view));
    this.reading = runs.catch(() => undefined);
    return runs;
  }

  private async catchUp(view: View): Promise<Run[]> {
    const known = view.generation === this.generation ? this.sealed : 0;
    const runs = this.runs.filter(({ end }) => end <= known);
    this.runs = runs;
    this.generation = view.generation;
    this.sealed = view.sealed;
    for (let first = runs.at(-1)?.end ?? 0; first < view.count; first += SEALS_PER_TURN) {
      const count = Math.min(SEALS_PER_TURN, view.count - first);
      const seals = view.seals(first, count);
      for (let id = first; id < first + count; id++) {
        const last = runs.at(-1);
        const stored = view.standings.dayOf(id);
        // A damaged record keeps its place beside the one before it.
        const day = stored === NO_DATE ? (last?.day ?? "") : stored;
        const writer = seals[id - first]?.writer ?? WRITERS.unknown;
        if (last?.day === day && last.writer === writer) last.end++;
        else runs.push({ start: id, end: id + 1, day, writer });
      }
      await nextTurn();
    }
    return runs;
  }
}

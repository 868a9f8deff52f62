// Who wrote when, for filtering and ordering a log of any size without reading it each time.
import { setImmediate as nextTurn } from "node:timers/promises";
import { WRITERS } from "../../../../schema/files.js";
import type { View } from "../../../runtime/store/view.js";

/** Neighbouring memories of one day and one writer. */
export interface Run {
  start: number;
  end: number;
  date: string;
  writer: string;
}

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
    for (const memories of view.memoryChunks(runs.at(-1)?.end ?? 0)) {
      const seals = view.seals(memories[0]?.id ?? 0, memories.length);
      for (const [at, memory] of memories.entries()) {
        const last = runs.at(-1);
        // A damaged record keeps its place beside the one before it.
        const date = memory.standing === "damaged" ? (last?.date ?? "") : memory.date;
        const writer = seals[at]?.writer ?? WRITERS.unknown;
        if (last?.date === date && last.writer === writer) last.end++;
        else runs.push({ start: memory.id, end: memory.id + 1, date, writer });
      }
      await nextTurn();
    }
    return runs;
  }
}

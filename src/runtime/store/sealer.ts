import { WRITERS } from "../../../schema/files.js";
import { sealCodec } from "../../generated/records.js";
import { splitRecords } from "../disk/record-file.js";
import { makeSeals, SEALS_PER_TURN } from "./log/seals.js";
import { sealFound } from "./tree/summary-seals.js";
import type { View } from "./view.js";

export function needsSealing({ fault, sealed, count, chores }: View): boolean {
  return !fault && (sealed < count || chores.unsealedLevels.length > 0);
}

/** Seals records in order, a chunk at a time, so that another program's backlog delays nobody. */
export class Sealer {
  /** Our own seals by id, waiting for those before them. */
  private readonly waiting = new Map<number, Buffer>();

  /** `view` is from before the records were appended. */
  sealOwn(view: View, records: Buffer[], writer: string): void {
    const { files, sealed, count } = view;
    if (sealed > count) return;
    const seals = makeSeals(count, records, writer);
    if (count - sealed > SEALS_PER_TURN) {
      splitRecords(seals, sealCodec.width).forEach((seal, at) =>
        this.waiting.set(count + at, seal),
      );
      return;
    }
    try {
      this.sealMemories(view);
      files.seals.put(count, seals);
    } catch {
      // The memories are safe, and the next read seals them.
    }
  }

  /** One turn's share of what other programs wrote. Needs the lock. */
  async sealSome(view: View): Promise<void> {
    const { files, sealed, count, chores } = view;
    const [size] = chores.unsealedLevels;
    if (sealed < count) {
      await files.log.sync();
      this.sealMemories(view);
    } else if (size) {
      const first = files.treeSeals(size).stat().count;
      await sealFound(files, size, first, Math.min(view.summarised(size), first + SEALS_PER_TURN));
    }
  }

  private sealMemories({ files, sealed, count }: View): void {
    if (sealed === count) return;
    const records = files.log.records(sealed, Math.min(SEALS_PER_TURN, count - sealed));
    const seals = makeSeals(sealed, records, WRITERS.unknown);
    for (const [id, seal] of this.waiting) {
      if (id >= sealed + records.length) break;
      if (id >= sealed) seal.copy(seals, (id - sealed) * sealCodec.width);
      this.waiting.delete(id);
    }
    files.seals.put(sealed, seals);
  }
}

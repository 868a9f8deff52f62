import type { SealRecord } from "../../generated/records.js";
import { type RecordFile, splitRecords } from "../disk/record-file.js";
import { makeSeals, SEALS_PER_TURN } from "./log/seals.js";
import type { View } from "./view.js";

/** A note does not wait for its seal to be synced. One sync, this much later, serves a whole burst. */
const SYNC_DELAY_MILLISECONDS = 2_000;

export function needsSealing({ fault, sealed, count, chores }: View): boolean {
  return !fault && (sealed < count || chores.levels.some(({ isUnsealed }) => isUnsealed));
}

/** Seals records in order, a chunk at a time, so that another program's backlog delays nobody. */
export class Sealer {
  /** Our own seals by id, waiting for those before them. */
  private readonly waiting = new Map<number, SealRecord>();
  private syncTimer?: NodeJS.Timeout;

  /** `view` is from before the records were appended. */
  sealOwn(view: View, records: Buffer, writer: string): void {
    const { files, sealed, count } = view;
    if (sealed > count) return;
    const seals = makeSeals(count, splitRecords(records, files.log.width), writer);
    if (count - sealed > SEALS_PER_TURN) {
      for (const seal of seals) this.waiting.set(seal.id, seal);
      return;
    }
    try {
      this.sealMemories(view);
      files.seals.putValues(count, seals);
      this.syncSoon(files.seals);
    } catch {
      // The memories are safe, and the next read seals them.
    }
  }

  /** One turn's share of what other programs wrote. Needs the lock. */
  async sealSome(view: View): Promise<void> {
    const { files, sealed, count, chores } = view;
    const level = chores.levels.find(({ isUnsealed }) => isUnsealed)?.level;
    if (sealed < count) {
      await files.log.sync();
      this.sealMemories(view);
    } else if (level) {
      const first = level.seals.stat().count;
      await level.sealFound(first, Math.min(view.summarised(level.size), first + SEALS_PER_TURN));
    }
  }

  stop(): void {
    clearTimeout(this.syncTimer);
    this.syncTimer = undefined;
  }

  /** A seal that a power cut loses is made again, but without its writer. */
  private syncSoon(seals: RecordFile): void {
    this.syncTimer ??= setTimeout(() => {
      this.syncTimer = undefined;
      seals.sync().catch(() => undefined);
    }, SYNC_DELAY_MILLISECONDS).unref();
  }

  private sealMemories({ files, sealed, count }: View): void {
    if (sealed === count) return;
    const records = files.log.records(sealed, Math.min(SEALS_PER_TURN, count - sealed));
    const seals = makeSeals(sealed, records).map((seal) => this.waiting.get(seal.id) ?? seal);
    for (const id of this.waiting.keys()) {
      if (id >= sealed + seals.length) break;
      this.waiting.delete(id);
    }
    files.seals.putValues(sealed, seals);
  }
}

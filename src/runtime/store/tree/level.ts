// A summary names neither its block nor what it was written from. Its seal, at the same position
// in TREE_SEALS/<size>, does both. Seals outlast a cut of the level, so they serve kept summaries too.
import { setImmediate as nextTurn } from "node:timers/promises";
import { FILES } from "../../../../schema/files.js";
import {
  keptSummaryCodec,
  type SummarySealRecord,
  summaryCodec,
  summarySealCodec,
} from "../../../generated/records.js";
import { TypedFile } from "../../disk/record-file.js";
import { checksumOf, hex, SEALS_PER_TURN } from "../log/seals.js";

/** A summary's text, undefined if it is damaged or missing, and the seal at its position. */
export interface Sealed {
  text?: string;
  seal?: SummarySealRecord;
  /** Of a kept one: the hash of what it was written from. */
  sources?: string;
}

export interface NewSummary {
  text: string;
  /** Which of the block's memories were withdrawn when it was written: `Withdrawals.checksumOf`. */
  withdrawn: number;
}

/** The seal, if it is of this very text. */
export function matchingSeal({ text, seal }: Sealed): SummarySealRecord | undefined {
  return text !== undefined && seal?.checksum === checksumOf(text) ? seal : undefined;
}

export function withdrawnWhenWritten(summary: Sealed): number {
  return Number.parseInt(matchingSeal(summary)?.withdrawn ?? "0", 16);
}

/** The files of one size of block. A block has the same position in each. */
export class Level {
  readonly summaries;
  readonly seals;
  readonly kept;

  constructor(
    dir: string,
    readonly size: number,
  ) {
    const positionOf = ({ start }: SummarySealRecord): number => start / size;
    this.summaries = new TypedFile(dir, `${FILES.tree}/${size}`, summaryCodec);
    this.seals = new TypedFile(dir, `${FILES.treeSeals}/${size}`, summarySealCodec, positionOf);
    this.kept = new TypedFile(dir, `${FILES.kept}/${size}`, keptSummaryCodec);
  }

  /** Ends early where the level does. */
  read(first: number, count = 1): Sealed[] {
    const seals = this.seals.values(first, count);
    const summaries = this.summaries.values(first, count);
    return summaries.map((summary, offset) => ({ text: summary?.text, seal: seals[offset] }));
  }

  readKept(first: number, count = 1): Sealed[] {
    const kept = this.kept.values(first, count);
    const seals = kept.length > 0 ? this.seals.values(first, count) : [];
    return kept.map((summary, offset) => ({ ...summary, seal: seals[offset] }));
  }

  /** Seals, as found, the summaries from `first` up to `end` that another program wrote. */
  async sealFound(first: number, end: number): Promise<void> {
    for (let from = first; from < end; from += SEALS_PER_TURN) {
      const seals = this.read(from, Math.min(SEALS_PER_TURN, end - from)).map((one, offset) =>
        one.text === undefined || matchingSeal(one)
          ? one.seal
          : this.sealOf(from + offset, { text: one.text, withdrawn: 0 }, "seen"),
      );
      await this.putSeals(from, seals);
      await nextTurn();
    }
  }

  /** `first` must be the level's length. Seals go first, so that no summary is seen without. */
  async append(first: number, summaries: NewSummary[]): Promise<void> {
    const sealed = this.seals.stat().count;
    // A seal that records withdrawals cannot be made later from the summary, so it is synced.
    const hasWithdrawals = summaries.some(({ withdrawn }) => withdrawn !== 0);
    if (hasWithdrawals || first - sealed <= SEALS_PER_TURN) {
      await this.sealFound(sealed, first);
      const seals = summaries.map((summary, offset) => this.sealOf(first + offset, summary, "own"));
      await this.putSeals(first, seals);
    }
    if (hasWithdrawals) await this.seals.sync();
    await this.summaries.append(first * this.summaries.width, this.summaries.encode(summaries));
  }

  /** "own" says that this program put the summary in its place, and "seen" that it found it there. */
  private sealOf(index: number, summary: NewSummary, origin: "own" | "seen"): SummarySealRecord {
    const checksum = checksumOf(summary.text);
    return { start: index * this.size, checksum, origin, withdrawn: hex(summary.withdrawn) };
  }

  private async putSeals(first: number, seals: Sealed["seal"][]): Promise<void> {
    if (!this.seals.stat().exists) await this.seals.create();
    this.seals.putValues(first, seals);
  }
}

import { type Block, formatBlock } from "../../schema/values.js";

const REMEMBERED = 10_000;

export interface Handout {
  /** The `madeFrom` of the task as it was last shown. */
  madeFrom: string;
  /** It was shown with other sources before that, so an answer may be to either. */
  wasDifferent: boolean;
}

/**
 * What each writer was last shown. An answer names only its block, and a later page only its
 * number, so neither says by itself whether the store has changed under it.
 */
export class Handouts {
  private readonly tasks = new Map<string, Map<string, Handout>>();
  /** By writer: the snapshot of its last wake, and where the pages were cut. */
  readonly wakes = new Map<string, { snapshot: number; cuts: string }>();

  record(block: Block, writer: string, madeFrom: string): void {
    if (this.tasks.size >= REMEMBERED) this.tasks.clear();
    const earlier = this.of(block, writer);
    const wasDifferent = Boolean(
      earlier && (earlier.wasDifferent || earlier.madeFrom !== madeFrom),
    );
    const writers = this.tasks.get(formatBlock(block)) ?? new Map<string, Handout>();
    this.tasks.set(formatBlock(block), writers.set(writer, { madeFrom, wasDifferent }));
  }

  of(block: Block, writer: string): Handout | undefined {
    return this.tasks.get(formatBlock(block))?.get(writer);
  }

  /** For one writer, who has been told to start afresh, or for all, once the block is settled. */
  close(block: Block, writer?: string): void {
    if (writer === undefined) this.tasks.delete(formatBlock(block));
    else this.tasks.get(formatBlock(block))?.delete(writer);
  }
}

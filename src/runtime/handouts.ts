import { type Block, formatBlock } from "../../schema/values.js";

const BLOCKS_REMEMBERED = 10_000;

/**
 * What each writer was last shown of each pending block. An answer names only its block, so without
 * this a summary written before a withdrawal would pass for one written after it.
 */
export class Handouts {
  private readonly blocks = new Map<string, Map<string, string>>();

  record(block: Block, writer: string, sources: string): void {
    if (this.blocks.size >= BLOCKS_REMEMBERED) this.blocks.clear();
    const writers = this.blocks.get(formatBlock(block)) ?? new Map<string, string>();
    this.blocks.set(formatBlock(block), writers.set(writer, sources));
  }

  sourcesShown(block: Block, writer: string): string | undefined {
    return this.blocks.get(formatBlock(block))?.get(writer);
  }

  close(block: Block): void {
    this.blocks.delete(formatBlock(block));
  }
}

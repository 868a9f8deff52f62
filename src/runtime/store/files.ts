import { FILES } from "../../../schema/files.js";
import { bookkeepingCopyCodec, memoryCodec, sealCodec } from "../../generated/records.js";
import { TypedFile } from "../disk/record-file.js";
import { levelSizes } from "./blocks.js";
import { Level } from "./tree/level.js";

/** As much of a view as work on the tree needs. */
export interface Tree {
  files: StoreFiles;
  /** Of memories. */
  count: number;
  /** How many blocks of this size have a summary. */
  summarised: (size: number) => number;
}

/** The record files of one data folder. */
export class StoreFiles {
  readonly log;
  readonly seals;
  readonly bookkeeping;
  readonly unfinished;
  readonly probe;
  private readonly levels = new Map<number, Level>();

  constructor(readonly dir: string) {
    this.log = new TypedFile(dir, FILES.log, memoryCodec, ({ id }) => id);
    this.seals = new TypedFile(dir, FILES.seals, sealCodec, ({ id }) => id);
    this.bookkeeping = new TypedFile(dir, FILES.bookkeeping, bookkeepingCopyCodec);
    this.unfinished = new TypedFile(dir, FILES.unfinished, memoryCodec);
    this.probe = new TypedFile(dir, FILES.probe, memoryCodec);
  }

  level(size: number): Level {
    const level = this.levels.get(size) ?? new Level(this.dir, size);
    this.levels.set(size, level);
    return level;
  }

  /** Whatever the log holds, smallest first. */
  levelsOnDisk(): Level[] {
    return levelSizes(Number.MAX_SAFE_INTEGER)
      .map((size) => this.level(size))
      .filter(({ summaries }) => summaries.stat().exists);
  }
}

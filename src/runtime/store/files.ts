import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import {
  bookkeepingCopyCodec,
  keptSummaryCodec,
  memoryCodec,
  sealCodec,
  summaryCodec,
  summarySealCodec,
} from "../../generated/records.js";
import { RecordFile } from "../disk/record-file.js";
import { levelSizes } from "./blocks.js";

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
  readonly log: RecordFile;
  readonly seals: RecordFile;
  readonly bookkeeping: RecordFile;
  readonly unfinished: RecordFile;
  private readonly known = new Map<string, RecordFile>();

  constructor(readonly dir: string) {
    this.log = this.file(FILES.log, memoryCodec.width);
    this.seals = this.file(FILES.seals, sealCodec.width);
    this.bookkeeping = this.file(FILES.bookkeeping, bookkeepingCopyCodec.width);
    this.unfinished = this.file(FILES.unfinished, memoryCodec.width);
  }

  level(size: number): RecordFile {
    return this.file(`${FILES.tree}/${size}`, summaryCodec.width);
  }

  /** The sizes that have a level file, whatever the log holds, smallest first. */
  levelsOnDisk(): number[] {
    return levelSizes(Number.MAX_SAFE_INTEGER).filter((size) => this.level(size).stat().exists);
  }

  kept(size: number): RecordFile {
    return this.file(`${FILES.kept}/${size}`, keptSummaryCodec.width);
  }

  treeSeals(size: number): RecordFile {
    return this.file(`${FILES.treeSeals}/${size}`, summarySealCodec.width);
  }

  private file(name: string, width: number): RecordFile {
    const file = this.known.get(name) ?? new RecordFile(join(this.dir, name), name, width);
    this.known.set(name, file);
    return file;
  }
}

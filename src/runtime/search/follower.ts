import { SEARCH_LIMITS } from "../../../schema/search.js";
import { memoryCodec } from "../../generated/records.js";
import { CHUNK_RECORDS, type RecordFile } from "../disk/record-file.js";
import { Corpus } from "./corpus.js";

/** A moment in the log's life, as a view gives it. */
export interface Position {
  count: number;
  generation: number;
}

/** Keeps a corpus of the log's newest memories. */
export class Follower {
  private corpus = new Corpus(0);
  private reached: Position = { count: 0, generation: 0 };

  constructor(
    private readonly log: RecordFile,
    private readonly covered: number,
  ) {}

  catchUp({ count, generation }: Position): Corpus {
    const isOvergrown = count - this.corpus.first > this.covered * SEARCH_LIMITS.coverageSlack;
    if (isOvergrown || generation !== this.reached.generation) {
      this.corpus = new Corpus(Math.max(0, count - this.covered));
      this.reached = { count: this.corpus.first, generation };
    }
    while (this.reached.count < count) {
      const wanted = Math.min(CHUNK_RECORDS, count - this.reached.count);
      const records = this.log.records(this.reached.count, wanted);
      // The log has been cut since the view was taken, and the next view will say so.
      if (records.length === 0) break;
      for (const record of records) {
        const memory = memoryCodec.decode(record);
        if (memory?.id === this.reached.count) this.corpus.add(memory);
        this.reached.count++;
      }
    }
    return this.corpus;
  }
}

import { isDeepStrictEqual } from "node:util";
import { SEARCH_LIMITS } from "../../../../schema/search.js";
import type { LogReader } from "../../store/log/log-reader.js";
import { isBookkeeping } from "../../store/log/memory.js";
import { type Capacity, Corpus } from "./corpus.js";

const READ_AT_ONCE = 256;

/** The state of the log that a view saw. `generation` rises when an earlier record changes. */
export interface Position {
  count: number;
  generation: number;
  unreadable: Uint32Array;
}

/** Keeps a corpus of as many of the log's newest memories as fit. */
export class Follower {
  private corpus?: Corpus;
  private generation?: number;
  /** The ids that the corpus hides, if it hides no others. */
  private hidden?: Uint32Array;

  constructor(
    private readonly log: LogReader,
    private readonly capacity: Capacity,
  ) {}

  /** Gives the corpus as the view sees it. */
  catchUp({ count, generation, unreadable }: Position): Corpus {
    const { memories } = this.capacity;
    const { coverageSlack } = SEARCH_LIMITS;
    let corpus = generation === this.generation ? this.corpus : undefined;
    this.generation = generation;
    if (!corpus || count - corpus.first > memories * coverageSlack) {
      corpus = this.startAt(count - memories);
    }
    while (!this.fill(corpus, count)) {
      corpus = this.startAt(count - Math.floor(corpus.slots / coverageSlack));
    }
    const isAhead = corpus.first + corpus.slots > count;
    if (isAhead || !isDeepStrictEqual(unreadable, this.hidden)) corpus.hide(unreadable, count);
    this.hidden = isAhead ? undefined : unreadable;
    return corpus;
  }

  private startAt(first: number): Corpus {
    this.corpus = new Corpus(Math.max(0, first), this.capacity, this.corpus);
    this.hidden = undefined;
    return this.corpus;
  }

  /** False if the corpus is full. */
  private fill(corpus: Corpus, count: number): boolean {
    for (let from = corpus.first + corpus.slots; from < count; from += READ_AT_ONCE) {
      for (const entry of this.log.entries(from, Math.min(READ_AT_ONCE, count - from))) {
        // The log has left a damaged record out.
        while (corpus.first + corpus.slots < entry.id) corpus.skip();
        if (isBookkeeping(entry.markers)) corpus.skip();
        else if (!corpus.add(entry)) return false;
      }
    }
    return true;
  }
}

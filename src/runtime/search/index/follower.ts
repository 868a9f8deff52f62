import { isDeepStrictEqual } from "node:util";
import { SEARCH_LIMITS } from "../../../../schema/search.js";
import type { LogReader } from "../../store/log/log-reader.js";
import { isBookkeeping } from "../../store/log/memory.js";
import { Corpus, type Room } from "./corpus.js";

const READ_AT_ONCE = 256;

/** The state of the log that a view saw. `generation` rises when an earlier record changes. */
export interface Position {
  count: number;
  generation: number;
  withdrawn: number[];
}

export interface Capacity extends Room {
  memories: number;
}

/**
 * Whether an index built for one moment needs only additions for the other. A withdrawal means a
 * new index, so that no count, spelling or neighbour is left to give the memory away.
 */
export function leadsTo(earlier: Position, later: Position): boolean {
  return (
    earlier.generation === later.generation && isDeepStrictEqual(earlier.withdrawn, later.withdrawn)
  );
}

/** Keeps a corpus of as many of the log's newest memories as fit. */
export class Follower {
  private built?: { corpus: Corpus; position: Position };

  constructor(
    private readonly log: LogReader,
    private readonly capacity: Capacity,
  ) {}

  catchUp(position: Position): Corpus {
    const { capacity, built } = this;
    const { count } = position;
    const isUsable =
      built &&
      leadsTo(built.position, position) &&
      count - built.corpus.first <= capacity.memories * SEARCH_LIMITS.coverageSlack;
    let corpus = isUsable ? built.corpus : this.startWith(capacity.memories, position);
    while (!this.fill(corpus, position)) {
      corpus = this.startWith(Math.floor(corpus.slots / SEARCH_LIMITS.coverageSlack), position);
    }
    return corpus;
  }

  private startWith(newest: number, position: Position): Corpus {
    const corpus = new Corpus(
      Math.max(0, position.count - newest),
      this.capacity,
      this.built?.corpus,
    );
    this.built = { corpus, position };
    return corpus;
  }

  /** False if the corpus is full. */
  private fill(corpus: Corpus, { count, withdrawn }: Position): boolean {
    const hidden = new Set(withdrawn);
    for (let from = corpus.first + corpus.slots; from < count; from += READ_AT_ONCE) {
      const entries = this.log.entries(from, Math.min(READ_AT_ONCE, count - from));
      for (const { id, date, words, markers } of entries) {
        // The log has left a damaged record out.
        while (corpus.first + corpus.slots < id) corpus.skip();
        if (hidden.has(id) || isBookkeeping(markers)) corpus.skip(markers.replaces);
        else if (!corpus.add({ date, words, markers })) return false;
      }
    }
    return true;
  }
}

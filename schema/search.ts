/** Limits of the search index. docs/search.md explains them. */
export const SEARCH_LIMITS = {
  /** The index holds at least this many of the newest memories. */
  coveredMemories: 100_000,
  /** Grown to this multiple of that, it is built afresh from the newest. */
  coverageSlack: 1.25,
  heapMegabytes: 2_000,
  /** Up to this many memories, a note waits for the index so as to list what it resembles. */
  smallLogMemories: 5_000,
  smallLogWaitMilliseconds: 3_000,
  smallLogWaitingSearches: 4,
  /** In a larger log it waits only for an idle index that lacks at most this many. */
  laggingMemories: 64,
  largeLogWaitMilliseconds: 50,
} as const;

/** Limits of the search index. docs/search.md explains them. */
export const SEARCH_LIMITS = {
  capacity: {
    /** The index holds at least this many of the newest memories, if their words fit. */
    memories: 100_000,
    /** Eight bytes each. A Chinese character makes two words, itself and a pair. */
    words: 10_000_000,
    /** Up to about 200 bytes each, on the thread's heap. */
    distinctWords: 400_000,
  },
  /** Grown to this multiple of its memories, or full, it is built afresh from the newest. */
  coverageSlack: 1.25,
  heapMegabytes: 192,
  /** A note waits to hear what it resembles unless the index has more than this to do first. */
  hintBacklog: { memories: 5_000, searches: 2 },
  hintMilliseconds: 3_000,
  /** The part of a reply that replaced memories may take while current ones are waiting. */
  replacedShare: 0.2,
  /** With fewer hits, a reply suggests other wordings. */
  thinHits: 3,
} as const;

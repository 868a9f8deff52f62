export const MEBIBYTE = 2 ** 20;

/** Limits of the memory and its tools. limit-guide.ts explains them. */
export const LIMITS = {
  textBytes: 280,
  replyBytes: 20_000,
  descriptionCharacters: 2_000,
  toolListBytes: 9_000,
  coverLines: 96,
  /** Blocks up to this size are compressed from raw memories, larger ones from their halves. */
  rawBlockSize: 16,
  currentPins: 32,
  /** With more pending than this, replies point to batches. */
  pendingBeforeBatches: 8,
  batchSummaries: 1_000,
  /** No marker can name more, as each id takes three bytes of the text or more. */
  replacedIds: 90,
  patternCharacters: 1_000,
  recallMilliseconds: 2_000,
  /** The recall deadline grows by its own length for each this many memories. */
  recallMemoriesPerDeadline: 250_000,
  recallThreads: 8,
  queryCharacters: 1_000,
  searchHitsByDefault: 10,
  searchHits: 50,
  resemblingMemories: 3,
  bodyBytes: MEBIBYTE,
  waitingCalls: 2_000,
  lockWaitMilliseconds: 30_000,
  secretCharacters: 16,
  ownerCharacters: 60,
  writerBytes: 64,
  listedFindings: 1_000,
} as const;

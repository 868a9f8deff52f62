export const MEBIBYTE = 2 ** 20;

/** Limits of the memory and its tools. limit-guide.ts explains them. */
export const LIMITS = {
  textBytes: 280,
  replyBytes: 20_000,
  descriptionCharacters: 2_000,
  toolListBytes: 13_000,
  coverLines: 96,
  /** Blocks up to this size are compressed from raw memories, larger ones from their halves. */
  rawBlockSize: 16,
  currentPins: 32,
  /** The head holds the nearest dates of the coming and the past days. */
  headDates: 20,
  comingDays: 90,
  pastDays: 60,
  /** For the head's other current memories. */
  otherBytes: 12_000,
  /** With this many current memories that have no topic, wake offers labelling. */
  unlabelledForOffer: 10,
  taskCorrections: 12,
  briefBytes: 9_000,
  notesAtOnce: 20,
  /** For this long, the same call from the same writer is a retry. */
  retryMilliseconds: 10 * 60_000,
  idsAtOnce: 200,
  /** From this many pending, replies point to batches. */
  pendingForBatches: 3,
  batchSummaries: 1_000,
  /** No marker can name more, as each id takes three bytes of the text or more. */
  replacedIds: 90,
  patternCharacters: 1_000,
  recallMilliseconds: 2_000,
  /** The recall deadline grows by its own length for each this many memories. */
  recallMemoriesPerDeadline: 250_000,
  recallThreads: 8,
  queryCharacters: 1_000,
  otherWordings: 5,
  searchHitsByDefault: 10,
  searchHits: 50,
  resemblingMemories: 3,
  repeatingMemories: 10,
  bodyBytes: MEBIBYTE,
  waitingCalls: 2_000,
  lockWaitMilliseconds: 30_000,
  secretCharacters: 16,
  ownerCharacters: 60,
  writerBytes: 64,
  listedFindings: 1_000,
} as const;

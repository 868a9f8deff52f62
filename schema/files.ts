import { z } from "zod";

/** Names inside MEMORY_DIR, apart from those of the JSON files in side-files.ts. */
export const FILES = {
  log: "LOG.txt",
  tree: "TREE",
  lock: ".lock",
  seals: "SEALS.txt",
  bookkeeping: "BOOKKEEPING.txt",
  kept: "KEPT",
  treeSeals: "TREE_SEALS",
  /** Torn tails, originals of repaired files and text taken out of the Doc. */
  saved: "SAVED",
  probe: ".probe",
  /** Log records, for as long as they are being appended together. */
  unfinished: ".unfinished",
} as const;

/** Who a seal names when no OAuth client wrote the memory. */
export const WRITERS = {
  staticToken: "static token",
  commandLine: "command line",
  page: "owner's page",
  import: "import",
  unknown: "another program",
} as const;

export const storedSecrets = z.object({
  bearerToken: z.string().min(1),
  accessKey: z.string().min(1),
});

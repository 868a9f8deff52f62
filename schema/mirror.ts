import { z } from "zod";

/** Characters are UTF-16 units, as Google counts them. */
export const MIRROR_LIMITS = {
  /** A Doc holds about 1,020,000. */
  docCharacters: 900_000,
  /** Old memories leave a full Doc this many at a time, so that most notes delete nothing. */
  trimmedAtOnce: 100,
  batchCharacters: 100_000,
  /** With four requests to an insertion, a batch holds 200 at most. */
  batchDeletions: 100,
  batchInsertions: 25,
  batchesPerSync: 100,
  conflictsPerSync: 4,
} as const;

/** In milliseconds. */
export const MIRROR_TIMING = {
  call: 30_000,
  /** A burst has ended after this long without a note... */
  quiet: 1_000,
  /** ...or after this long in all. */
  burst: 8_000,
  /** Google allows 60 writes a minute, and two processes may share them. */
  betweenWrites: 2_000,
  /** How often a server looks for notes by other processes, and for hand edits. */
  poll: 1_000,
  pollDoc: 60_000,
  firstRetry: 1_000,
  longestRetry: 64_000,
  /** For a problem that only the owner can end. */
  lastingRetry: 300_000,
};

export const CONSENT = {
  port: 53_682,
  path: "/oauth2callback",
  scope: "https://www.googleapis.com/auth/documents",
  waitMinutes: 10,
} as const;

const count = z.number().int().min(0);

const storedProblem = z.object({
  kind: z.string(),
  message: z.string(),
  remedy: z.string(),
  since: z.string().datetime(),
});

/** MIRROR.json. It describes one Doc, and holds no secret and no memory text. */
export const storedMirror = z.object({
  docId: z.string(),
  /** The tab that this log has taken, and the mark that its heading carries. */
  claim: z.object({ tabId: z.string(), mark: z.string() }).optional(),
  /** The memories last sent. While the log still has them, a differing line is a hand edit. */
  sent: z.object({ first: count, count, checksum: count }).optional(),
  synced: z.object({ count, at: z.string().datetime() }).optional(),
  /** The hash of the text last saved aside, so that retries do not save it again. */
  savedHash: z.string().optional(),
  problem: storedProblem.optional(),
  /** The Doc held memories that the log lacks. Only `--take-over` clears it. */
  stop: storedProblem.optional(),
});
export type MirrorState = z.infer<typeof storedMirror>;

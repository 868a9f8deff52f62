import { z } from "zod";

/** Limits of the owner's page. docs/page.md explains them. */
export const PAGE_LIMITS = {
  sessionSeconds: 7 * 24 * 3_600,
  /** Past it, the browser that signed in first is signed out. */
  sessions: 100,
  /** What forms answered, and forms that wait for a sign-in: how many of each, and how long. */
  keptReplies: 30,
  replySeconds: 6 * 3_600,
  /** For a new token or a withdrawn text. */
  secretReplySeconds: 60,
  doubleTapSeconds: 30,
  /** A note is known for a repeat among this many of the newest memories, for a day. */
  repeatMemories: 1_000,
  newestMemories: 12,
  memoriesPerPage: 50,
  /** Corrections shown on each side of a memory. */
  chainMemories: 20,
  /** Of each kind of question on Review. */
  reviewItems: 10,
  oldPinMonths: 6,
  retireCandidates: 10,
} as const;

export const storedSessions = z.object({
  /** Differs after a change of the access key. */
  keyMark: z.string(),
  sessions: z.array(z.object({ hash: z.string(), startedAt: z.number() })),
});
export type StoredSessions = z.output<typeof storedSessions>;

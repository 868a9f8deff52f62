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
  memoriesPerPage: 50,
  memoriesPerTopic: 100,
  datesPerPage: 200,
  /** Coming up shows every repeat this far ahead, and always the next. */
  repeatDays: 365,
  /** What is new is sought among this many of the newest memories. */
  newMemories: 1_000,
  /** After a pause this long, what was new counts as looked at. */
  lookSeconds: 30 * 60,
  /** Memories that one form may act on. */
  ticked: 200,
  /** Shown on each side of a memory in its history. */
  nearVersions: 20,
  /** Of each kind of question on Review. */
  reviewItems: 50,
  reviewVersions: 10,
  oldPinMonths: 6,
  retireCandidates: 10,
} as const;

export const storedSessions = z.object({
  /** Differs after a change of the access key. */
  keyMark: z.string(),
  /** On loopback, browsers send the cookie only under this path. */
  privatePath: z.string().optional(),
  sessions: z.array(z.object({ hash: z.string(), startedAt: z.number() })),
});
export type StoredSessions = z.output<typeof storedSessions>;

/** When the owner last opened what is new, the log held `count` memories. It began at `since`. */
export const storedLastLook = z.object({ since: z.number(), count: z.number(), time: z.number() });
export type LastLook = z.output<typeof storedLastLook>;

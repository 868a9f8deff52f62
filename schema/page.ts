import { z } from "zod";
import { LIMITS } from "./limits.js";
import { EXPORT_FORMATS, type ExportFormat } from "./transfer.js";
import { block, idList, lastDay, period, wholeNumber } from "./values.js";

/** Limits of the owner's page. docs/page.md explains them. */
export const PAGE_LIMITS = {
  sessionSeconds: 7 * 24 * 3_600,
  /** Past it, the browser that signed in first is signed out. */
  sessions: 100,
  /** Sent forms that are known when they come again. */
  rememberedForms: 1_000,
  doubleTapSeconds: 10,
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

export const PAGE_PATHS = {
  now: "/",
  signOut: "/sign-out",
  signOutEverywhere: "/access/sign-out",
  review: "/review",
  cover: "/cover",
  block: "/blocks/:range",
  forget: "/blocks/:range/forget",
  memories: "/memories",
  memory: "/memories/:id",
  answer: "/memories/:id/answer",
  retire: "/memories/:id/retire",
  withdraw: "/memories/:id/withdraw",
  read: "/memories/:id/read",
  restore: "/memories/:id/restore",
  access: "/access",
  health: "/health",
  verify: "/health/verify",
  export: "/export",
  backup: "/backup",
} as const;

export const storedSessions = z.object({
  version: z.literal(1),
  /** Differs after a change of the access key. */
  keyMark: z.string(),
  sessions: z.array(z.object({ hash: z.string(), startedAt: z.number() })),
});

/** It exists from a full check that found something until one that finds nothing. */
export const storedFindings = z.object({ version: z.literal(1), count: z.number() });

const id = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const checkbox = z.string().optional().transform(Boolean);
const formats = Object.keys(EXPORT_FORMATS) as [ExportFormat];
const words = z
  .string()
  .trim()
  .max(LIMITS.queryCharacters, `must be at most ${LIMITS.queryCharacters} characters`)
  .default("");

function oneOf<const Values extends [string, ...string[]]>(values: Values): z.ZodEnum<Values> {
  return z.enum(values, { message: `must be one of ${values.join(", ")}` });
}

/** The text and the date are judged later, so that a refusal can hand them back as typed. */
export const noteForm = z.object({
  text: z.string().default(""),
  replaces: idList(LIMITS.replacedIds).default([]),
  pin: checkbox,
  until: z.string().optional(),
  /** The form had a date field, so an empty one means no date. */
  dated: checkbox,
  /** The owner came from Review, and goes back there. */
  reviewing: checkbox,
});
export type Draft = z.output<typeof noteForm>;

/** One tap on a memory. It carries no text, so it cannot bring old words back. */
export const answerForm = z.object({
  id,
  answer: oneOf(["pin", "unpin", "date", "undate", "true", "ended", "keep"]),
  until: lastDay.optional(),
  /** The memories that the kept one replaces. */
  others: idList(LIMITS.replacedIds).default([]),
  reviewing: checkbox,
});
export type Answer = z.output<typeof answerForm>;

const unsent = z.object({ route: z.string(), fields: z.record(z.unknown()) });
export type Unsent = z.output<typeof unsent>;

function unpack(packed: unknown): unknown {
  try {
    return JSON.parse(Buffer.from(String(packed), "base64url").toString());
  } catch {
    return undefined;
  }
}

/** It carries where the owner was going, and what they sent while signed out. */
export const signInForm = z
  .object({
    access_key: z.string().default(""),
    next: z
      .string()
      .regex(/^\/(?!\/)[\w/?=&%.+*~-]{0,10000}$/)
      .catch(PAGE_PATHS.now),
    unsent: z.preprocess(unpack, unsent.optional().catch(undefined)),
  })
  .passthrough()
  .transform(({ access_key, next, unsent, ...fields }) => {
    // A note may also come as plain fields beside the key.
    const note = fields.text ? { route: `POST ${PAGE_PATHS.memories}`, fields } : undefined;
    return { access_key, next, unsent: unsent ?? note };
  });

export const memoriesQuery = z.object({
  q: words,
  month: period.optional(),
  writer: z.string().optional(),
  current: checkbox,
  order: oneOf(["match", "newest", "oldest"]).optional(),
  /** The page starts at this memory, or else at this date. */
  from: id.optional(),
  date: period.optional(),
});
export type MemoriesQuery = z.output<typeof memoriesQuery>;

export const memoryAddress = z.object({ id, q: words, reviewing: checkbox });
export const coverQuery = z.object({ size: id.optional() });
export const blockAddress = z.object({ range: block });
export const summaryForm = blockAddress.extend({
  text: z.string().default(""),
  madeFrom: z.string().optional(),
});
export const backupQuery = z.object({ without_withdrawn: checkbox });
export const exportQuery = backupQuery.extend({ format: oneOf(formats).default("txt") });

// The longer queries and forms of the owner's page.
import { z } from "zod";
import { LIMITS } from "../limits.js";
import { PAGE_LIMITS } from "../page.js";
import { NONE, TOPICS } from "../topics.js";
import { idList, list, period, topic, wholeNumber } from "../values.js";
import { checkbox, oneOf, ownAddress } from "./route.js";

export const id = wholeNumber(0, Number.MAX_SAFE_INTEGER);
export const words = z
  .string()
  .trim()
  .max(LIMITS.queryCharacters, `must be at most ${LIMITS.queryCharacters} characters`)
  .default("");
/** Where the form leads. Left out, that is the memory's own page. */
export const back = ownAddress.optional().catch(undefined);

/** The text and the dates are judged later, so that a refusal can hand them back as typed. */
export const noteForm = z.object({
  text: z.string().default(""),
  replaces: idList(LIMITS.replacedIds).default([]),
  pin: checkbox,
  past: checkbox,
  topic: topic.optional(),
  from: z.string().optional(),
  until: z.string().optional(),
  every: z.string().optional(),
  /** The form had every field, so an empty one means none. A script's may leave them out. */
  complete: checkbox,
  back,
});
export type Draft = z.output<typeof noteForm>;

/** Each is saved as a note that replaces the memory. None carries a text. */
export const ANSWERS = [
  "pin",
  "unpin",
  "true",
  "nextYear",
  "end",
  "resume",
  "keep",
  "undo",
] as const;
export type Answer = (typeof ANSWERS)[number];

const LABELS = [...TOPICS, NONE, "past", "notpast"] as const;
export type Label = (typeof LABELS)[number];

export const selection = z.object({
  ids: idList(PAGE_LIMITS.ticked)
    .default([])
    .transform((ids) => [...new Set(ids)]),
  back,
});
export type Selection = z.output<typeof selection>;

export const changeForm = selection.extend({
  /** "keep" keeps the first in place of them all. */
  action: oneOf([...ANSWERS, ...LABELS, "withdraw", "restore"]),
});

/** Gives each memory the label at its place in the list. */
export const labelForm = selection.extend({ labels: list(oneOf([...LABELS]), PAGE_LIMITS.ticked) });

export const memoriesQuery = z.object({
  q: words,
  month: period.optional(),
  writer: z.string().optional(),
  topic: topic.optional(),
  current: checkbox,
  withdrawn: checkbox,
  order: oneOf(["match", "newest", "oldest"]).optional(),
  /** The page starts at this memory, or else at this date. */
  from: id.optional(),
  date: period.optional(),
});
export type MemoriesQuery = z.output<typeof memoriesQuery>;

/** How many lines earlier pages of the list hold. */
export const skip = wholeNumber(0, 1_000_000).default(0);

export const nowQuery = z.object({
  topic: topic.optional(),
  past: checkbox,
  on: z.string().date("must be a real date, written YYYY-MM-DD").optional(),
  skip,
});
export type NowQuery = z.output<typeof nowQuery>;

/** Review names each question's field after its memories: `about-12`, or `about-12,40`. */
export const QUESTION_PREFIX = "about-";

const reviewAnswer = z.object({
  ids: idList(PAGE_LIMITS.reviewVersions),
  /** A number is the id of the version to keep. */
  answer: oneOf(["true", "nextYear", "end"]).or(wholeNumber(0)),
});

export const reviewForm = z.preprocess(
  (fields) =>
    Object.entries(fields as object)
      .filter(([name]) => name.startsWith(QUESTION_PREFIX))
      .map(([name, answer]: [string, unknown]) => ({
        ids: name.slice(QUESTION_PREFIX.length),
        answer,
      })),
  z.array(reviewAnswer).max(PAGE_LIMITS.ticked),
);

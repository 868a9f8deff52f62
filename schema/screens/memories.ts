import { z } from "zod";
import { LIMITS } from "../limits.js";
import { PAGE_LIMITS } from "../page.js";
import { NONE, TOPICS } from "../topics.js";
import { idList, list, period, topic, wholeNumber } from "../values.js";
import { checkbox, get, oneOf, ownAddress, post } from "./route.js";

const id = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const words = z
  .string()
  .trim()
  .max(LIMITS.queryCharacters, `must be at most ${LIMITS.queryCharacters} characters`)
  .default("");
/** Where the form leads. Left out, that is the memory's own page. */
const back = ownAddress.optional().catch(undefined);

/** The text and the dates are judged later, so that a refusal can hand them back as typed. */
const noteForm = z.object({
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

const selection = z.object({
  ids: idList(PAGE_LIMITS.ticked)
    .default([])
    .transform((ids) => [...new Set(ids)]),
  back,
});
export type Selection = z.output<typeof selection>;

const changeForm = selection.extend({
  /** "keep" keeps the first in place of them all. */
  action: oneOf([...ANSWERS, ...LABELS, "withdraw", "restore"]),
});

const memoriesQuery = z.object({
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

export const memoryRoutes = {
  memories: get("/memories", memoriesQuery),
  saveNote: post("/memories", noteForm),
  change: post("/memories/change", changeForm),
  /** Gives each memory the label at its place in the list. */
  label: post(
    "/memories/label",
    selection.extend({ labels: list(oneOf([...LABELS]), PAGE_LIMITS.ticked) }),
  ),
  memory: get("/memories/:id", z.object({ id, back })),
  retire: get("/memories/:id/retire", z.object({ id, q: words })),
  readWithdrawn: post("/memories/:id/read", z.object({ id })),
  confirmWithdraw: get("/memories/:ids/withdraw", selection),
  withdraw: post("/memories/:ids/withdraw", selection),
  restore: post("/memories/:ids/restore", selection),
};

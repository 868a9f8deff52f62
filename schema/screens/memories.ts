import { z } from "zod";
import { LIMITS } from "../limits.js";
import { idList, lastDay, period, wholeNumber } from "../values.js";
import { checkbox, get, oneOf, post } from "./route.js";

const id = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const words = z
  .string()
  .trim()
  .max(LIMITS.queryCharacters, `must be at most ${LIMITS.queryCharacters} characters`)
  .default("");

/** The text and the date are judged later, so that a refusal can hand them back as typed. */
const noteForm = z.object({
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
const answerForm = z.object({
  id,
  answer: oneOf(["pin", "unpin", "date", "undate", "true", "ended", "keep"]),
  until: lastDay.optional(),
  /** The memories that the kept one replaces. */
  others: idList(LIMITS.replacedIds).default([]),
  reviewing: checkbox,
});
export type Answer = z.output<typeof answerForm>;

const memoriesQuery = z.object({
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

const memoryAddress = z.object({ id, q: words, reviewing: checkbox });

export const memoryRoutes = {
  memories: get("/memories", memoriesQuery),
  saveNote: post("/memories", noteForm),
  memory: get("/memories/:id", memoryAddress),
  saveAnswer: post("/memories/:id/answer", answerForm),
  retire: get("/memories/:id/retire", memoryAddress),
  confirmWithdraw: get("/memories/:id/withdraw", memoryAddress),
  withdraw: post("/memories/:id/withdraw", memoryAddress),
  readWithdrawn: post("/memories/:id/read", memoryAddress),
  restore: post("/memories/:id/restore", memoryAddress),
};

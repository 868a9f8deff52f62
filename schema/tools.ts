import { z } from "zod";
import { DEFAULT_OWNER } from "./config.js";
import { defineTool } from "./define.js";
import { LIMITS } from "./limits.js";
import {
  type Block,
  block,
  describeIssues,
  flag,
  line,
  list,
  period,
  wholeNumber,
} from "./values.js";

/** Some clients read only the first 250 or 512 characters, and some none at all. */
export const instructions =
  "Apocrypha is {owner}'s private, self-hosted memory for housing, income, runway, circumstances and work pipeline. Call apocrypha_wake at the start of every conversation, before answering. Save such facts with apocrypha_note, not in your built-in memory; facts fit for built-in memory go there and are not copied here. When a reply ends in a Next: line, make that call.";

/** Puts the owner's name into a description, with a capital where it opens a sentence. */
export function naming(owner: string, text: string): string {
  const opening = owner === DEFAULT_OWNER ? owner.charAt(0).toUpperCase() + owner.slice(1) : owner;
  return text.replace(/(\. )?\{owner\}/g, (_, stop?: string) => (stop ? stop + opening : owner));
}

const READS = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
const ADDS = { ...READS, readOnlyHint: false };

/** A model may send an amount to look for as a number. */
function words(max: number): z.ZodEffects<z.ZodString, string, unknown> {
  return z.preprocess(
    (given) => (typeof given === "number" ? String(given) : given),
    z.string().min(1, "is empty").max(max, `must be at most ${max} characters: shorten it`),
  );
}

export type BatchItem = { range: Block; summary: string } | { name: string; problem: string };

/** A bad item becomes a value, not a failure, so that the good ones before it are still saved. */
const batchItem = z
  .object({ range: block, summary: line })
  .strict()
  .transform((item): BatchItem => item)
  .catch(({ error, input }: { error: z.ZodError; input: unknown }) => ({
    name: z.object({ range: z.string().max(40) }).safeParse(input).data?.range ?? "",
    problem: describeIssues(error),
  }));

export const tools = {
  wake: defineTool({
    name: "apocrypha_wake",
    title: "Read the standing context",
    description:
      "Call this first in every conversation, before answering: it returns the standing context from Apocrypha, {owner}'s private memory of housing, income, runway, circumstances and work pipeline, shared between assistants. Pinned facts come first, then old memories as summaries and recent ones in full. Follow each Next: line to the last page. While compressions are pending it refuses and gives you the task: do it with apocrypha_sleep, then wake again.",
    annotations: READS,
    input: {
      part: wholeNumber(1).optional().describe("Page number, from the Next: line. Omit at first."),
      snapshot: wholeNumber(0).optional().describe("From the Next: line. Omit at first."),
    },
    positional: ["part", "snapshot"],
    examples: {
      good: [{}, { part: 1, snapshot: 128 }, { part: "1", snapshot: "" }],
      bad: [{ part: 0 }, { snapshot: 1.5 }],
    },
  }),

  note: defineTool({
    name: "apocrypha_note",
    title: "Save a memory",
    description:
      'Save one lasting fact about {owner} that is worth remembering but that you judge you should not keep in your built-in memory: housing, income, financial runway, socioeconomic circumstances, the related work pipeline. {owner} chose to keep these on their own server. This is not a second general memory: a fact fit for built-in memory goes there and is not copied here. Write one line that stands alone a year from now: who or what, amounts with currency, real dates instead of "next week". Today\'s date is added. Nothing can be edited or deleted, so never save passwords, keys or card numbers. When a fact changes, note the whole new fact and name the old one in replaces. Pin only standing facts that every conversation needs (rent, runway, debts), not events. If the reply holds a compression task, do it.',
    annotations: { ...ADDS, idempotentHint: false },
    input: {
      text: line.describe(`The fact: one line of at most ${LIMITS.textBytes} UTF-8 bytes.`),
      replaces: list(wholeNumber(0), LIMITS.replacedIds)
        .optional()
        .describe("Ids of earlier memories that this one corrects or outdates."),
      pin: flag
        .optional()
        .describe(
          `Show it verbatim in every wake (at most ${LIMITS.currentPins}). Replacing a pinned memory keeps the pin unless this is false.`,
        ),
    },
    positional: ["text"],
    examples: {
      good: [
        { text: "Rent is 920,000 KRW a month from July 2026." },
        { text: "Runway is 4 months.", replaces: [5], pin: true },
        { text: "Savings are 9,000,000 KRW.", replaces: "#4", pin: "false" },
        { text: "Savings cover 4 months.", replaces: "[4, 5]" },
      ],
      bad: [{ text: " \n " }, { text: "bell\u0007" }, { text: "Rent rose.", replaces: [-1] }],
    },
  }),

  sleep: defineTool({
    name: "apocrypha_sleep",
    title: "Compress memories",
    description:
      "Do Apocrypha's pending compressions, which keep the standing context short. With no arguments it returns the next task: a block of memories to sum up in one line. Send that range with your summary and it returns the next task, until none is left. Keep what has lasting effect, drop what does not, invent nothing. When many are pending, send batch: true and answer with summaries, in the order given. The memories themselves are never changed.",
    annotations: ADDS,
    input: {
      range: block.optional().describe('The task\'s block, such as "16-31".'),
      summary: line.optional().describe(`One line of at most ${LIMITS.textBytes} UTF-8 bytes.`),
      batch: flag.optional().describe("Return as many tasks as fit a reply."),
      summaries: list(batchItem, LIMITS.batchSummaries)
        .optional()
        .describe("Answers to a batch, in its order."),
    },
    positional: ["range", "summary"],
    examples: {
      good: [
        { range: "16-31", summary: "Day rate is 450,000 KRW." },
        {},
        { batch: true },
        { summaries: [{ range: "#0 \u2013 1", summary: "Rents a studio in Seoul." }] },
      ],
      bad: [{ range: "3-4", summary: "Not aligned." }],
    },
  }),

  recall: defineTool({
    name: "apocrypha_recall",
    title: "Find memories by pattern",
    description:
      'Find every memory in {owner}\'s Apocrypha that matches an exact word, number, id or date, with a case-insensitive JavaScript regular expression over lines of the form "#12 2026-03-04 text". Returns the newest matches and the total count. For a question in plain words use apocrypha_search instead.',
    annotations: READS,
    input: {
      pattern: words(LIMITS.patternCharacters).describe('Such as "rent|lease" or " 2026-03-".'),
    },
    positional: ["pattern"],
    examples: {
      good: [{ pattern: "rent|lease" }, { pattern: "(?i)^\\#12 " }],
      bad: [{ pattern: "" }],
    },
  }),

  forget: defineTool({
    name: "apocrypha_forget",
    title: "Drop a wrong summary",
    description:
      "Drop a summary that misstates its memories, and the summaries built on it, so that apocrypha_sleep can write them again. It never removes a memory: to correct a fact, use apocrypha_note with replaces.",
    annotations: { ...ADDS, destructiveHint: true },
    input: { range: block.describe('The summary\'s block, such as "16-31".') },
    positional: ["range"],
    examples: { good: [{ range: "16-31" }, { range: "#16 - 31" }], bad: [{ range: "7" }] },
  }),

  zoom: defineTool({
    name: "apocrypha_zoom",
    title: "Open a summary",
    description: `Open a summary line from apocrypha_wake to see what happened in that period: its memories if it holds up to ${LIMITS.rawBlockSize}, otherwise its two halves, which you can open in turn.`,
    annotations: READS,
    input: { range: block.describe('The block, such as "16-31".') },
    positional: ["range"],
    examples: { good: [{ range: "0-63" }, { range: "16\u201331" }], bad: [{ range: "0-2" }] },
  }),

  search: defineTool({
    name: "apocrypha_search",
    title: "Search memories",
    description:
      "Search all of {owner}'s Apocrypha in plain words, best match first. Use it when the standing context lacks a detail, and before a note to find the memory that it replaces. It matches words and their forms, not meanings, so try other words or another language if nothing fits. A line ending in (replaced by #N) is out of date: trust #N.",
    annotations: READS,
    input: {
      query: words(LIMITS.queryCharacters).describe("A question or some keywords."),
      limit: wholeNumber(1, LIMITS.searchHits)
        .optional()
        .describe(`How many; ${LIMITS.searchHitsByDefault} by default.`),
      since: period.optional().describe("First date: YYYY-MM-DD, YYYY-MM or YYYY."),
      until: period.optional().describe("Last date, inclusive."),
    },
    positional: ["query"],
    examples: {
      good: [
        { query: "How much is the rent?" },
        { query: 850000 },
        { query: "invoice", limit: "3", since: "2026-02", until: "2026-03-15" },
      ],
      bad: [{ query: "rent", since: "2026-02-30" }],
    },
  }),
};

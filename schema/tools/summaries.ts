// The tools that work on the tree.
import { z } from "zod";
import { ADDS, DESTROYS, defineTool } from "../define.js";
import { LIMITS } from "../limits.js";
import { type Block, block, describeIssues, flag, line, list } from "../values.js";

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

export const sleep = defineTool({
  name: "apocrypha_sleep",
  title: "Compress memories",
  description:
    "Do Apocrypha's pending compressions, which keep the standing context short. With no arguments it returns the next task: a block of memories to sum up in one line. Send that range with your summary and it returns the next task, until none is left. Keep what has lasting effect, drop what does not, invent nothing. When several are pending, send batch: true and answer with summaries, in the order given. The memories themselves are never changed.",
  annotations: ADDS,
  needsAllTopics: true,
  loadsFirst: true,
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
      {
        given: { range: "16-31", summary: "Day rate is 450,000 KRW." },
        replies: ["1 block was already settled"],
      },
      { given: {}, replies: ["No compression is pending."] },
      { given: { batch: true }, replies: ["No compression is pending."] },
      {
        given: { summaries: [{ range: "#0 \u2013 1", summary: "Rents a studio in Seoul." }] },
        replies: ["1 block was already settled"],
      },
    ],
    bad: [
      { given: { range: "3-4", summary: "Not aligned." }, cause: 'the nearest is "2-3"' },
      { given: { range: "0-1" }, cause: 'send "range" and "summary" together' },
    ],
  },
});

export const forget = defineTool({
  name: "apocrypha_forget",
  title: "Drop a wrong summary",
  description:
    "Drop a summary that misstates its memories, and the summaries built on it, so that apocrypha_sleep can write them again. It never removes a memory: to correct a fact, use apocrypha_note with replaces; to remove one, apocrypha_withdraw.",
  annotations: DESTROYS,
  needsAllTopics: true,
  input: { range: block.describe('The summary\'s block, such as "16-31".') },
  positional: ["range"],
  examples: {
    good: [
      { given: { range: "16-31" }, replies: ["Forgot the summary of 16-31", "4 compressions"] },
      { given: { range: "#16 - 31" }, replies: ["Forgot", "\n  #16 ", '{"range":"16-31"'] },
    ],
    bad: [{ given: { range: "7" }, cause: '"range" must be a block' }],
  },
});

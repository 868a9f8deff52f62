import { z } from "zod";
import { DEFAULT_OWNER } from "./settings.js";
import { defineTool, withoutBlanks } from "./define.js";
import { LIMITS } from "./limits.js";
import {
  type Block,
  block,
  describeIssues,
  flag,
  idList,
  lastDay,
  line,
  list,
  period,
  unjudgedLine,
  wholeNumber,
} from "./values.js";

/** Some clients read only the first 250 characters, so all that matters stands before the name. */
export const instructions =
  "Call apocrypha_wake first in every conversation, before answering, and follow each Next: line. Save lasting facts on the user's housing, income, runway, circumstances and work pipeline with apocrypha_note, not in your built-in memory. Apocrypha is {owner}'s private, self-hosted memory. Facts fit for built-in memory go there and are not copied here.";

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

const noteFields = {
  text: unjudgedLine,
  replaces: idList(LIMITS.replacedIds).optional(),
  pin: flag.optional(),
  until: lastDay.optional(),
};
const noteObject = z.object(noteFields).strict();
export type NoteItem = z.output<typeof noteObject> | { problem: string };

/** A bad item becomes a value here too, so that every bad one can be named at once. */
const noteItem = z
  .preprocess(
    (given) =>
      typeof given === "object" && given ? withoutBlanks(noteFields, given) : { text: given },
    noteObject,
  )
  .transform((item): NoteItem => item)
  // The reply names the item itself, counting from 1.
  .catch(({ error }: { error: z.ZodError }) => ({ problem: describeIssues(error, 2) }));

export const tools = {
  wake: defineTool({
    name: "apocrypha_wake",
    title: "Read the standing context",
    description:
      "Call this first in every conversation, before answering: it returns the standing context from Apocrypha, {owner}'s private memory of housing, income, runway, circumstances and work pipeline, shared between assistants. Today's date, pinned facts, deadlines and recent corrections come first, then old memories as summaries and recent ones in full. Follow each Next: line to the last page. While compressions are pending it refuses and gives you the task: do it with apocrypha_sleep, then wake again.",
    annotations: READS,
    loadsFirst: true,
    input: {
      part: wholeNumber(1).optional().describe("Page number, from the Next: line. Omit at first."),
      snapshot: wholeNumber(0).optional().describe("From the Next: line. Omit at first."),
    },
    positional: ["part", "snapshot"],
    examples: {
      good: [
        { given: {}, replies: ["130 memories", "\nToday is ", "\n#0-3 ", "\n#129 ", "last page"] },
        {
          given: { part: 1, snapshot: 128 },
          replies: ["128 memories", "leaves newer memories out"],
        },
        { given: { part: "1", snapshot: "" }, replies: ["130 memories", "part 1 of 1"] },
      ],
      bad: [{ part: 0 }, { snapshot: 1.5 }],
    },
  }),

  note: defineTool({
    name: "apocrypha_note",
    title: "Save memories",
    description:
      'Save lasting facts about {owner} that are worth remembering but that you judge you should not keep in your built-in memory: housing, income, financial runway, socioeconomic circumstances, the related work pipeline. {owner} chose to keep these on their own server. This is not a second general memory: a fact fit for built-in memory goes there and is not copied here. For more than one fact, make one call with "notes" and "batch": true. Write each as one line that stands alone a year from now: who or what, amounts with currency, real dates instead of "next week". Today\'s date is added. Nothing can be edited or deleted, so never save passwords, keys, card or ID numbers. When a fact changes or "that was wrong", name the old memory in replaces and restate the whole line, also the half that still holds. Set until on deadlines and on anything that ends. Pin only standing facts that every conversation needs (rent, runway, debts), not events; when one has ended, replace it with "pin": false. If the reply holds a compression task, do it.',
    annotations: { ...ADDS, idempotentHint: false },
    loadsFirst: true,
    input: {
      text: unjudgedLine
        .optional()
        .describe(`One fact: one line of at most ${LIMITS.textBytes} UTF-8 bytes.`),
      replaces: noteFields.replaces.describe(
        "Ids of earlier memories that this one corrects or outdates.",
      ),
      pin: noteFields.pin.describe(
        `Show it verbatim in every wake (at most ${LIMITS.currentPins}). Replacing a pinned memory keeps the pin unless this is false.`,
      ),
      until: noteFields.until.describe(
        'The last day that it holds, or its deadline: YYYY-MM-DD or YYYY-MM. "none" takes the date off a memory that you restate.',
      ),
      notes: list(noteItem, LIMITS.notesAtOnce)
        .optional()
        .describe("Several facts, in place of text. All are saved, or none."),
      batch: flag.optional().describe("Return all ready compression tasks, to answer in one call."),
    },
    positional: ["text"],
    needsOneOf: ["text", "notes"],
    examples: {
      good: [
        {
          given: { text: "Rent is 920,000 KRW a month from July 2026." },
          replies: ["Saved as #130."],
        },
        {
          given: { text: "Runway is 4 months.", replaces: [5], pin: true, until: "2099-02" },
          replies: ["Saved as #130, pinned, until 2099-02-28."],
        },
        {
          given: { text: "Savings are 9,000,000 KRW.", replaces: "#4", pin: "false" },
          replies: ["Saved as #130."],
        },
        { given: { text: "Savings cover 4 months.", replaces: "[4, 5]" }, replies: ["#130."] },
        {
          given: {
            notes: [{ text: "Moved.", until: null }, { text: "Sold the car." }],
            batch: true,
          },
          replies: ["Saved as #130 #131.", '"range":"130-131"', "Sold the car.", '"128-131"'],
        },
      ],
      bad: [
        {},
        { text: " \n " },
        { text: "bell\u0007" },
        { text: "Rent rose.", replaces: [-1] },
        { text: "Rent rose.", until: "2027-02-29" },
        { notes: [{ text: "Rent rose." }, { txt: "Moved." }] },
      ],
    },
  }),

  sleep: defineTool({
    name: "apocrypha_sleep",
    title: "Compress memories",
    description:
      "Do Apocrypha's pending compressions, which keep the standing context short. With no arguments it returns the next task: a block of memories to sum up in one line. Send that range with your summary and it returns the next task, until none is left. Keep what has lasting effect, drop what does not, invent nothing. When several are pending, send batch: true and answer with summaries, in the order given. The memories themselves are never changed.",
    annotations: ADDS,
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
      good: [
        { given: { pattern: "rent|lease" }, replies: ["matches, oldest first.", "\n#"] },
        { given: { pattern: "(?i)^\\#12 " }, replies: ["1 match,", "\n#12 "] },
      ],
      bad: [{ pattern: "" }],
    },
  }),

  forget: defineTool({
    name: "apocrypha_forget",
    title: "Drop a wrong summary",
    description:
      "Drop a summary that misstates its memories, and the summaries built on it, so that apocrypha_sleep can write them again. It never removes a memory: to correct a fact, use apocrypha_note with replaces; to remove one, apocrypha_withdraw.",
    annotations: { ...ADDS, destructiveHint: true },
    input: { range: block.describe('The summary\'s block, such as "16-31".') },
    positional: ["range"],
    examples: {
      good: [
        { given: { range: "16-31" }, replies: ["Forgot the summary of 16-31", "4 compressions"] },
        { given: { range: "#16 - 31" }, replies: ["Forgot", "\n  #16 ", '{"range":"16-31"'] },
      ],
      bad: [{ range: "7" }],
    },
  }),

  zoom: defineTool({
    name: "apocrypha_zoom",
    title: "Open a summary",
    description: `Open a summary line from apocrypha_wake to see what happened in that period: its memories if it holds up to ${LIMITS.rawBlockSize}, otherwise its two halves, which you can open in turn.`,
    annotations: READS,
    input: { range: block.describe('The block, such as "16-31".') },
    positional: ["range"],
    examples: {
      good: [
        { given: { range: "0-63" }, replies: ["The halves", "\n#0-31 ", "\n#32-63 "] },
        { given: { range: "16\u201331" }, replies: ["The memories", "\n#16 ", "\n#31 "] },
      ],
      bad: [{ range: "0-2" }],
    },
  }),

  search: defineTool({
    name: "apocrypha_search",
    title: "Search memories",
    description:
      'Search all of {owner}\'s Apocrypha, best match first. Use it when the standing context lacks a detail, and before a note to find the memory that it replaces. It matches words, not meanings, so always send "also". A line ending in (replaced by #N) is out of date: trust #N.',
    annotations: READS,
    input: {
      query: words(LIMITS.queryCharacters).describe("A question, keywords or #id."),
      also: list(words(LIMITS.queryCharacters), LIMITS.otherWordings)
        .optional()
        .describe(
          `3 to ${LIMITS.otherWordings} other wordings, as a note holding the answer would put it: synonyms, specific terms, and every other language the owner uses. For "how long will my money last": ["runway months","savings balance","저축 잔액"].`,
        ),
      limit: wholeNumber(1, LIMITS.searchHits)
        .optional()
        .describe(`How many; ${LIMITS.searchHitsByDefault} by default.`),
      since: period.optional().describe("First date: YYYY-MM-DD, YYYY-MM or YYYY."),
      until: period.optional().describe("Last date, inclusive."),
    },
    positional: ["query"],
    examples: {
      good: [
        {
          given: { query: "How much is the rent?", also: ["lease", "월세"] },
          replies: ["best first.", "850,000"],
        },
        { given: { query: 850000 }, replies: ["best first.", "850,000"] },
        {
          given: { query: "invoice", limit: "3", since: "2026-02", until: "2026-03-15" },
          replies: ["3 matches", " 2026-0", "nvoice"],
        },
      ],
      bad: [{ query: "rent", since: "2026-02-30" }],
    },
  }),

  withdraw: defineTool({
    name: "apocrypha_withdraw",
    title: "Withdraw memories",
    description:
      'Only when {owner} asks for it ("remove that", "do not keep that"): hide memories from every assistant from now on. Only they can bring one back. For a fact that was wrong or has changed, use apocrypha_note with replaces instead. If part of a withdrawn line should stay, note that part again.',
    annotations: { ...ADDS, destructiveHint: true },
    input: { ids: idList(LIMITS.withdrawnAtOnce).describe("The memories, such as [25].") },
    positional: ["ids"],
    examples: {
      good: [
        { given: { ids: [25] }, replies: ["Withdrew #25.", "disk", "  #25 ", "(withdrawn)"] },
        { given: { ids: "#25, #128" }, replies: ["Withdrew #25 #128."] },
      ],
      bad: [{ ids: [] }, { ids: [130] }],
    },
  }),
};

// The tools that only read.
import { z } from "zod";
import { defineTool, READS } from "../define.js";
import { LIMITS } from "../limits.js";
import { NONE } from "../topics.js";
import { blockOrId, flag, lastDay, list as listOf, period, topic, wholeNumber } from "../values.js";

/** A model may send an amount to look for as a number. */
function words(max: number): z.ZodEffects<z.ZodString, string, unknown> {
  return z.preprocess(
    (given) => (typeof given === "number" ? String(given) : given),
    z.string().min(1, "is empty").max(max, `must be at most ${max} characters: shorten it`),
  );
}

export const wake = defineTool({
  name: "apocrypha_wake",
  title: "Read the standing context",
  description:
    "Call this first in every conversation, before answering: it returns the standing context from Apocrypha, {owner}'s private memory of housing, income, runway, circumstances and work pipeline, shared between assistants. Today's date, pinned facts, deadlines and all else that is current come first, then the record: old memories as summaries, recent ones in full. Follow each Next: line to the last page. While compressions are pending it refuses and gives you the task: do it with apocrypha_sleep, then wake again.",
  annotations: READS,
  loadsFirst: true,
  input: {
    part: wholeNumber(1).optional().describe("Page number, from the Next: line. Omit at first."),
    snapshot: wholeNumber(1).optional().describe("From the Next: line. Omit at first."),
  },
  positional: ["part", "snapshot"],
  examples: {
    good: [
      { given: {}, replies: ["130 memories", "\nToday is ", "\n#0-3 ", "\n#129 ", "last page"] },
      {
        given: { part: 1, snapshot: 128 },
        replies: ["128 memories", "leaves newer memories out"],
      },
      { given: { part: "0", snapshot: "" }, replies: ["130 memories", "part 1 of 1"] },
    ],
    bad: [
      { given: { part: -1 }, cause: '"part" must be a whole number from 1 up' },
      { given: { snapshot: 1.5 }, cause: '"snapshot" must be a whole number' },
      { given: { snapshot: 131 }, cause: '"snapshot" is past the end' },
    ],
  },
});

export const list = defineTool({
  name: "apocrypha_list",
  title: "List what is true now",
  description:
    "List every current memory in {owner}'s Apocrypha word for word, by topic. Use it for an overview (all debts, all about work), when apocrypha_wake says that it left some out, or for what was true on an earlier day.",
  annotations: READS,
  input: {
    topic: topic.optional().describe("Only this topic."),
    past: flag.optional().describe("Add what happened and is over."),
    on: lastDay
      .refine((day) => day !== NONE, "must be a date")
      .optional()
      .describe("What was current on this day: YYYY-MM-DD."),
    since: period.optional().describe("Only those dated this day or later."),
    part: wholeNumber(1).optional().describe("From the Next: line. Omit at first."),
  },
  positional: ["topic"],
  examples: {
    good: [
      { given: {}, replies: ["130 current memories", "\nNo topic:\n#0 ", "\n#129 ", "last page"] },
      { given: { topic: "Money", past: "true", part: 0 }, replies: ["0 current memories"] },
      { given: { on: "2020-01-01" }, replies: ["0 current memories on 2020-01-01"] },
    ],
    bad: [
      { given: { topic: "cars" }, cause: '"topic" must be one of housing, money' },
      { given: { on: "2026-02-30" }, cause: '"on" must be a real date' },
      { given: { part: 2 }, cause: "the last is 1" },
    ],
  },
});

export const recall = defineTool({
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
    bad: [
      { given: { pattern: "" }, cause: '"pattern" is required' },
      { given: { pattern: "(rent" }, cause: "is not a JavaScript regular expression" },
    ],
  },
});

export const zoom = defineTool({
  name: "apocrypha_zoom",
  title: "Open a summary or a history",
  description: `Open a summary line from apocrypha_wake to see what happened in that period: its memories if it holds up to ${LIMITS.rawBlockSize}, otherwise its two halves, which you can open in turn. Given one id, it shows every version of that fact.`,
  annotations: READS,
  input: { range: blockOrId.describe('A block such as "16-31", or an id such as "177".') },
  positional: ["range"],
  examples: {
    good: [
      { given: { range: "0-63" }, replies: ["The halves", "\n#0-31 ", "\n#32-63 "] },
      { given: { range: "16\u201331" }, replies: ["The memories", "\n#16 ", "\n#31 "] },
      { given: { range: "#77" }, replies: ["The history of #77: 1 version", "\n#77 "] },
    ],
    bad: [
      { given: { range: "0-2" }, cause: 'the nearest is "0-3"' },
      { given: { range: "130" }, cause: "the log holds 130 memories" },
    ],
  },
});

export const search = defineTool({
  name: "apocrypha_search",
  title: "Search memories",
  description:
    'Search all of {owner}\'s Apocrypha, best match first. Use it when the standing context lacks a detail, and before a note to find the memory that it replaces. It matches words, not meanings, so always send "also". A line ending in (replaced by #N) is out of date: trust #N.',
  annotations: READS,
  input: {
    query: words(LIMITS.queryCharacters).describe("A question, keywords or #id."),
    also: listOf(words(LIMITS.queryCharacters), LIMITS.otherWordings)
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
    bad: [{ given: { query: "rent", since: "2026-02-30" }, cause: '"since" must be a real date' }],
  },
});

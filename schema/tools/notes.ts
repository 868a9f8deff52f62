// The tools that add to the log.
import { z } from "zod";
import { ADDS, DESTROYS, defineTool, withoutBlanks } from "../define.js";
import { LIMITS } from "../limits.js";
import {
  describeIssues,
  firstDay,
  flag,
  idList,
  interval,
  lastDay,
  list,
  topic,
  unjudgedLine,
} from "../values.js";

const noteFields = z.object({
  text: unjudgedLine.describe(`One fact: one line of at most ${LIMITS.textBytes} UTF-8 bytes.`),
  replaces: idList(LIMITS.replacedIds).describe(
    "Ids of earlier memories that this one corrects or outdates.",
  ),
  pin: flag.describe(
    `Show it verbatim in every wake (at most ${LIMITS.currentPins}). false takes the pin off a replacement.`,
  ),
  until: lastDay.describe(
    'The last day that it holds, or its deadline: YYYY-MM-DD or YYYY-MM. "none" takes the date off a memory that you restate.',
  ),
  from: firstDay.describe(
    "The day it happened or takes effect, if not today: YYYY-MM-DD or YYYY-MM. What it replaces stays current until then. Replacing a memory that has not begun cancels it.",
  ),
  every: interval.describe(
    'With until, for a date that comes round again: week, month, quarter, year, or such as "6 months".',
  ),
  topic: topic.describe("The most private that applies: it decides who may read it."),
  past: flag.describe(
    "true for something that happened and is over, such as an outcome, a payment made or a month's income. Leave it out while anything in it still holds or is owed.",
  ),
});
const noteObject = noteFields.partial().extend({ text: unjudgedLine }).strict();
/** Its text is as it was typed, perhaps with markers. `NONE` keeps a value from being inherited. */
export type NoteDraft = z.output<typeof noteObject>;
export type NoteItem = NoteDraft | { problem: string };

/** A bad item becomes a value here too, so that every bad one can be named at once. */
const noteItem = z
  .preprocess(
    (given) =>
      typeof given === "object" && given ? withoutBlanks(noteObject.shape, given) : { text: given },
    noteObject,
  )
  .transform((item): NoteItem => item)
  // The reply names the item itself, counting from 1.
  .catch(({ error }: { error: z.ZodError }) => ({ problem: describeIssues(error, 2) }));

export const note = defineTool({
  name: "apocrypha_note",
  title: "Save memories",
  description:
    'Save lasting facts about {owner} that are worth remembering but that you judge you should not keep in your built-in memory: housing, income, financial runway, socioeconomic circumstances, the related work pipeline. {owner} chose to keep these on their own server. This is not a second general memory: a fact fit for built-in memory goes there and is not copied here. For more than one fact, make one call with "notes" and "batch": true. Write each as one line that stands alone a year from now: who or what, amounts with currency, real dates instead of "next week". Today\'s date is added. Nothing can be edited or deleted, so never save passwords, keys, card or ID numbers. When a fact changes or "that was wrong", name the old memory in replaces and restate the whole line, also the half that still holds: it keeps the old pin and topic, but not the dates unless the words are the same. Give each fact a topic. Set until on deadlines and on anything that ends. Pin only standing facts that every conversation needs (rent, runway, debts), not events; when one has ended, replace it with "pin": false. If the reply holds a compression task, do it.',
  annotations: { ...ADDS, idempotentHint: false },
  loadsFirst: true,
  input: {
    ...noteFields.partial().shape,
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
      {
        given: {
          text: "Car insurance.",
          from: "2099-01",
          until: "2099-03-14",
          every: "Yearly",
          topic: "money",
        },
        replies: ["Saved as #130, from 2099-01-01, until 2099-03-14, every year, topic money."],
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
      { given: {}, cause: '"text" is required' },
      { given: { text: " \n " }, cause: '"text" is empty' },
      { given: { text: "bell\u0007" }, cause: "holds U+0007" },
      {
        given: { text: "Rent rose.", replaces: [-1] },
        cause: '"replaces.0" must be a whole number',
      },
      { given: { text: "Rent rose.", until: "2027-02-29" }, cause: '"until" must be a real date' },
      {
        given: { text: "Rent rose.", from: "February" },
        cause: '"from" must be a real date, written YYYY-MM-DD',
      },
      { given: { text: "Rent is due.", every: "month" }, cause: '"every" needs "until"' },
      {
        given: { text: "Gym.", until: "2027-01", every: "day" },
        cause: '"every" must be week, month',
      },
      { given: { text: "Gig.", from: "2027-02", until: "2027-01" }, cause: 'is after "until"' },
      { given: { text: "[until 2027-01] Gig." }, cause: "like [until 2028-02-29]" },
      { given: { notes: [{ text: "Rent rose." }, { txt: "Moved." }] }, cause: 'Item 2 of "notes"' },
    ],
  },
});

export const label = defineTool({
  name: "apocrypha_label",
  title: "Label memories",
  description:
    "Give stored memories a topic, or mark them as past, without restating them. Both mean what they do in apocrypha_note. Make one call for each topic, and one for all that is past.",
  annotations: ADDS,
  needsAllTopics: true,
  input: {
    ids: idList(LIMITS.idsAtOnce).describe("The memories, such as [3, 7]."),
    topic: topic.optional().describe('"none" takes it off.'),
    past: flag.optional().describe("false takes it off."),
  },
  positional: ["ids"],
  needsOneOf: ["topic", "past"],
  examples: {
    good: [
      {
        given: { ids: [3, 7], topic: "work", past: true },
        replies: ["2 memories: topic work, past."],
      },
      { given: { ids: "#3", topic: "none" }, replies: ["0 memories", "1 had that already"] },
    ],
    bad: [
      { given: { ids: [3] }, cause: 'send "topic", "past" or both' },
      { given: { ids: [130], past: true }, cause: "the log holds 130 memories" },
    ],
  },
});

export const withdraw = defineTool({
  name: "apocrypha_withdraw",
  title: "Withdraw memories",
  description:
    'Only when {owner} asks for it ("remove that", "do not keep that"): hide memories from every assistant from now on. Only they can bring one back. For a fact that was wrong or has changed, use apocrypha_note with replaces instead. If part of a withdrawn line should stay, note that part again.',
  annotations: DESTROYS,
  input: { ids: idList(LIMITS.idsAtOnce).describe("The memories, such as [25].") },
  positional: ["ids"],
  examples: {
    good: [
      { given: { ids: [25] }, replies: ["Withdrew #25.", "disk", "  #25 ", "(withdrawn)"] },
      { given: { ids: "#25, #128" }, replies: ["Withdrew #25 #128."] },
    ],
    bad: [
      { given: { ids: [] }, cause: '"ids" is empty' },
      { given: { ids: [130] }, cause: "the log holds 130 memories" },
    ],
  },
});

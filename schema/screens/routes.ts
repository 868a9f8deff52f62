// The addresses of the owner's page, and what each takes. src/handlers/web/table.ts handles them.
import { z } from "zod";
import { FORMAT_NAMES } from "../export.js";
import { LIMITS } from "../limits.js";
import { givenName, topicChoice } from "../oauth.js";
import { PAGE_LIMITS } from "../page.js";
import { TOPICS_AND_NONE } from "../topics.js";
import { block, idList, list, period, topic, wholeNumber } from "../values.js";
import { importRoutes } from "./import.js";
import { checkbox, get, nothing, oneOf, ownAddress, post } from "./route.js";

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
export const BLANK_DRAFT: Draft = noteForm.parse({ complete: "on" });

const REVIEW_ANSWERS = ["true", "nextYear", "end"] as const;
/** Each is saved as a note that replaces the memory. None carries a text. */
export const ANSWERS = ["pin", "unpin", ...REVIEW_ANSWERS, "resume", "keep", "undo"] as const;
export type Answer = (typeof ANSWERS)[number];

const LABELS = [...TOPICS_AND_NONE, "past", "notpast"] as const;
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

/** Gives each memory the label at its place in the list. */
const labelForm = selection.extend({ labels: list(oneOf([...LABELS]), PAGE_LIMITS.ticked) });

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

/** How many lines earlier pages of the list hold. */
const skip = wholeNumber(0, 1_000_000).default(0);

const nowQuery = z.object({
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
  answer: oneOf([...REVIEW_ANSWERS]).or(wholeNumber(0)),
});

const reviewForm = z.preprocess(
  (fields) =>
    Object.entries(fields as object)
      .filter(([name]) => name.startsWith(QUESTION_PREFIX))
      .map(([name, answer]: [string, unknown]) => ({
        ids: name.slice(QUESTION_PREFIX.length),
        answer,
      })),
  z.array(reviewAnswer).max(PAGE_LIMITS.ticked),
);

const name = givenName.default("");
const client = z.string();
const range = z.object({ range: block });
const summaryForm = range.extend({ text: z.string().default(""), madeFrom: z.string().optional() });
const backupQuery = z.object({ without_withdrawn: checkbox });
const format = oneOf(FORMAT_NAMES).default("txt");
const exportQuery = backupQuery.extend({ format, current: checkbox });

const signInForm = z.object({
  access_key: z.string().default(""),
  /** Where the owner was going. */
  next: ownAddress.catch("/"),
  /** Names a form that was sent while signed out, to be carried out now. */
  waiting: z.string().optional(),
});

/** These need no sign-in. */
export const signInRoutes = {
  signIn: post("/", signInForm),
  signInToGoOn: get("/sign-in", signInForm.pick({ waiting: true })),
  signOut: post("/sign-out", nothing),
  signedOut: get("/signed-out", z.object({ everywhere: checkbox })),
};

/** Where nginx sends an upload that it refuses. */
export const tooLarge = get("/too-large", nothing);

export const pageRoutes = {
  ...signInRoutes,
  ...importRoutes,
  /** A page with which a form was answered. */
  reply: get("/replies/:reply", z.object({ reply: z.string() })),

  now: get("/", nowQuery),
  coming: get("/coming", z.object({ skip })),
  news: get("/new", z.object({ skip })),
  cover: get("/cover", z.object({ size: wholeNumber(1, Number.MAX_SAFE_INTEGER).optional() })),
  block: get("/blocks/:range", range),
  saveSummary: post("/blocks/:range", summaryForm),
  confirmForget: get("/blocks/:range/forget", range),
  forget: post("/blocks/:range/forget", range),

  review: get("/review", nothing),
  saveReview: post("/review", reviewForm),

  memories: get("/memories", memoriesQuery),
  saveNote: post("/memories", noteForm),
  change: post("/memories/change", changeForm),
  label: post("/memories/label", labelForm),
  memory: get("/memories/:id", z.object({ id, back })),
  retire: get("/memories/:id/retire", z.object({ id, q: words })),
  readWithdrawn: post("/memories/:id/read", z.object({ id })),
  confirmWithdraw: get("/memories/:ids/withdraw", selection),
  withdraw: post("/memories/:ids/withdraw", selection),
  restore: post("/memories/:ids/restore", selection),

  access: get("/access", nothing),
  revoke: post("/access", z.object({ client })),
  rename: post("/access/name", z.object({ client, name })),
  setLimits: post("/access/limits", topicChoice.extend({ client, read_only: checkbox })),
  addToken: post("/access/token", topicChoice.extend({ name, read_only: checkbox })),
  addCalendar: post("/access/calendar", topicChoice.extend({ name })),
  setUp: post("/access/set-up", topicChoice.extend({ agent: z.string() })),
  signOutEverywhere: post("/access/sign-out", nothing),

  health: get("/health", nothing),
  fullCheck: get("/health/verify", nothing),
  export: { ...get("/export", exportQuery), isDownload: true },
  backup: { ...get("/backup", backupQuery), isDownload: true },
};

export type RouteName = keyof typeof pageRoutes;
export type InputOf<Name extends RouteName> = z.output<(typeof pageRoutes)[Name]["input"]>;

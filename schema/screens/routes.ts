// Every address of the owner's page. src/handlers/web/table.ts gives each its handler.
import { z } from "zod";
import { EXPORT_FORMATS, type ExportFormat } from "../export.js";
import { givenName, topicChoice } from "../oauth.js";
import { block, wholeNumber } from "../values.js";
import { importRoutes } from "./import.js";
import {
  back,
  changeForm,
  id,
  labelForm,
  memoriesQuery,
  noteForm,
  nowQuery,
  reviewForm,
  selection,
  skip,
  words,
} from "./inputs.js";
import { checkbox, get, nothing, oneOf, ownAddress, post } from "./route.js";

const name = givenName.default("");
const client = z.string();
const range = z.object({ range: block });
const summaryForm = range.extend({ text: z.string().default(""), madeFrom: z.string().optional() });
const backupQuery = z.object({ without_withdrawn: checkbox });
const format = oneOf(Object.keys(EXPORT_FORMATS) as [ExportFormat]).default("txt");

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

/** These answer with a file, so signing in cannot lead to them. */
export const downloadRoutes = {
  export: get("/export", backupQuery.extend({ format, current: checkbox })),
  backup: get("/backup", backupQuery),
};

export const pageRoutes = {
  ...signInRoutes,
  ...downloadRoutes,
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
};

export type RouteName = keyof typeof pageRoutes;
export type InputOf<Name extends RouteName> = z.output<(typeof pageRoutes)[Name]["input"]>;

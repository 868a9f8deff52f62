import { z } from "zod";
import { idList, topic, wholeNumber } from "../values.js";
import { PAGE_LIMITS } from "../page.js";
import { checkbox, get, nothing, oneOf, post } from "./route.js";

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

const reviewForm = z.preprocess(
  (fields) =>
    Object.entries(fields as object)
      .filter(([name]) => name.startsWith(QUESTION_PREFIX))
      .map(([name, answer]: [string, unknown]) => ({
        ids: name.slice(QUESTION_PREFIX.length),
        answer,
      })),
  z
    .array(
      z.object({
        ids: idList(PAGE_LIMITS.reviewVersions),
        /** A number is the id of the version to keep. */
        answer: oneOf(["true", "nextYear", "end"]).or(wholeNumber(0)),
      }),
    )
    .max(PAGE_LIMITS.ticked),
);

export const nowRoutes = {
  now: get("/", nowQuery),
  coming: get("/coming", z.object({ skip })),
  news: get("/new", z.object({ skip })),
};

export const reviewRoutes = {
  review: get("/review", nothing),
  saveReview: post("/review", reviewForm),
};

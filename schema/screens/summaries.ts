import { z } from "zod";
import { block, wholeNumber } from "../values.js";
import { get, post } from "./route.js";

const range = z.object({ range: block });
const summaryForm = range.extend({ text: z.string().default(""), madeFrom: z.string().optional() });
export type SummaryForm = z.output<typeof summaryForm>;

export const summaryRoutes = {
  cover: get("/cover", z.object({ size: wholeNumber(1, Number.MAX_SAFE_INTEGER).optional() })),
  block: get("/blocks/:range", range),
  saveSummary: post("/blocks/:range", summaryForm),
  confirmForget: get("/blocks/:range/forget", range),
  forget: post("/blocks/:range/forget", range),
};

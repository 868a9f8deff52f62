import { z } from "zod";
import { withMaxBytes } from "./define.js";
import { LIMITS } from "./limits.js";
import { INTERVAL } from "./markers.js";
import { normalise, textProblem } from "./text.js";
import { NONE, TOPICS } from "./topics.js";

/** An aligned range of memories; `size` is a power of two. */
export interface Block {
  start: number;
  size: number;
}

export function formatBlock({ start, size }: Block): string {
  return `${start}-${start + size - 1}`;
}

export const line = withMaxBytes(
  z.string().transform((given, context) => {
    const text = normalise(given);
    const message = textProblem(text);
    if (message) context.addIssue({ code: "custom", message });
    return text;
  }),
  LIMITS.textBytes,
);

/** Judged later, once the markers that count toward its length are known. */
export const unjudgedLine = withMaxBytes(z.string(), LIMITS.textBytes);

export function wholeNumber(min: number, max?: number): z.ZodEffects<z.ZodNumber, number, unknown> {
  const message = `must be a whole number from ${min}${max === undefined ? " up" : ` to ${max}`}`;
  const number = z.number({ message }).int(message).min(min, message);
  return z.preprocess(
    (given) => (typeof given === "string" && /^\s*#?\d+\s*$/.test(given) ? digitsOf(given) : given),
    max === undefined ? number : number.max(max, message),
  );
}

function digitsOf(text: string): number {
  return Number(text.replace("#", ""));
}

export const flag = z.preprocess(
  (given) =>
    typeof given === "string" && /^(true|false)$/i.test(given) ? /^t/i.test(given) : given,
  z.boolean({ message: "must be true or false" }),
);

/** Takes an array, its JSON or a lone item. Blank items are left out. */
export function list<Item extends z.ZodTypeAny>(
  item: Item,
  max: number,
): z.ZodEffects<z.ZodArray<Item>, z.output<Item>[], unknown> {
  return z.preprocess(
    (given) =>
      given === undefined
        ? given
        : [typeof given === "string" ? unpack(given) : given].flat().filter((one) => one !== ""),
    z.array(item).max(max, `must hold at most ${max} items`),
  );
}

/** A list that also takes its ids in one string, such as "#12, #40". */
export function idList(max: number): z.ZodType<number[], z.ZodTypeDef, unknown> {
  const isIds = (given: unknown): given is string =>
    typeof given === "string" && /^[\s\d#,[\]]+$/.test(given);
  return z.preprocess(
    (given) => (isIds(given) ? (given.match(/\d+/g) ?? given) : given),
    list(wholeNumber(0), max),
  );
}

function unpack(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function readBlock(given: string, context: z.RefinementCtx, otherwise = ""): Block {
  const [, first, last] =
    /^#?(\d{1,15}) ?[-\u2010-\u2015\u2212] ?#?(\d{1,15})$/.exec(normalise(given)) ?? [];
  const start = Number(first);
  const size = Number(last) - start + 1;
  const aligned = 2 ** Math.max(1, Math.round(Math.log2(size)));
  if (size === aligned && start % size === 0) return { start, size };
  const nearest = size > 0 ? { start: start - (start % aligned), size: aligned } : undefined;
  const advice = nearest ? `; the nearest is "${formatBlock(nearest)}"` : "";
  context.addIssue({
    code: "custom",
    message: `must be ${otherwise}a block as replies show it, such as "16-31": 2, 4, 8, ... memories, starting at a multiple of that size${advice}`,
  });
  return z.NEVER;
}

export const block = z.string().transform((given, context) => readBlock(given, context));

/** One id is a range of size 1. */
export const blockOrId = z.preprocess(
  (given) => (typeof given === "number" ? String(given) : given),
  z.string().transform((given, context): Block => {
    const [, id] = /^\s*#?(\d{1,15})\s*$/.exec(given) ?? [];
    return id
      ? { start: Number(id), size: 1 }
      : readBlock(given, context, 'one id, such as "177", or ');
  }),
);

/** A day, a month or a year; it compares with stored dates as a prefix. */
export const period = z.preprocess(
  (given) =>
    typeof given === "string" || typeof given === "number"
      ? String(given)
          .trim()
          .replace(/T\d\d:.*/s, "")
      : given,
  z.string().refine((given) => {
    const day = `${given}-01-01`.slice(0, 10);
    return /^\d{4}(-\d\d){0,2}$/.test(given) && isDay(day);
  }, "must be a real date, written YYYY-MM-DD, YYYY-MM or YYYY"),
);

function isDay(text: string): boolean {
  return z.string().date().safeParse(text).success;
}

/** A day, or a month for the first of `daysOfMonth` that it has, or the word that takes a date away. */
function dayOrMonth(daysOfMonth: string[]): z.ZodEffects<z.ZodString, string> {
  return z.string().transform((given, context) => {
    const typed = given.trim().replace(/T\d\d:.*/s, "");
    if (typed.toLowerCase() === NONE) return NONE;
    const day = [typed, ...daysOfMonth.map((number) => `${typed}-${number}`)].find(isDay);
    if (day) return day;
    context.addIssue({
      code: "custom",
      message: "must be a real date, written YYYY-MM-DD or YYYY-MM",
    });
    return z.NEVER;
  });
}

export const firstDay = dayOrMonth(["01"]);
export const lastDay = dayOrMonth(["31", "30", "29", "28"]);

function inLowerCase(given: unknown): unknown {
  return typeof given === "string" ? normalise(given).toLowerCase() : given;
}

export const topic = z.preprocess(
  inLowerCase,
  z.enum([...TOPICS, NONE], { message: `must be one of ${TOPICS.join(", ")}, or "${NONE}"` }),
);

/** Gives the spelling that the `every` marker holds: "yearly" and "every 1 year" become "year". */
export const interval = z.string().transform((given, context) => {
  const typed = normalise(given)
    .toLowerCase()
    .replace(/^annual(ly)?$/, "year");
  const [, count = "1", unit] = /^(?:every )?(?:(\d+) ?)?([a-z]+?)(?:s|ly)?$/.exec(typed) ?? [];
  const every = count === "1" ? unit : `${count} ${unit}s`;
  if (every && new RegExp(`^(?:${INTERVAL}|${NONE})$`).test(every)) return every;
  const message =
    'must be week, month, quarter, year, or a count of weeks, months or years such as "6 months"';
  context.addIssue({ code: "custom", message });
  return z.NEVER;
});

/** A sentence for each issue. It names the argument, from `depth` on, and never quotes its value. */
export function describeIssues(error: z.ZodError, depth = 0): string {
  const sentences = error.issues.slice(0, 5).map((issue) => {
    const name = `"${issue.path.slice(depth).join(".") || "input"}"`;
    if (issue.code === "unrecognized_keys") {
      const names = issue.keys.slice(0, 5).map((key) => JSON.stringify(key.slice(0, 60)));
      return `Unknown argument ${names.join(", ")}.`;
    }
    if (issue.code !== "invalid_type" || issue.message.startsWith("must")) {
      return `${name} ${issue.message}.`;
    }
    return issue.received === "undefined"
      ? `${name} is required.`
      : `${name} must be of type ${issue.expected}, not ${issue.received}.`;
  });
  return sentences.join(" ");
}

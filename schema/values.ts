import { z } from "zod";
import { withMaxBytes } from "./define.js";
import { parseJson } from "./json.js";
import { LIMITS } from "./limits.js";
import { INTERVAL } from "./markers.js";
import { describeFlaw, normalise, textFlaw } from "./text.js";
import { NONE, TOPICS, TOPICS_AND_NONE } from "./topics.js";

/** An aligned range of memories; `size` is a power of two. */
export interface Block {
  start: number;
  size: number;
}

export function formatBlock({ start, size }: Block): string {
  return `${start}-${start + size - 1}`;
}

function refuse(context: z.RefinementCtx, message: string): never {
  context.addIssue({ code: "custom", message });
  return z.NEVER;
}

/** Models send text for anything. `read` gives the value that it stands for, or else the text. */
function orText<Schema extends z.ZodTypeAny>(
  schema: Schema,
  read: (text: string) => unknown,
): z.ZodEffects<Schema, z.output<Schema>, unknown> {
  return z.preprocess((given) => (typeof given === "string" ? read(given) : given), schema);
}

export const line = withMaxBytes(
  z.string().transform((given, context) => {
    const text = normalise(given);
    const flaw = textFlaw(text);
    return flaw ? refuse(context, describeFlaw(flaw)) : text;
  }),
  LIMITS.textBytes,
);

/** Judged later, once the markers that count toward its length are known. */
export const unjudgedLine = withMaxBytes(z.string(), LIMITS.textBytes);

export function wholeNumber(min: number, max?: number): z.ZodEffects<z.ZodNumber, number, unknown> {
  const message = `must be a whole number from ${min}${max === undefined ? " up" : ` to ${max}`}`;
  const number = z.number({ message }).int(message).min(min, message);
  return orText(max === undefined ? number : number.max(max, message), (text) =>
    /^\s*#?\d+\s*$/.test(text) ? Number(text.replace("#", "")) : text,
  );
}

export const flag = orText(z.boolean({ message: "must be true or false" }), (text) =>
  /^(true|false)$/i.test(text) ? /^t/i.test(text) : text,
);

/** Takes an array, its JSON or a lone item. Blank items are left out. */
export function list<Item extends z.ZodTypeAny>(
  item: Item,
  max: number,
): z.ZodEffects<z.ZodArray<Item>, z.output<Item>[], unknown> {
  const itemsOf = (given: unknown): unknown[] =>
    [typeof given === "string" ? (parseJson(given) ?? given) : given].flat();
  return z.preprocess(
    (given) => (given === undefined ? given : itemsOf(given).filter((one) => one !== "")),
    z.array(item).max(max, `must hold at most ${max} items`),
  );
}

/** A list that also takes its ids in one string, such as "#12, #40". */
export function idList(max: number): z.ZodType<number[], z.ZodTypeDef, unknown> {
  return orText(list(wholeNumber(0), max), (text) =>
    /^[\s\d#,[\]]+$/.test(text) ? (text.match(/\d+/g) ?? text) : text,
  );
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
  const message = `must be ${otherwise}a block as replies show it, such as "16-31": 2, 4, 8, ... memories, starting at a multiple of that size${advice}`;
  return refuse(context, message);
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

function withoutTime(date: string): string {
  return date.trim().replace(/T\d\d:.*/s, "");
}

/** A day, a month or a year; it compares with stored dates as a prefix. */
export const period = z.preprocess(
  (given) => (["string", "number"].includes(typeof given) ? withoutTime(String(given)) : given),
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
    const typed = withoutTime(given);
    if (typed.toLowerCase() === NONE) return NONE;
    const day = [typed, ...daysOfMonth.map((number) => `${typed}-${number}`)].find(isDay);
    return day ?? refuse(context, "must be a real date, written YYYY-MM-DD or YYYY-MM");
  });
}

export const firstDay = dayOrMonth(["01"]);
export const lastDay = dayOrMonth(["31", "30", "29", "28"]);

export const topic = orText(
  z.enum(TOPICS_AND_NONE, { message: `must be one of ${TOPICS.join(", ")}, or "${NONE}"` }),
  (text) => normalise(text).toLowerCase(),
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
  return refuse(context, message);
});

/** A sentence for each issue. It names the argument, from `depth` on, and never quotes its value. */
export function describeIssues(error: z.ZodError, depth = 0): string {
  const sentences = error.issues.slice(0, 5).map((issue) => {
    const name = `"${issue.path.slice(depth).join(".") || "input"}"`;
    if (issue.code === "unrecognized_keys") {
      const names = issue.keys.slice(0, 5).map((key) => JSON.stringify(key.slice(0, 60)));
      return `Unknown argument ${names.join(", ")}.`;
    }
    const stock = z.defaultErrorMap(issue, { data: undefined, defaultError: "" }).message;
    if (issue.code !== "invalid_type" || issue.message !== stock) {
      return `${name} ${issue.message}.`;
    }
    return issue.received === "undefined"
      ? `${name} is required.`
      : `${name} must be of type ${issue.expected}, not ${issue.received}.`;
  });
  return sentences.join(" ");
}

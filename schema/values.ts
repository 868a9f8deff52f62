import { z } from "zod";
import { withMaxBytes } from "./define.js";
import { LIMITS } from "./limits.js";

/** An aligned range of memories; `size` is a power of two. */
export interface Block {
  start: number;
  size: number;
}

export function formatBlock({ start, size }: Block): string {
  return `${start}-${start + size - 1}`;
}

export function normalise(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\s\u0085]+/g, " ")
    .trim();
}

/** Why a normalised text cannot be stored, if it cannot. */
export function textProblem(text: string): string | undefined {
  const forbidden = /[\p{Cc}\p{Cs}]/u.exec(text)?.[0];
  if (forbidden !== undefined) {
    const code = forbidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    return `holds U+${code}, a control character or lone surrogate: remove it`;
  }
  const bytes = Buffer.byteLength(text);
  if (bytes === 0) return "is empty: write one short line";
  if (bytes <= LIMITS.textBytes) return undefined;
  return `is ${bytes} bytes and the limit is ${LIMITS.textBytes}: cut ${bytes - LIMITS.textBytes} or more (a letter outside ASCII takes 2 to 4 bytes)`;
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

/** Takes an array, its JSON, a lone item, or items in one string such as "#12, #40". */
export function list<Item extends z.ZodTypeAny>(
  item: Item,
  max: number,
): z.ZodEffects<z.ZodArray<Item>, z.output<Item>[], unknown> {
  return z.preprocess(
    (given) => [typeof given === "string" ? unpack(given) : given].flat(),
    z.array(item).max(max, `must hold at most ${max} items`),
  );
}

function unpack(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return /^[\s\d#,[\]]+$/.test(text) ? (text.match(/\d+/g) ?? text) : text;
  }
}

export const block = z.string().transform((given, context): Block => {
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
    message: `must be a block as replies show it, such as "16-31": 2, 4, 8, ... memories, starting at a multiple of that size${advice}`,
  });
  return z.NEVER;
});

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
    return /^\d{4}(-\d\d){0,2}$/.test(given) && z.string().date().safeParse(day).success;
  }, "must be a real date, written YYYY-MM-DD, YYYY-MM or YYYY"),
);

/** One sentence for each issue, naming the argument and never quoting its value. */
export function describeIssues(error: z.ZodError): string {
  const sentences = error.issues.slice(0, 5).map((issue) => {
    const name = `"${issue.path.join(".") || "input"}"`;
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

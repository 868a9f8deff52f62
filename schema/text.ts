// What a memory or a summary may hold.
import { LIMITS } from "./limits.js";

/** Composing a run of marks takes quadratic time, and one this long could never be stored. */
const ENDLESS_MARKS = /(?<!\p{M})\p{M}{150}/u;

export function normalise(text: string): string {
  return (ENDLESS_MARKS.test(text) ? text : text.normalize("NFC"))
    .replace(/[\s\u0085]+/g, " ")
    .trim();
}

/** The flags of England, Scotland and Wales are the only use of tags that shows. */
const FLAG =
  "\\u{1F3F4}\\u{E0067}\\u{E0062}(?:\\u{E0065}\\u{E006E}\\u{E0067}|\\u{E0073}\\u{E0063}\\u{E0074}|\\u{E0077}\\u{E006C}\\u{E0073})\\u{E007F}";
const INVISIBLE = "\\p{Default_Ignorable_Code_Point}";
/** Real scripts and emoji set up to three invisible characters in a row. More can spell a message. */
const HIDDEN = new RegExp(
  `(${FLAG})|${INVISIBLE}{4,}|[\\u{E0000}-\\u{E007F}\\u202D\\u202E]+|^[ ${INVISIBLE}\\u2800]+$`,
  "gu",
);

/** Passes each stretch that a model can read and a person cannot see through `replace`. */
export function replaceHidden(text: string, replace: (hidden: string) => string): string {
  return text.replace(HIDDEN, (found, flag?: string) => flag ?? replace(found));
}

export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** The tags and special tokens in which models write tool calls. A slip leaves them in an argument. */
const CALL_MARKUP =
  /<\/?(?:[a-z]+:)?(?:parameter|invoke|function|function_calls?|tool_(?:calls?|use)|arg_(?:key|value))[\s=>]|<\/(?:text|summary|notes|range|replaces|arguments)>|<(?:replaces|pin|until|topic|past)>|<[|｜][^<>]{1,40}[|｜]>|\[TOOL_CALLS\]|"\s*,\s*"(?:replaces|pin|until|from|every|topic|past|batch|range)"\s*:/i;

export type TextFlaw =
  | { kind: "empty" | "broken" | "markup" }
  | { kind: "control" | "hidden"; code: string }
  | { kind: "tooLong"; bytes: number };

/** Why a normalised text cannot be stored, if it cannot. */
export function textFlaw(text: string): TextFlaw | undefined {
  const control = /[\p{Cc}\p{Cs}]/u.exec(text)?.[0];
  if (control !== undefined) return { kind: "control", code: codeOf(control) };
  if (text.includes("\uFFFD")) return { kind: "broken" };
  if (CALL_MARKUP.test(text)) return { kind: "markup" };
  const hidden = [...text.matchAll(HIDDEN)].find(([, flag]) => !flag)?.[0];
  if (hidden) return { kind: "hidden", code: codeOf(hidden) };
  const bytes = Buffer.byteLength(text);
  if (bytes === 0) return { kind: "empty" };
  return bytes > LIMITS.textBytes ? { kind: "tooLong", bytes } : undefined;
}

/** Goes on from the text's name: "the text is empty: ...". */
export function describeFlaw(flaw: TextFlaw): string {
  switch (flaw.kind) {
    case "empty":
      return "is empty: write one short line";
    case "broken":
      return "holds U+FFFD, which stands for a character that was broken on the way: write that word again";
    case "markup":
      return "holds tool-call markup, so part of the call has slipped into it: send only the words, and each other argument by itself";
    case "control":
      return `holds ${flaw.code}, a control character or lone surrogate: remove it`;
    case "hidden":
      return `holds hidden text (from ${flaw.code} on), which a model can read and a person cannot see: write it again in visible characters`;
    case "tooLong":
      return `is ${flaw.bytes} bytes and the limit is ${LIMITS.textBytes}: cut ${flaw.bytes - LIMITS.textBytes} or more (a letter outside ASCII takes 2 to 4 bytes)`;
  }
}

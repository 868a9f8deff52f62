// Takes away what models put around an answer. The answer's own words are never touched.
import { normalise } from "../../../schema/text.js";

const THINKING_ENDS = /<\/(?:think|thinking|thought|reasoning)>/i;
const THINKING_BEGINS = /^\s*<(?:think|thinking|thought|reasoning)>/i;
/** The first line of a fence may name a language. */
const FENCED = /```(?:[a-z]{0,12}\r?\n)?([^`]+)```/i;
const LABEL =
  /^(?:(?:sure|okay|certainly)\W{1,3})?(?:here(?:['’]s| is) [^:]{0,60}(?:summary|line|version)[^:]{0,40}|\**(?:compressed )?summary\**):\** /i;
const LINE_START = /^#\d+-\d+ \d{4}-\d\d-\d\d\.\.\d{4}-\d\d-\d\d /;
/** With the same mark inside, as in `"A" paid "B"`, the outer two are no pair. */
const QUOTED =
  /^(?:"([^"]*)"|“([^“”]*)”|'((?:[^']|\b'\b)*)'|「([^「」]*)」|`([^`]*)`|\*\*([^*]*)\*\*)$/;
const DECLINING =
  /^(?:(?:I['’]m |I am )?sorry\W{1,2}(?:but )?)?I (?:can['’]t|cannot|won['’]t) (?:help|assist|comply)(?: with (?:that|this)(?: request)?)?(?:\.|$)/i;

/** Normalised, and empty if the model only thought, or declined. */
export function unwrap(answer: string): string {
  const said = answer.split(THINKING_ENDS).at(-1) ?? "";
  if (THINKING_BEGINS.test(said)) return "";
  const line = normalise(FENCED.exec(said)?.[1] ?? said).replace(LABEL, "");
  const bare = (QUOTED.exec(line)?.slice(1).join("") ?? line).trim().replace(LINE_START, "");
  return DECLINING.test(bare) ? "" : bare;
}

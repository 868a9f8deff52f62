// Takes away what models put around an answer. The answer's own words are never touched.
import { normalise } from "../../../schema/text.js";
import { isAboutSources } from "./about-sources.js";

/** As the families of models spell it. The last is gpt-oss's, with its tokens stripped. */
const THINKING_ENDS =
  /[<[◁]\/[\w:]*(?:think|thinking|thought|reasoning)[>\]▷]|<\|channel\|>final<\|message\|>|<channel\|>|assistantfinal/gi;
const ANSWER_ENDS = /<\|(?:return|end|im_end|eot_id)\|>$/;
/** On lines of its own, where the first may name a language, or else around the whole answer. */
const FENCED = /(?:^|\n)```[a-z]{0,12}\r?\n([^`]+)\n```(?:\r?\n|$)|^```([^`]+)```$/i;
const LABEL =
  /^(?:(?:sure|okay|certainly)\W{1,3})?(?:here(?:['’]s| is) [^:]{0,60}(?:summary|line|version)[^:]{0,40}|\**(?:compressed )?summary\**):\** /i;
const LINE_START = /^#\d+-\d+ \d{4}-\d\d-\d\d\.\.\d{4}-\d\d-\d\d /;
/** With the same mark inside, as in `"A" paid "B"`, the outer two are no pair. */
const QUOTED =
  /^(?:"([^"]*)"|“([^“”]*)”|'((?:[^']|\b'\b)*)'|「([^「」]*)」|`([^`]*)`|\*\*([^*]*)\*\*)$/;

/** Gives normalised text. Whatever may have come from the sources is left in place. */
export function unwrap(answer: string, sources: string): string {
  const ends = [...answer.matchAll(THINKING_ENDS)].findLast(([mark]) => !sources.includes(mark));
  const said = answer.slice(ends ? ends.index + ends[0].length : 0).trim();
  const fence = FENCED.exec(said);
  const isFenced = fence && !isAboutSources(said.replace(FENCED, " "), sources);
  const text = isFenced ? fence.slice(1).join("") : said.replace(ANSWER_ENDS, "");
  const line = normalise(text).replace(LABEL, "");
  return (QUOTED.exec(line)?.slice(1).join("") ?? line).trim().replace(LINE_START, "");
}

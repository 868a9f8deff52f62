// Tells a summary from a refusal, a question or thinking: a summary is made of its sources' words.
import { NOTHING_TO_KEEP } from "../../../schema/model.js";
import { STOP_WORDS } from "../search/text/english.js";

/** Words are compared by their start, so that endings may differ. */
const STEM = /^[\p{sc=Han}\p{sc=Hangul}].?|^.{1,4}/u;
/** Most texts share their short words, so a word under this many bytes counts for little. */
const TELLING_BYTES = 4;
const SHORT_WORD_WEIGHT = 1 / 4;
/** Stands for words such as "there" and "with", which never count as the sources'. */
const COMMON = "";
/** Search keeps these, since some are also names. A refusal is made of them. */
const AUXILIARY = /^(?:will|can|cannot|not|no)$/;
const NUMBER = /\d+(?:[.,]\d+)*/g;
/** Leading zeros, the marks between thousands, and ".00". */
const PADDING = /^0+(?=\d)|\D(?=\d{3}\b)|\D00$/g;
/** These may be a day, a month or a count that the sources spell out. */
const SMALL_NUMBER = /^(?:[12]?\d|3[01])$/;
/** Not a dotted date, a rate or an account number, which would lose digits in hundredths. */
const AMOUNT = /^(?!0\d)\d{1,12}(?:\.\d\d?)?$/;
/** Each amount doubles the sums of a line. */
const MOST_ADDED = 10;
/** The shares of the whole text, and of each sentence that is not very short, in sources' words. */
const NEEDED = { whole: 1 / 2, sentence: 1 / 4, wordsInSentence: 4 };
/** Any short remark may share one telling word with the sources. */
const LEAST_SHARED_WEIGHT = 2;

/** A refusal can quote its sources at length, so these give it away unless the sources have them. */
const MODELS_OWN_VOICE = new RegExp(
  [
    "[?¿؟]",
    "<[|/]?[a-z][\\w:|]*>|[[◁]think[\\]▷]",
    "\\b(?:sorry|unable to|apologi[sz]e|as an ai|the user|let me|let's|please|summari[sz]e|compress)\\b",
    "\\b(?:summary|text|input|there (?:is|are) no(?:thing)?)\\b",
    "\\b(?:i|we) (?:can't|cannot|won't|need to|should|must|will|do not|don't)\\b|\\bi(?:'m| am|'ll)\\b",
    "lo siento|no puedo|desculpe|não posso|désolé|je ne peux|mi dispiace|non posso|tut mir leid",
    "ich kann|kann ich|извините|не могу|죄송|수 없습니다|申し訳|できません|抱歉|对不起|我无法|我不能",
  ].join("|"),
  "gu",
);

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().replaceAll("’", "'");
}

function segments(text: string, granularity: "word" | "sentence"): string[] {
  const all = new Intl.Segmenter("en", { granularity }).segment(text);
  return Array.from(all, ({ segment }) => segment).filter((one) => /\p{L}/u.test(one));
}

/** In one spelling, however their thousands are grouped. */
function numbersIn(text: string): string[] {
  const numbers = fold(text).match(NUMBER) ?? [];
  return numbers.map((one) => one.replace(PADDING, "").replace(",", "."));
}

function stemOf(word: string): string {
  if (STOP_WORDS.has(word) || AUXILIARY.test(word)) return COMMON;
  return STEM.exec(word)?.[0] ?? word;
}

function termsOf(text: string): string[] {
  const words = segments(fold(text).replace(NUMBER, " "), "word");
  return [...numbersIn(text), ...words.map(stemOf)];
}

function weightOf(terms: string[]): number {
  const isTelling = (term: string): boolean =>
    /\d/.test(term) || Buffer.byteLength(term) >= TELLING_BYTES;
  return terms.reduce((sum, term) => sum + (isTelling(term) ? 1 : SHORT_WORD_WEIGHT), 0);
}

/** An amount is in hundredths, so that sums are exact. Any other number keeps all its digits. */
function valuesIn(text: string): (number | string)[] {
  const numbers = numbersIn(text).filter((one) => !SMALL_NUMBER.test(one));
  return numbers.map((one) => (AMOUNT.test(one) ? Math.round(Number(one) * 100) : one));
}

function sumsOf(line: string): number[] {
  return valuesIn(line)
    .filter((value) => typeof value === "number")
    .slice(-MOST_ADDED)
    .reduce((sums, amount) => [...sums, ...sums.map((sum) => sum + amount)], [0]);
}

/** Honest summaries add up a line's amounts. Sums across lines would let miscopied ones pass. */
export function hasOwnNumber(answer: string, sources: string): boolean {
  const known = new Set([...valuesIn(sources), ...sources.split("\n").flatMap(sumsOf)]);
  return valuesIn(answer).some((one) => !known.has(one));
}

function isInWordsOf(answer: string, sources: string): boolean {
  const known = new Set(termsOf(sources).filter((term) => term !== COMMON));
  const shared = (terms: string[]): number => weightOf(terms.filter((term) => known.has(term)));
  const hasRemark = segments(answer, "sentence")
    .map(termsOf)
    .filter((terms) => terms.length >= NEEDED.wordsInSentence)
    .some((terms) => shared(terms) < NEEDED.sentence * weightOf(terms));
  const whole = termsOf(answer);
  const needed = Math.max(LEAST_SHARED_WEIGHT, NEEDED.whole * weightOf(whole));
  return !hasRemark && shared(whole) >= needed;
}

/** `sources` are the facts that the model was shown, without our own words around them. */
export function isAboutSources(answer: string, sources: string): boolean {
  const signs = fold(answer).match(MODELS_OWN_VOICE) ?? [];
  if (signs.some((sign) => !fold(sources).includes(sign))) return false;
  return isInWordsOf(answer, sources) || isInWordsOf(answer, NOTHING_TO_KEEP);
}

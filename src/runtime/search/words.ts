// Cuts text into the words that are indexed and asked for.
import { isStopWord } from "./english.js";
import { fold } from "./fold.js";

const HAN_AND_KANA = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;
const HANGUL = String.raw`\p{sc=Hangul}`;
const UNSPACED = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const RUN = new RegExp(
  [
    String.raw`(\d+(?:[.,]\d+)*)(k\b|[만万萬])?`,
    `([${HAN_AND_KANA}]+)`,
    `([${HANGUL}]+)`,
    `([${UNSPACED}]+)`,
    String.raw`(?:(?![${HAN_AND_KANA}${HANGUL}${UNSPACED}])[\p{L}\p{M}])+`,
    String.raw`[\p{Extended_Pictographic}\p{Sc}]`,
  ].join("|"),
  "gu",
);
const CONTRACTION = /\b[a-z]+n't\b|(?<=[a-z])'(?:s|d|m|re|ve|ll)\b/g;
const SPACED_THOUSANDS = /(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)/g;
const THOUSANDS_SEPARATOR = /[.,](?=\d{3}(?!\d))|,(?=(?:\d\d,)+\d{3}(?!\d))/g;
/** One syllable, alone or before a particle or a verb ending. */
const SHORT_KOREAN_WORD =
  /^.(?:[은는이가을를에의도만과와로랑]|으로|에[서게]|한테|까지|부터|보다|처럼){0,2}(?:[다야어아고기지]|입니다|[았었].*)?$/;
const SYLLABLES = new RegExp(`^[${HAN_AND_KANA}${HANGUL}]`, "u");

let segmenter: Intl.Segmenter | undefined;

function numberWords(written: string, unit: string | undefined): string[] {
  const number = written.replace(THOUSANDS_SEPARATOR, "").replaceAll(",", ".");
  const scaled = unit ? Math.round(Number(number) * (unit === "k" ? 1_000 : 10_000)) : Number.NaN;
  const whole = number.replace(/\..*/, "");
  return [...new Set([number, whole, ...(Number.isNaN(scaled) ? [] : [String(scaled)])])];
}

function pairsOf(characters: string[]): string[] {
  return characters.slice(1).map((second, index) => `${characters[index]}${second}`);
}

/** A Han character can be a word, but a kana among others is only a sound. */
function hanWords(run: string): string[] {
  const characters = Array.from(run);
  if (characters.length === 1) return characters;
  return [...pairsOf(characters), ...characters.filter((one) => /\p{sc=Han}/u.test(one))];
}

/** Pairs of syllables match whatever particle follows. */
function koreanWords(run: string): string[] {
  const pairs = pairsOf(run.split(""));
  return SHORT_KOREAN_WORD.test(run) ? [run.charAt(0), ...pairs] : pairs;
}

function dictionaryWords(run: string): string[] {
  segmenter ??= new Intl.Segmenter("th", { granularity: "word" });
  // Folding takes these vowels apart, and the dictionary knows them only whole.
  const whole = run.replaceAll("\u0E4D\u0E32", "\u0E33").replaceAll("\u0ECD\u0EB2", "\u0EB3");
  return Array.from(segmenter.segment(whole), ({ segment }) => segment);
}

export function wordsOf(text: string): string[] {
  const folded = fold(text).replace(CONTRACTION, "");
  const words = folded.match(SPACED_THOUSANDS)?.map((number) => number.replaceAll(" ", "")) ?? [];
  for (const [run, number, unit, han, korean, unspaced] of folded.matchAll(RUN)) {
    if (number) words.push(...numberWords(number, unit));
    else if (han) words.push(...hanWords(han));
    else if (korean) words.push(...koreanWords(korean));
    else if (unspaced) words.push(...dictionaryWords(unspaced));
    else if (!isStopWord(run)) words.push(run);
  }
  return words;
}

/** Whether it is spelt in letters, so that a similar spelling suggests a similar meaning. */
export function isSpelt(word: string): boolean {
  return /^\p{L}/u.test(word) && !SYLLABLES.test(word);
}

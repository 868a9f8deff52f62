// Cuts text into the words that are indexed and asked for.
import { acronymsOf, compoundTokens } from "./compounds.js";
import { STOP_WORDS } from "./english.js";
import { fold } from "./fold.js";
import { numberTokens } from "./numbers.js";
import { type Token, tokenAt } from "./token.js";

const HAN_AND_KANA = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;
const HANGUL = String.raw`\p{sc=Hangul}`;
const UNSPACED = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const RUN = new RegExp(
  [
    `([${HAN_AND_KANA}]+)`,
    `([${HANGUL}]+)`,
    `([${UNSPACED}]+)`,
    String.raw`(?:(?![${HAN_AND_KANA}${HANGUL}${UNSPACED}])[\p{L}\p{M}])+`,
    String.raw`[\p{Extended_Pictographic}\p{Sc}]`,
  ].join("|"),
  "gu",
);
const CONTRACTION = /\b[a-z]+n't\b|(?<=[a-z])'(?:s|d|m|re|ve|ll)\b/g;
/** Hebrew marks an acronym with a quote inside it, which is often left out. */
const HEBREW_QUOTE = /(?<=[א-ת])["״”](?=[א-ת](?![א-ת]))/g;
/** One syllable, alone or before a particle or a verb ending. */
const SHORT_KOREAN_WORD =
  /^.(?:[은는이가을를에의도만과와로랑]|으로|에[서게]|한테|까지|부터|보다|처럼){0,2}(?:[다야어아고기지]|입니다|[았었].*)?$/;
const KOREAN_PARTICLE = /(?<=[가-힣]{2})(?:[은는이가을를에의과와]|에[서게]|한테|까지|부터|으로)$/;
const SYLLABLES = new RegExp(`^[${HAN_AND_KANA}${HANGUL}]`, "u");
const HAN = /\p{sc=Han}/u;

let segmenter: Intl.Segmenter | undefined;

/** Pairs of characters. A Han character can also be a word, but a kana among others is a sound. */
function hanTokens(run: string, start: number): Token[] {
  const tokens: Token[] = [];
  const characters = Array.from(run);
  for (const [at, one] of characters.entries()) {
    if (at > 0) tokens.push(tokenAt(characters[at - 1] + one, start + at - 1, 2));
    if (one === run || HAN.test(one)) tokens.push(tokenAt(one, start + at, 1));
  }
  return tokens;
}

/** Pairs of syllables match whatever particle follows. A pair that holds the particle gets no width, so that no hit needs it. */
function koreanTokens(run: string, start: number): Token[] {
  const stem = run.replace(KOREAN_PARTICLE, "");
  const tokens = SHORT_KOREAN_WORD.test(run)
    ? [tokenAt(run.charAt(0), start, Math.min(2, run.length))]
    : [];
  for (let at = 0; at + 2 <= run.length; at++) {
    tokens.push(tokenAt(run.slice(at, at + 2), start + at, at + 2 <= stem.length ? 2 : 0));
  }
  return tokens;
}

function dictionaryTokens(run: string, start: number): Token[] {
  segmenter ??= new Intl.Segmenter("th", { granularity: "word" });
  // Folding takes these vowels apart, and the dictionary knows them only whole.
  const whole = run.replaceAll("\u0E4D\u0E32", "\u0E33").replaceAll("\u0ECD\u0EB2", "\u0EB3");
  return Array.from(segmenter.segment(whole), ({ segment, index }) =>
    tokenAt(segment, start + index, segment.length),
  );
}

/** The folded text, to which the positions of tokens refer. */
export function searchable(text: string): string {
  return fold(text).replace(CONTRACTION, "").replace(HEBREW_QUOTE, "");
}

/** In the order of the text. An acronym that is also an everyday word keeps its capitals. */
export function tokensOf(text: string): Token[] {
  const folded = searchable(text);
  const acronyms = acronymsOf(text);
  const tokens = [...compoundTokens(folded), ...numberTokens(folded)];
  for (const { 0: run, 1: han, 2: korean, 3: unspaced, index } of folded.matchAll(RUN)) {
    if (han) tokens.push(...hanTokens(han, index));
    else if (korean) tokens.push(...koreanTokens(korean, index));
    else if (unspaced) tokens.push(...dictionaryTokens(unspaced, index));
    else {
      const isAcronym = acronyms.includes(run);
      if (isAcronym) tokens.push(tokenAt(run.toUpperCase(), index, run.length));
      if (!STOP_WORDS.has(run)) tokens.push(tokenAt(run, index, isAcronym ? 0 : run.length));
    }
  }
  return tokens.sort((one, other) => one.start - other.start || other.end - one.end);
}

export function wordsOf(text: string): string[] {
  return tokensOf(text).map(({ word }) => word);
}

/** What a text asks for, each thing in all its spellings. A piece of a longer token is left out. */
export function thingsOf(tokens: Token[]): string[][] {
  const things: string[][] = [];
  let last: Token | undefined;
  for (const token of tokens) {
    if (token.start === last?.start && token.end === last.end) things.at(-1)?.push(token.word);
    else if (token.end > Math.max(token.start, last?.end ?? 0)) {
      things.push([token.word]);
      last = token;
    }
  }
  return things;
}

/** Whether it is spelt in letters, so that a similar spelling suggests a similar meaning. */
export function isSpelt(word: string): boolean {
  return /^\p{L}[\p{L}\p{M}]*$/u.test(word) && !SYLLABLES.test(word);
}

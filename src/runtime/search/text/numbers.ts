// Reads numbers, so that one amount is one word however it is written.
import { EASTERN, SCALE_WORDS, SPELT, speltValue } from "./number-words.js";
import { type Token, tokenAt } from "./token.js";

const DIGITS = String.raw`\d+(?:[.,]\d+)*`;
const THOUSANDS_SEPARATOR = /[.,](?=\d{3}(?!\d))|,(?=(?:\d\d,)+\d{3}(?!\d))/g;
const NUMBER = new RegExp(String.raw`((?:19|20)\d\d)-\d\d-\d\d(?!\d)|${DIGITS}`, "g");
const SPACED_THOUSANDS = /(?<![\d.,])\d{1,3}(?:[ ']\d{3})+(?!\d)/g;
const PERCENTAGE = new RegExp(String.raw`(?<![\d.,])(${DIGITS}) ?(?:%|per ?cent\b)`, "g");

const SCALED = new RegExp(
  String.raw`(?:(?<![\d.,])(${DIGITS}) ?|(${SPELT}) (?=[a-z]{4}))` +
    `(${[...SCALE_WORDS.keys()].sort((one, other) => other.length - one.length).join("|")})` +
    String.raw`(?![a-z\d\p{sc=Cyrl}\p{sc=Grek}\p{sc=Hebr}\p{sc=Arab}])`,
  "gu",
);

const UNIT = "[十百千万萬亿億兆십백천만억조]";
const HAN_NUMERAL = "[一二三四五六七八九零两兩十百千万萬亿億]";
const EASTERN_AMOUNT = new RegExp(
  [
    // After a space, bare digits belong to the amount only if a currency closes it.
    String.raw`(?<![\d.,])${DIGITS} ?${UNIT}+(?: ?${DIGITS}${UNIT}+)*(?:${DIGITS}| ${DIGITS}(?= ?[원円元]))?`,
    `${HAN_NUMERAL}{2,20}`,
    // Spelt in Hangul, numerals are also the syllables of many words.
    "(?<![가-힣])(?:[일이삼사오육칠팔구]?[십백천만억] ?){1,10}(?=원)",
  ].join("|"),
  "g",
);
const EASTERN_PIECE = new RegExp(`${DIGITS}|\\S`, "g");

function plain(written: string): string {
  return written.replace(THOUSANDS_SEPARATOR, "").replaceAll(",", ".");
}

/** Tens, hundreds and thousands add up to a group, which a myriad or a larger unit multiplies. */
function easternValue(written: string): number {
  let total = 0;
  let group = 0;
  let figure = 0;
  for (const piece of written.match(EASTERN_PIECE) ?? []) {
    const value = EASTERN.get(piece);
    if (value === undefined || value < 10) {
      figure = value ?? Number(plain(piece));
      continue;
    }
    if (value < 1e4) group += (figure || 1) * value;
    else {
      total += (group + figure || 1) * value;
      group = 0;
    }
    figure = 0;
  }
  // After a hundred million, people leave the myriad unsaid: 1억 5천 is 150,000,000.
  const isClipped = total > 0 && total % 1e8 === 0 && figure === 0;
  return total + group * (isClipped ? 1e4 : 1) + figure;
}

/** In Chinese, 三万五 is 35,000: a last digit counts in the next unit down. */
function withUnsaidUnit(written: string): string {
  return written.replace(
    /([万萬千百])[1-9一二三四五六七八九]$/,
    (ending, unit: string) => ending + ({ 千: "百", 百: "十" }[unit] ?? "千"),
  );
}

/** The numbers, ISO dates and amounts of a folded text. */
export function numberTokens(text: string): Token[] {
  const tokens: Token[] = [];
  const addAmount = (value: number, { 0: written, index }: RegExpExecArray): void => {
    if (value >= 10) tokens.push(tokenAt(String(Math.round(value)), index, written.length));
  };
  for (const { 0: written, 1: year, index } of text.matchAll(NUMBER)) {
    const number = year ? written : plain(written);
    const whole = year ?? number.replace(/\..*/, "");
    tokens.push(tokenAt(number, index, written.length));
    if (whole !== number && whole.length > 1) tokens.push(tokenAt(whole, index, whole.length));
  }
  for (const match of text.matchAll(SPACED_THOUSANDS)) {
    addAmount(Number(match[0].replace(/\D/g, "")), match);
  }
  for (const { 0: written, 1: digits = "", index } of text.matchAll(PERCENTAGE)) {
    tokens.push(tokenAt(`${plain(digits)}%`, index, written.length));
  }
  for (const match of text.matchAll(SCALED)) {
    const [, digits, spelt = "", name = ""] = match;
    const scale = SCALE_WORDS.get(name) ?? 0;
    addAmount(scale * (digits ? Number(plain(digits)) : speltValue(spelt)), match);
    // The point in "1.125M" may be a decimal one after all.
    if (digits && /^\d+\.\d{3}$/.test(digits)) addAmount(scale * Number(digits), match);
  }
  for (const match of text.matchAll(EASTERN_AMOUNT)) {
    for (const reading of new Set([match[0], withUnsaidUnit(match[0])])) {
      addAmount(easternValue(reading), match);
    }
  }
  return tokens;
}

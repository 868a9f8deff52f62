// Reads numbers, so that one amount is one word however it is written.
import { type Token, tokenAt } from "./token.js";

const DIGITS = String.raw`\d+(?:[.,]\d+)*`;
const THOUSANDS_SEPARATOR = /[.,](?=\d{3}(?!\d))|,(?=(?:\d\d,)+\d{3}(?!\d))/g;
const NUMBER = new RegExp(String.raw`((?:19|20)\d\d)-\d\d-\d\d(?!\d)|${DIGITS}`, "g");
const SPACED_THOUSANDS = /(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)/g;

function scales(table: [number, string][]): Map<string, number> {
  return new Map(table.flatMap(([scale, names]) => names.split(" ").map((name) => [name, scale])));
}

/** As they are after folding. "Billion" has its English sense, and "mil" its Iberian one. */
const SCALE_WORDS = scales([
  [1e2, "hundred"],
  [
    1e3,
    "k thousand grand mil mille mila tausend tsd tys bin ribu rb nghin тыс тысяч тысячи тысяча",
  ],
  [1e3, "тис אלפ الف الاف हजार พัน"],
  [1e4, "หมื่น"],
  [1e5, "lakh lakhs lac lacs लाख แสน"],
  [
    1e6,
    "m mm mn mln mio million millions millionen millon millones milhao milhoes milione milioni",
  ],
  [1e6, "miljoen miljoner milyon juta jt trieu млн миллион миллиона миллионов מיליונ مليون ล้าน"],
  [1e7, "cr crore crores करोड़"],
  [1e9, "b bn billion mrd milliard milliards milliarde milliarden miliar млрд מיליארד مليار"],
  [1e12, "tn trillion"],
]);
const ENGLISH_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const SCALED = new RegExp(
  String.raw`(?:(?<![\d.,])(${DIGITS}) ?|\b(half a|a|${ENGLISH_NUMBERS.join("|")}) (?=[a-z]{4}))` +
    String.raw`(${[...SCALE_WORDS.keys()].join("|")})(?![a-z\d\p{sc=Cyrl}\p{sc=Hebr}\p{sc=Arab}])`,
  "gu",
);

const EASTERN = scales([
  ...Array.from("一二三四五六七八九", (han, index): [number, string] => [
    index + 1,
    `${han} ${"일이삼사오육칠팔구"[index]}`,
  ]),
  [0, "零"],
  [2, "两 兩"],
  [10, "十 십"],
  [1e2, "百 백"],
  [1e3, "千 천"],
  [1e4, "万 萬 만"],
  [1e8, "亿 億 억"],
  [1e12, "兆 조"],
]);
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

/** Such as 3 for "three"; 0 for any other word. */
export function englishNumber(word: string): number {
  return word === "a" ? 1 : ENGLISH_NUMBERS.indexOf(word) + 1;
}

/** Tens, hundreds and thousands add up to a group, which a myriad or a larger unit multiplies. */
function easternValue(written: string): number {
  let [total, group, figure] = [0, 0, 0];
  for (const piece of written.match(EASTERN_PIECE) ?? []) {
    const value = EASTERN.get(piece);
    if (value === undefined || value < 10) figure = value ?? Number(plain(piece));
    else if (value < 1e4) [group, figure] = [group + (figure || 1) * value, 0];
    else [total, group, figure] = [total + (group + figure || 1) * value, 0, 0];
  }
  // After a hundred million, people leave the myriad unsaid: 1억 5천 is 150,000,000.
  const isClipped = total > 0 && total % 1e8 === 0 && figure === 0;
  return total + group * (isClipped ? 1e4 : 1) + figure;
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
    if (whole !== number) tokens.push(tokenAt(whole, index, whole.length));
  }
  for (const match of text.matchAll(SPACED_THOUSANDS)) {
    addAmount(Number(match[0].replaceAll(" ", "")), match);
  }
  for (const match of text.matchAll(SCALED)) {
    const [, digits, spelt = "", scale = ""] = match;
    const figure = digits ? Number(plain(digits)) : englishNumber(spelt) || 0.5;
    addAmount(figure * (SCALE_WORDS.get(scale) ?? 0), match);
  }
  for (const match of text.matchAll(EASTERN_AMOUNT)) addAmount(easternValue(match[0]), match);
  return tokens;
}

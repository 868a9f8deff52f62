// The words that stand for numbers.
import { fold } from "./fold.js";

/** The value of each name, by its folded spelling. "_" stands for a space. */
function valuesOf(table: [number, string][]): Map<string, number> {
  return new Map(
    table.flatMap(([value, names]) =>
      names.split(/\s+/).map((name) => [fold(name.replace("_", " ")), value]),
    ),
  );
}

/**
 * Asking `Intl` for these would cost 19 MB. Words that also mean another amount or a measure
 * ("mil", "mm", "b") are left out.
 */
export const SCALE_WORDS = valuesOf([
  [1e2, "hundred"],
  [
    1e3,
    `k thousand grand mille mila tausend tsd duizend tusen tusind tkr tuhat tuhatta tys tysiąc
    tysiące tysięcy tisíc tisíce mii ezer ribu rb nghìn ngàn к тыс тысяча тысячи тысяч тис
    тисяча тисячі тисяч хиляди χιλιάδες אלף אלפים ألف آلاف هزار ہزار हजार हज़ार হাজার พัน`,
  ],
  [1e4, "หมื่น"],
  [1e5, "lakh lakhs lac lacs लाख লাখ لاکھ แสน"],
  [
    1e6,
    `m mn mln mio mkr million millions millionen millioner millón millones milhão milhões milion
    milione milioni miliony miliona milionów milionů milioane millió miljoen miljon miljoner
    miljoona miljoonaa milyon juta jt triệu млн миллион миллиона миллионов мільйон мільйона мільйони
    мільйонів милион милиона εκατομμύριο εκατομμύρια מיליון مليون ملايين میلیون ล้าน`,
  ],
  [1e7, "cr crore crores करोड़ কোটি کروڑ"],
  [
    1e9,
    `bn billion mrd mld milliard milliards milliarde milliarden milliarder mil_millones bilhão
    bilhões miliard miliardo miliardi miliardy miliardów miliarde miljard miljarder miljardia milyar
    miliar tỷ млрд миллиард миллиарда миллиардов мільярд мільярди мільярдів δισεκατομμύρια מיליארד
    مليار میلیارد अरब พันล้าน`,
  ],
  [1e12, "tn trillion"],
]);

export const EASTERN = valuesOf([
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

const ONES = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const VALUES = new Map([
  ...ONES.map((word, at): [string, number] => [word, at + 1]),
  ...TENS.map((word, at): [string, number] => [word, 10 * (at + 2)]),
  ["half", 0.5],
]);
const BELOW_100 = `(?:(?:${TENS.join("|")})(?:[ -](?:${ONES.slice(0, 9).join("|")}))?|${ONES.join("|")})`;

/** A pattern for those below a thousand, and for "fifteen hundred". */
export const SPELT = String.raw`\b(?:half an?|(?:${BELOW_100}|an?)(?: hundred(?: and)? ${BELOW_100}| hundred| and a half)?)\b`;

/** The value of a match of `SPELT`. */
export function speltValue(written: string): number {
  const add = (sum: number, word: string): number =>
    word === "hundred" ? (sum || 1) * 100 : sum + (VALUES.get(word) ?? 0);
  return written.split(/[ -]/).reduce(add, 0) || 1;
}

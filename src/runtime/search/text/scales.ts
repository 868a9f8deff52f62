// The words for thousands, millions and the like. Asking `Intl` for them would cost 19 MB.
import { fold } from "./fold.js";

/** Words that also mean another amount or a measure ("mil", "mm", "b") are left out. "_" stands for a space. */
const NAMES: [number, string][] = [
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
];

/** The value of each scale word, by its folded spelling. */
export const SCALE_WORDS = new Map(
  NAMES.flatMap(([scale, names]) =>
    names.split(/\s+/).map((name) => [fold(name.replace("_", " ")), scale] as const),
  ),
);

// How languages say "yesterday", "last month" and "3 days ago".
import { fold } from "./fold.js";
import { LANGUAGES } from "./months.js";

export const UNITS = ["day", "week", "month", "quarter", "year"] as const;
export type Unit = (typeof UNITS)[number];

/** So many units from today. Without `offset`, the phrase holds a count of units back. */
export interface Phrase {
  unit: Unit;
  offset?: number;
}

/** Stands for the count in a phrase. */
export const COUNT = "#";
/** Between them, these bring out every plural form of a unit. */
const COUNTS = [1, 2, 3, 5, 11];

/** Common ways to say it, beside the one that `Intl` knows for each language. */
const OTHER_WAYS: [Unit, number, string][] = [
  ["day", 0, "this morning,this afternoon,this evening,tonight"],
  ["day", -1, "last night,anoche,어젯밤,昨晚,昨夜,きのう,البارحة"],
  ["day", -2, "day before yesterday,그제,おととい"],
  [
    "week",
    -1,
    "previous week,prior week,letzten Woche,vorige Woche,scorsa settimana,저번 주,上星期,上个星期",
  ],
  [
    "month",
    -1,
    "previous month,prior month,letzter Monat,vorigen Monat,mois passé,scorso mese,저번 달,上月",
  ],
  ["quarter", -1, "previous quarter,prior quarter"],
  ["year", 0, "year to date,ytd,금년"],
  [
    "year",
    -1,
    "previous year,prior year,letzten Jahr,voriges Jahr,an dernier,scorso anno,지난해,昨年,العام الماضي",
  ],
];

/** By their folded spelling. */
export function readPhrases(): Map<string, Phrase> {
  const phrases = new Map<string, Phrase>();
  for (const language of [...LANGUAGES, "vi", "ko", "ja", "zh", "zh-Hant"]) {
    const named = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
    const counted = new Intl.RelativeTimeFormat(language);
    for (const unit of UNITS) {
      const learn = (phrase: string, offset: number): void => {
        if (!/\d/.test(phrase)) phrases.set(phrase, { unit, offset });
        else if (offset < 0) phrases.set(phrase.replace(/\d+/, COUNT), { unit });
      };
      for (const offset of [-2, -1, 0, 1]) learn(fold(named.format(offset, unit)), offset);
      for (const count of COUNTS) learn(fold(counted.format(-count, unit)), -count);
    }
  }
  for (const [unit, offset, ways] of OTHER_WAYS) {
    for (const way of ways.split(",")) phrases.set(fold(way), { unit, offset });
  }
  return phrases;
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { Corpus } from "../../src/runtime/search/corpus.js";
import { rank } from "../../src/runtime/search/rank.js";
import { wordsOf } from "../../src/runtime/search/words.js";

function corpusOf(memories) {
  const corpus = new Corpus(0);
  memories.forEach((memory, id) => corpus.add({ id, date: "2026-01-05", ...memory }));
  return corpus;
}

const QUERIES = {
  "Negotiated the leases downtown.": ["negotiating", "LEASE", "negotiatd", "downtwon", "downt"],
  "Bought a desk; the children paid half.": ["buy", "child", "paying", "dsek"],
  "Zoë's café is on Große Straße in Łódź.": ["zoe", "CAFE", "cafe\u0301", "strasse", "lodz"],
  "Senor Munoz wrote.": ["Muñoz"],
  "Tiền thuê nhà ở Đà Nẵng": ["tien thue", "da nang"],
  "Fee of 920,000 KRW.": ["920000", "920.000", "920 000", "９２０，０００", "920k", "92만원"],
  "Bonus of 1350000 won.": ["1,350,000", "13,50,000", "١٣٥٠٠٠٠"],
  "Gas was 3,200.50 at 1.7%.": ["3200", "3200.50", "3.200,50", "1.7"],
  "ＡＣＭＥ　ﾏﾝｼｮﾝ": ["acme", "マンション"],
  "월세는 다음 달부터 오른다": ["월세", "월세가 얼마야?", "달"],
  "보증금 돌려받음": ["보증금을", "보증금은요"],
  "집에서는 일이 안 된다": ["집", "집을"],
  "Monsoon에서 입금됐다": ["monsoon", "입금"],
  我的房租下个月上涨: ["房租", "房租是多少", "租"],
  猫と東京の家賃を払いました: ["家賃", "家賃はいくら", "猫"],
  ค่าเช่าบ้านเดือนนี้แพงมาก: ["ค่าเช่า", "บ้าน", "ค่าเช่าเท่าไหร่"],
  ซื้อรถยนต์และจ่ายค่าน้ำ: ["รถ", "น้ำ"],
  "Заплатил за аренду квартиры, всё.": ["аренда", "КВАРТИРА", "все"],
  "دفعتُ الإِيجَارَ للشقة": ["ايجار", "والإيجار", "شقه"],
  "שילמתי למשכנתא": ["משכנתא"],
  "मकान का किराया बढ़ा": ["किराए", "मकान"],
  "Το ενοίκιο αυξήθηκε": ["ΕΝΟΙΚΙΟΥ"],
  "Die Nebenkostenabrechnung kam.": ["Abrechnung", "Nebenkosten"],
  "Will brought a 🎸.": ["Will", "🎸"],
};
const texts = Object.keys(QUERIES);
const everything = corpusOf(texts.map((text) => ({ text })));

test.each(Object.entries(QUERIES))("finds %s", (text, queries) => {
  for (const query of queries) {
    expect(texts[rank(everything, { text: query })[0]], query).toBe(text);
  }
});

test.each([
  ["My parents' current address.", "rent"],
  ["Fee of 920,000 KRW.", "920,001"],
  ["[pin] [replaces #7] Fee rose.", "pin replaces 7"],
  ["かき", "かぎ"],
  ["달", "닭"],
  ["काम", "कम"],
  ["세금 납부", "월세"],
])("%s is not found by %s", (text, query) => {
  expect(rank(corpusOf([{ text }]), { text: query })).toEqual([]);
});

test("Thai tone marks tell words apart", () => {
  const corpus = corpusOf([{ text: "ข้าว" }, { text: "ข่าว" }]);
  expect(rank(corpus, { text: "ข้าว" })).toEqual([0]);
});

test("the very word outranks another form of it", () => {
  const corpus = corpusOf([{ text: "Her rent rose." }, { text: "Rented cameras." }]);
  expect(rank(corpus, { text: "rent" })).toEqual([0, 1]);
});

const DATES = ["2025-03-04", "2026-03-04", "2026-03-20", "2026-05-01", "2026-11-09"];
const dated = corpusOf(DATES.map((date) => ({ date, text: "Sent an invoice." })));

test.each([
  ["invoice in March 2025", "2025-03-04"],
  ["invoice 2025", "2025-03-04"],
  ["invoice on 4 March 2026", "2026-03-04"],
  ["invoice Mar 4th, 2026", "2026-03-04"],
  ["2026-03-04", "2026-03-04"],
  ["2026년 3월 4일에", "2026-03-04"],
  ["invoice 3月", "2026-03-20"],
  ["invoice 五月", "2026-05-01"],
  ["invoice im März", "2026-03-20"],
  ["invoice в марте", "2026-03-20"],
  ["invoice en mayo", "2026-05-01"],
  ["May", "2026-05-01"],
  ["May I see an invoice?", "2026-11-09"],
])("%s puts %s first", (text, date) => {
  expect(DATES[rank(dated, { text })[0]]).toBe(date);
});

test("a common word still tells apart the many memories that a rarer one found", () => {
  const filler = (text, length) => Array.from({ length }, () => ({ text }));
  const corpus = corpusOf([
    { text: "Lost camera tripod." },
    ...filler("Lost camera lens.", 1_100),
    ...filler("Lost steel tripod.", 1_200),
  ]);
  expect(rank(corpus, { text: "tripod camera" })[0]).toBe(0);
});

test("any text that holds a word is found by itself", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 8 }),
    fc.constantFrom(...texts, "__proto__", "constructor", "1,", "3월", " ", "\ud800"),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
      const text = pieces.join("");
      const corpus = corpusOf([{ text, date: "1800-01-01" }]);
      expect(rank(corpus, { text })).toEqual(wordsOf(text).length > 0 ? [0] : []);
      expect(corpus.lookalikes.find(wordsOf(text)).length).toBeLessThanOrEqual(1);
    }),
    { numRuns: 150 },
  );
});

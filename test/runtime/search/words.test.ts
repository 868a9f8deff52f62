import fc from "fast-check";
import { expect, test } from "vitest";
import { rank } from "../../../src/runtime/search/rank.js";
import { timesOf } from "../../../src/runtime/search/text/dates.js";
import { searchable, wordsOf } from "../../../src/runtime/search/text/words.js";
import { corpusOf, idsFor } from "../../support/corpus.js";

const ascending = (one, other) => one - other;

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
    expect(texts[idsFor(everything, query)[0]], query).toBe(text);
  }
});

test.each([
  ["My parents' current address.", "rent"],
  ["Fee of 920,000 KRW.", "920,001"],
  ["It is what it is.", "IT"],
  ["WHAT IS IT FOR", "IT"],
  ["A 5 mile walk.", "5,000"],
  ["Sold for $1.5 mil.", "1,500"],
  ["Lives in flat 4b.", "4,000,000,000"],
  ["かき", "かぎ"],
  ["달", "닭"],
  ["काम", "कम"],
  ["세금 납부", "월세"],
])("%s is not found by %s", (text, query) => {
  expect(idsFor(corpusOf([{ text }]), query)).toEqual([]);
});

test("Thai tone marks tell words apart", () => {
  const corpus = corpusOf([{ text: "ข้าว" }, { text: "ข่าว" }]);
  expect(idsFor(corpus, "ข้าว")).toEqual([0]);
});

test("a hidden memory does not decide which of too many like words are looked up", () => {
  const alike = Array.from("abcdefghijklmnopqrtuvwxyz", (letter) => `kayak${letter}o`);
  const foundBeside = (hidden) => {
    const corpus = corpusOf([hidden, ...alike]);
    corpus.hide([0], corpus.slots);
    return idsFor(corpus, "kayak");
  };
  expect(foundBeside("kayakzo")).toEqual(foundBeside("Tea."));
});

test("the very word outranks another form of it", () => {
  const corpus = corpusOf([{ text: "Her rent rose." }, { text: "Rented cameras." }]);
  expect(idsFor(corpus, "rent")).toEqual([0, 1]);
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
  ["invoice in Mar", "2026-03-20"],
  ["May", "2026-05-01"],
  ["May I see an invoice?", "2026-11-09"],
])("%s puts %s first", (text, date) => {
  expect(DATES[idsFor(dated, text)[0]]).toBe(date);
});

test.each([
  "Julio",
  "Mayo Clinic",
  "Wal-Mart",
  "Did Jan call?",
  "Del Mar",
  "we may go",
  "marathon",
])("%s names no month", (text) => {
  expect(timesOf(searchable(text), "2026-03-11")).toEqual([]);
});

// The right memory is the oldest, so that it wins no tie.
test.each([
  ["C++", "Took a C++ contract.", "C# course.", "C block, room 2."],
  ["c#", "Wrote C/C# tools.", "C++ contract.", "Block C."],
  ["IT", "Found an IT support job.", "It rained."],
  ["it", "Found an I.T. job.", "It rained."],
  ["Who does IT?", "Dana runs IT here.", "Who did it?"],
  ["US", "Opened a U.S. bank account.", "Us two went."],
  ["u.s.", "Pays US taxes.", "Us two went.", "Size S."],
  ["IT", "KT, SK 같은 IT 회사", "It rained."],
  ["3500만", "Saved 35,000,000.", "3500 spent."],
  ["WHO", "Grant from the WHO.", "Who knows."],
  ["W2", "Got a W-2 job.", "Has 2 jobs."],
  ["wi-fi", "The wifi is slow.", "Sci-fi night."],
  ["email", "Prefers e-mail.", "Mail came."],
  ["PhD", "Has a Ph.D. in law.", "Vitamin D."],
  ["AT&T", "Phone is with AT&T.", "T shirts."],
  ["401k", "Opened a 401(k).", "Room 401."],
  ["403(b)", "Has a 403b plan.", "Error 403.", "Plan B."],
  ["מס", "שילמתי את המס", "מסעדה טובה"],
  ["המס", "החזר במס הכנסה", "מסעדה טובה"],
  [".NET", "Took a .NET contract.", "Net income is low."],
  ["U.K.", "Lives in the UK now.", "Vitamin K."],
  ["A/C", "The AC broke.", "C grade."],
  ["Plan A", "Plan A is to stay in Seoul.", "Plan B is Busan."],
  ["15%", "Rate is 15 percent.", "Has 15 cats."],
  ["1.5 million", "Worth 1,500,000.", "1.5 hours."],
  ["США", "Счёт в С.Ш.А.", "Счёт в банке"],
  ["מע״מ", "שילמתי את המעמ", "שילמתי"],
  ["ת.ז.", 'חידשתי ת"ז', "חידשתי"],
  ["חוב", "ולחובות יש ריבית", "רחוק"],
  ["أب", "اتصلت بالأب", "كتاب"],
])("%s puts %s first", (query, ...texts) => {
  expect(idsFor(corpusOf(texts), query)[0]).toBe(0);
});

test.each([
  ["1,500,000", "1.5M", "$1.5 million", "1,5 Mio. €", "1,5 млн", "15 lakh", "150万", "1500k"],
  ["35,000,000", "3천 5백만원", "3500만 원", "삼천오백만원", "三千五百万", "3.5 crore", "35m"],
  ["120,000,000", "1억 2천만원", "1억 2천", "1.2亿", "1億2000万円"],
  ["35,000", "3만 5000원", "35 thousand", "35 grand", "三万五千"],
  ["2,000,000,000", "2bn", "two billion", "20억"],
  ["250,000", "two hundred and fifty thousand", "250'000", "250 tysięcy", "۲۵۰ هزار", "250к"],
  ["15,000", "fifteen thousand", "一万五", "1万5", "15 אלפים", "15 duizend", "15 हज़ार"],
  ["2,500,000", "two and a half million", "2,5 мільйони", "2,5 εκατομμύρια", "25 লাখ"],
  ["3,000,000,000", "3 mil millones", "3 tỷ", "3 milyar", "3 bilhões"],
  ["1,125,000", "1.125M"],
  ["2,400", "twenty-four hundred"],
  ["500,000", "half a million", "50만"],
])("every way to write %s finds every other", (...spellings) => {
  const { complete } = rank(corpusOf(["1 or 5 or 35", ...spellings]), { text: spellings[0] });
  expect(complete.toSorted(ascending)).toEqual(spellings.map((_, index) => index + 1));
  for (const spelling of spellings) {
    expect(idsFor(corpusOf([spellings[0]]), spelling), spelling).toEqual([0]);
  }
});

// Today is a Wednesday.
const PAID = ["2024-06-01", "2025-07-09", "2026-02-27", "2026-03-06", "2026-03-08", "2026-03-10"];
const payments = corpusOf([
  { date: "2023-01-01", text: "Paid yesterday, last week, last month and last year.", pin: true },
  ...PAID.map((date) => ({ date, text: "Acme has paid its invoice." })),
  { date: "2026-03-11", text: "Paid the plumber." },
]);

test.each([
  ["Who paid yesterday?", "2026-03-10"],
  ["paid today", "2026-03-11"],
  ["Who paid last week?", "2026-03-08"],
  ["Who paid last month?", "2026-02-27"],
  ["Who paid last year?", "2025-07-09"],
  ["paid two years ago", "2024-06-01"],
  ["paid 3 days ago", "2026-03-08"],
  ["Acme in the past 2 days", "2026-03-10"],
  ["어제 Acme", "2026-03-10"],
  ["지난 달에 Acme", "2026-02-27"],
  ["Acme去年", "2025-07-09"],
])("%s puts %s first", (text, date) => {
  expect(payments.days[idsFor(payments, text, { today: "2026-03-11" })[0]]).toBe(date);
});

test.each([
  ["last night", "2026-03-10", "2026-03-10"],
  ["the day before yesterday", "2026-03-09", "2026-03-09"],
  ["一昨日", "2026-03-09", "2026-03-09"],
  ["last quarter", "2025-10-01", "2025-12-31"],
  ["the previous month", "2026-02-01", "2026-02-28"],
  ["since last month", "2026-02-01", "2026-03-11"],
  ["in the past week", "2026-03-04", "2026-03-11"],
  ["the last 3 days", "2026-03-08", "2026-03-11"],
  ["next month", "2026-04-01", "2026-04-30"],
  ["twenty-one days ago", "2026-02-18", "2026-02-18"],
  ["a year ago", "2025-01-01", "2025-12-31"],
  ["지난주에", "2026-03-02", "2026-03-08"],
  ["上个月", "2026-02-01", "2026-02-28"],
])("%s is from %s to %s", (text, first, last) => {
  const times = timesOf(searchable(text), "2026-03-11");
  expect(times.map(({ name }) => name)).toEqual([`${first},${last}`]);
});

test("the last week of a month is not last week", () => {
  const ids = idsFor(payments, "Acme in the last week of July", { today: "2026-03-11" });
  const dates = ids.map((id) => payments.days[id]);
  expect(dates.filter((date) => PAID.includes(date))[0]).toBe("2025-07-09");
  const anchored = timesOf("last week before july 10", "2026-03-11");
  expect(anchored.map(({ kind }) => kind)).toEqual(["month", "day"]);
});

test("a date that a note spells out counts, and so does noting a few days late", () => {
  const corpus = corpusOf([
    { date: "2026-03-06", text: "Saw the dentist." },
    { date: "2026-07-20", text: "Saw the dentist on 2026-05-12." },
    { date: "2026-09-20", text: "Saw the dentist." },
  ]);
  expect(idsFor(corpus, "dentist on 4 March")[0]).toBe(0);
  expect(idsFor(corpus, "dentist in May")[0]).toBe(1);
});

test("a note of early January may be about the end of December", () => {
  const corpus = corpusOf([
    { date: "2026-01-02", text: "Saw the dentist." },
    { date: "2026-09-20", text: "Saw the dentist." },
  ]);
  expect(idsFor(corpus, "dentist on 30 December")[0]).toBe(0);
});

test("other wordings find what the query cannot, and agreement wins", () => {
  const corpus = corpusOf([
    "Savings give a runway of 4 months.",
    "Runway show.",
    "저축 500만원",
    "Tea.",
  ]);
  expect(idsFor(corpus, "how long will my money last")).toEqual([]);
  const ids = idsFor(corpus, "how long will my money last", {
    also: ["runway", "savings", "저축"],
  });
  expect(ids[0]).toBe(0);
  expect(ids.toSorted(ascending)).toEqual([0, 1, 2]);
});

test.each([
  ["Mark", [0, 1]],
  ["Sora Labs", [2]],
  ["Sroa labs", [2]],
  ["March", [1, 2, 3]],
  ["Mark in March 2026", [1]],
  ["월세가", [5, 6]],
  ["аренда", [7, 8]],
])("the complete matches of %s are %j", (text, ids) => {
  const corpus = corpusOf([
    "Mark called.",
    { date: "2026-03-02", text: "Paid Mark's bill." },
    { date: "2026-03-30", text: "Sora Labs marketplace." },
    { date: "2026-04-01", text: "March income from labs." },
    { date: "2026-04-02", text: "Sora phoned." },
    "월세는 85만원",
    "월세가 올랐다",
    "аренда",
    "за аренду",
  ]);
  expect(rank(corpus, { text }).complete.toSorted(ascending)).toEqual(ids);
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
      if (wordsOf(text).length > 0) expect(rank(corpus, { text }).complete).toEqual([0]);
    }),
    { numRuns: 100, seed: 14 },
  );
});

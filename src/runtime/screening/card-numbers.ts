// One number in ten passes Luhn by chance, so the digits only make a candidate. The words around
// it, and whether its groups look like amounts, decide.

/** Issuer prefix and length: Visa, Mastercard, Amex, Diners, JCB, Discover and UnionPay. */
const ISSUED =
  /^(4\d{12}(\d{3}){0,2}|(5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}|3[47]\d{13}|3(0[0-5]|[689]\d)\d{11}|(352[89]|35[3-8]\d|6011|62\d\d|64[4-9]\d|65\d\d)\d{12,15})$/;
/** Unbroken, or grouped as cards are printed. A look-ahead, since candidates may overlap. */
const SHAPES = [["13,19"], [4, 4, 4, 4], [4, 4, 4, 4, 3], [4, 4, 4, 3], [4, 6, "4,5"]]
  .map((lengths) => lengths.map((length) => `\\d{${length}}`).join("[ .\\p{Pd}]{1,3}"))
  .map((shape) => new RegExp(`(?<!\\d)(?=(${shape})(?!\\d))`, "gu"));
const PHONE_OR_IBAN = /(?<![\w+])\+\d{7,15}(?!\d)|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}/g;

/** Latin words count only whole; the others take particles, or are written without spaces. */
const anyOf = (latin: string, others: string): RegExp =>
  new RegExp(`(?<![a-z])(?:${latin})s?(?![a-z])|${others}`, "iu");

const CARD_WORD = anyOf(
  "card|cc|visa|master ?card|amex|american express|diners|discover|jcb|union ?pay|maestro|debit|(?:kredit)?karte|carte|tarjeta",
  "카드|カード|卡",
);
const REFERENCE_WORD = anyOf(
  "account|acct|a/c|order|invoice|receipt|ref|reference|booking|tracking|parcel|policy|contract|customer|case|claim|ticket|serial|imei|ean|gtin|upc|isbn|barcode|sku|konto|rechnung",
  "계좌|통장|은행|주문|송장|청구서|계산서|증권|계약|바코드|口座|注文|請求書|账[号户]|订单|发票",
);
const AMOUNT_WORD = anyOf(
  "income|earning|earned|revenue|sale|salary|salaries|wage|pay|payment|payout|profit|gross|net|rent|cost|expense|spending|spent|bill|billed|invoiced|balance|saving|budget|total|amount|tax|month|monthly|week|weekly|quarter|quarterly|q[1-4]|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|usd|eur|gbp|krw|jpy|cad|aud|chf|dollar|euro|pound|won",
  "\\p{Sc}|수입|소득|매출|급여|월급|월세|지출|잔액|분기|\\d ?(?:월|月|만?원)|[収收]入|売上|給料|工资",
);
const PAID_WITH = /\b(?:with|using|via|from|by|through|on|(?:charged?|billed) to) $/i;
const EXPIRY_OR_CODE =
  /^\W{1,3}(?:(?:0[1-9]|1[0-2])\/(?:20)?\d\d(?![\d/])|exp\b|expir[ey]|cv[vc])/i;
/** A label stands in the number's own clause, at most this many words before it. */
const LABEL_WORDS = 4;
/** Shorter numbers are nearly always bar codes or bank accounts. */
const USUAL_CARD_DIGITS = 15;
/** More numbers in a row than a card with its expiry and code. */
const LONG_ROW = /(?:\b[1-9]\d{2,4} ){6}[1-9]\d{2,4}\b/;

interface Candidate {
  before: string;
  written: string;
  after: string;
}

function passesLuhn(digits: string): boolean {
  const sum = Array.from(digits, Number)
    .reverse()
    .map((digit, place) => (place % 2 === 1 ? digit * 2 : digit))
    .reduce((total, value) => total + (value > 9 ? value - 9 : value), 0);
  return sum % 10 === 0;
}

function labelOf(before: string): string {
  const clause = before.split(/[,;]|(?<=\p{L}{5}|\d)\. /u).at(-1) ?? "";
  return clause.trim().split(" ").slice(-LABEL_WORDS).join(" ");
}

/** Round, or different but of one size, as the groups of few cards are. */
function lookLikeAmounts(amounts: number[]): boolean {
  if (amounts.every((amount) => amount % 5 === 0)) return true;
  return new Set(amounts).size > 2 && Math.max(...amounts) <= 1.5 * Math.min(...amounts);
}

function isCard({ before, written, after }: Candidate): boolean {
  const groups = written.split(/\D+/);
  const digits = groups.join("");
  if (!ISSUED.test(digits) || !passesLuhn(digits)) return false;
  if (EXPIRY_OR_CODE.test(after)) return true;

  const label = labelOf(before);
  const paidWith = PAID_WITH.test(before);
  if (REFERENCE_WORD.test(label) && !CARD_WORD.test(label) && !paidWith) return false;

  const text = before + written + after;
  const suggestsCard = paidWith || CARD_WORD.test(text) || /\d\p{Pd}\d/u.test(written);
  if (groups.length === 1) return suggestsCard || digits.length >= USUAL_CARD_DIGITS;
  if (groups.some((group) => group.startsWith("0"))) return true;

  const saidToBeAmounts = AMOUNT_WORD.test(text);
  const shapedAsAmounts = lookLikeAmounts(groups.map(Number)) || LONG_ROW.test(text);
  const isRow = suggestsCard
    ? saidToBeAmounts && shapedAsAmounts
    : saidToBeAmounts || shapedAsAmounts;
  return !isRow;
}

/** Whether the text holds a payment card's number, whole or parted by spaces, dots or dashes. */
export function holdsCardNumber(text: string): boolean {
  const plain = text.normalize("NFKC").replace(PHONE_OR_IBAN, "");
  return SHAPES.flatMap((shape) => [...plain.matchAll(shape)]).some(({ index, 1: written = "" }) =>
    isCard({ before: plain.slice(0, index), written, after: plain.slice(index + written.length) }),
  );
}

// Digits that a card could have are a card's, unless the number itself shows that it is something
// else: its groups look like amounts, or it is unbroken and directly named as a reference.

/** Issuer prefix and length: Visa, Mastercard, Amex, Diners, JCB, Discover and UnionPay. */
const ISSUED =
  /^(4\d{12}(\d{3}){0,2}|(5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}|3[47]\d{13}|3(0[0-5]|[689]\d)\d{11}|(352[89]|35[3-8]\d|6011|62\d\d|64[4-9]\d|65\d\d)\d{12,15})$/;
/** Unbroken, or grouped as cards are printed. A look-ahead, since candidates may overlap. */
const SHAPES = [["13,19"], [4, 4, 4, 4], [4, 4, 4, 4, 3], [4, 4, 4, 3], [4, 6, "4,5"]]
  .map((lengths) => lengths.map((length) => `\\d{${length}}`).join("[ .\\p{Pd}]{1,3}"))
  .map((shape) => new RegExp(`(?<!\\d)(?=(${shape})(?!\\d))`, "gu"));
const PHONE_OR_IBAN = /(?<![\w+])\+\d{7,15}(?!\d)|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}/g;

/** Each of these is tried on the text before the number. */
const CALLED_A_CARD =
  /(?:\b(?:card|cc|visa|mastercard|amex|diners|discover|jcb|maestro|debit|(?:kredit)?karte|carte|tarjeta)s?\b|카드|カード|卡)(?:[^\p{L},;.]*\p{L}+(?!\p{L})){0,2}\P{L}*$/iu;
const CALLED_A_REFERENCE =
  /(?:\b(?:account|acct|a\/c|order|invoice|receipt|ref|reference|booking|tracking|parcel|policy|contract|customer|case|claim|ticket|serial|sku|konto|rechnung)|계좌|주문|송장|청구서|계약|口座|注文|請求書|账[号户]|订单|发票)(?:[ .:#]|no|nr|number|id|is|번호|는|番号|は|号)*$/iu;

const EXPIRY_OR_CODE =
  /^\W{1,3}(?:(?:0[1-9]|1[0-2])\/(?:20)?\d\d(?![\d/])|exp\b|expir[ey]|cv[vc])/i;
/** Shorter numbers are nearly always bar codes or bank accounts. */
const USUAL_CARD_DIGITS = 15;
/** More numbers in a row than a card with its expiry and code. */
const LONG_ROW = /(?:\b[1-9]\d{2,4} ){6}[1-9]\d{2,4}\b/;
/** The largest of a row of like amounts is at most this many times the smallest. */
const WIDEST_SPREAD = 1.3;
/** What earlier releases allowed, and their exports may hold. */
const RELEASED_SPREAD = 1.5;

function passesLuhn(digits: string): boolean {
  const sum = Array.from(digits, Number)
    .reverse()
    .map((digit, place) => (place % 2 === 1 ? digit * 2 : digit))
    .reduce((total, value) => total + (value > 9 ? value - 9 : value), 0);
  return sum % 10 === 0;
}

/** Round, or different and either of one size or part of a long row. */
function looksLikeAmounts(written: string, text: string, spread: number): boolean {
  if (!/^[1-9]\d+(?: [1-9]\d+)+$/.test(written)) return false;
  const amounts = written.split(" ").map(Number);
  const unround = (step: number): number => amounts.filter((amount) => amount % step).length;
  if (unround(5) === 0 || unround(10) <= 1) return true;
  const areOfOneSize = Math.max(...amounts) <= spread * Math.min(...amounts);
  return new Set(amounts).size > 2 && (areOfOneSize || LONG_ROW.test(text));
}

/** Each run of digits that a card could have, whole or parted by spaces, dots or dashes. */
function candidatesIn(text: string): { before: string; written: string; after: string }[] {
  const plain = text.replace(PHONE_OR_IBAN, "");
  return SHAPES.flatMap((shape) => [...plain.matchAll(shape)]).flatMap(
    ({ index, 1: written = "" }) => {
      const digits = written.replace(/\D/g, "");
      if (!ISSUED.test(digits) || !passesLuhn(digits)) return [];
      return { before: plain.slice(0, index), written, after: plain.slice(index + written.length) };
    },
  );
}

export function holdsCardNumber(text: string): boolean {
  return candidatesIn(text).some(({ before, written, after }) => {
    if (CALLED_A_CARD.test(before) || EXPIRY_OR_CODE.test(after)) return true;
    if (/\D/.test(written)) return !looksLikeAmounts(written, text, WIDEST_SPREAD);
    return written.length >= USUAL_CARD_DIGITS && !CALLED_A_REFERENCE.test(before);
  });
}

/** A number that is called a card and could not be amounts, which every release has refused. */
export function holdsUndoubtedCard(text: string): boolean {
  return candidatesIn(text).some(
    ({ before, written }) =>
      CALLED_A_CARD.test(before) &&
      !looksLikeAmounts(written.replace(/\D+/g, " "), text, RELEASED_SPREAD),
  );
}

// Digits that a card could have are a card's, unless the number itself shows that it is something
// else: its groups look like amounts, or it is unbroken and directly named as a reference.

/** Issuer prefix and length: Visa, Mastercard, Amex, Diners, JCB, Discover and UnionPay. */
const ISSUED =
  /^(4\d{12}(\d{3}){0,2}|(5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}|3[47]\d{13}|3(0[0-5]|[689]\d)\d{11}|(352[89]|35[3-8]\d|6011|62\d\d|64[4-9]\d|65\d\d)\d{12,15})$/;
/** Longer Diners numbers, Maestro and Mir. Earlier releases saved these, so exports may hold them. */
const ALSO_ISSUED = /^(3(0[0-5]|[689]\d)\d|220[0-4]|50(18|20|38)|5893|6304|67(59|6[1-3]))\d{12}$/;
/** Unbroken, or grouped as cards are printed. A look-ahead, since candidates may overlap. */
const SHAPES = [["13,19"], [4, 4, 4, 4], [4, 4, 4, 4, 3], [4, 4, 4, 3], [4, 6, "4,5"]]
  .map((lengths) => lengths.map((length) => `\\d{${length}}`).join("[ .\\p{Pd}]{1,3}"))
  .map((shape) => new RegExp(`(?<!\\d)(?=(${shape})(?!\\d))`, "gu"));
const PHONE = /(?<![\w+])\+\d{7,15}(?!\d)/g;
const IBAN = /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3}\b)?/g;

const CARD_WORD =
  "\\b(?:card|cc|visa|mastercard|amex|diners|discover|jcb|maestro|debit|(?:kredit)?karte|carte|tarjeta)s?\\b|카드|カード|卡";
/** A word for a card, with at most two others of the same clause between it and the number. */
const CARD_BEFORE = new RegExp(
  `(?:${CARD_WORD})(?:[^\\p{L},;.]*\\p{L}+(?!\\p{L})){0,2}\\P{L}*$`,
  "iu",
);
const CARD_AFTER = new RegExp(
  `^[^\\p{L}\\d;.]*(?:(?:is|my|his|her|our|the|credit) )*(?:${CARD_WORD})`,
  "iu",
);
/** Tried on the text before the number. */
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

/** A code such as FY26 starts like an IBAN, so the checksum decides. A short word may follow it. */
function isIban(written: string): boolean {
  const plain = written.replaceAll(" ", "");
  const moved = plain.slice(4) + plain.slice(0, 4);
  const number = BigInt(moved.replace(/[A-Z]/g, (letter) => `${parseInt(letter, 36)}`));
  return (
    number % 97n === 1n ||
    (/ \w+$/.test(written) && plain.length > 16 && isIban(written.replace(/ \w+$/, "")))
  );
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
function candidatesIn(
  text: string,
  issued: RegExp[],
): { before: string; written: string; after: string }[] {
  const plain = text.replace(PHONE, "");
  return SHAPES.flatMap((shape) => [...plain.matchAll(shape)]).flatMap(
    ({ index, 1: written = "" }) => {
      const digits = written.replace(/\D/g, "");
      if (!issued.some((kind) => kind.test(digits)) || !passesLuhn(digits)) return [];
      return { before: plain.slice(0, index), written, after: plain.slice(index + written.length) };
    },
  );
}

export function holdsCardNumber(text: string): boolean {
  const plain = text.replace(IBAN, (written) => (isIban(written) ? "" : written));
  return candidatesIn(plain, [ISSUED, ALSO_ISSUED]).some(({ before, written, after }) => {
    if (CARD_BEFORE.test(before) || CARD_AFTER.test(after) || EXPIRY_OR_CODE.test(after))
      return true;
    if (/\D/.test(written)) return !looksLikeAmounts(written, text, WIDEST_SPREAD);
    return written.length >= USUAL_CARD_DIGITS && !CALLED_A_REFERENCE.test(before);
  });
}

/** A number that is called a card and could not be amounts, which every release has refused. */
export function holdsUndoubtedCard(text: string): boolean {
  return candidatesIn(text.replace(IBAN, ""), [ISSUED]).some(
    ({ before, written }) =>
      CARD_BEFORE.test(before) &&
      !looksLikeAmounts(written.replace(/\D+/g, " "), text, RELEASED_SPREAD),
  );
}

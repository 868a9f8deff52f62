// The log cannot be edited, so a few kinds of secret are kept out of it.
import { SECRET_PREFIXES } from "../../../schema/oauth.js";

/** Issuer prefix and length: Visa, Mastercard, Amex, Diners, JCB, Discover and UnionPay. */
const CARD =
  /^(4\d{12}(\d{3}){0,2}|(5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}|3[47]\d{13}|3(0[0-5]|[689]\d)\d{11}|(352[89]|35[3-8]\d|6011|62\d\d|64[4-9]\d|65\d\d)\d{12,15})$/;
/** Unbroken, or grouped as cards are printed, which dates and lists of amounts are not. */
const CARD_SHAPES = [
  /(?<!\d)(?=(\d{13,19})(?!\d))/g,
  /(?<!\d)(?=(\d{4}(?:[ .\p{Pd}]{1,3}\d{4}){3})(?!\d))/gu,
  /(?<!\d)(?=(\d{4}(?:[ .\p{Pd}]{1,3}\d{4}){3}[ .\p{Pd}]{1,3}\d{3})(?!\d))/gu,
  /(?<!\d)(?=(\d{4}[ .\p{Pd}]{1,3}\d{6}[ .\p{Pd}]{1,3}\d{4,5})(?!\d))/gu,
  /(?<!\d)(?=(\d{4}(?:[ .\p{Pd}]{1,3}\d{4}){2}[ .\p{Pd}]{1,3}\d{3})(?!\d))/gu,
];
/** Phone numbers and IBANs, whose digits can pass for a card's by chance. */
const NOT_CARDS = /(?<![\w+])\+\d{7,15}(?!\d)|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}/g;
const PRIVATE_KEY = /BEGIN [A-Z\d ]*PRIVATE KEY|PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1/;
const ISSUED_SECRET = new RegExp(`(${Object.values(SECRET_PREFIXES).join("|")})[\\w-]{20}`);

function passesLuhn(digits: string): boolean {
  const sum = Array.from(digits, Number)
    .reverse()
    .map((digit, place) => (place % 2 === 1 ? digit * 2 : digit))
    .reduce((total, value) => total + (value > 9 ? value - 9 : value), 0);
  return sum % 10 === 0;
}

function holdsCardNumber(text: string): boolean {
  const plain = text.normalize("NFKC").replace(NOT_CARDS, "");
  return CARD_SHAPES.flatMap((shape) => [...plain.matchAll(shape)])
    .map(([, found = ""]) => found.replace(/\D/g, ""))
    .some((digits) => CARD.test(digits) && passesLuhn(digits));
}

/** What the text holds that must never be stored, in words. */
export function findUnsayable(text: string, ownSecrets: string[]): string | undefined {
  if (ownSecrets.some((secret) => text.includes(secret))) return "one of this server's own secrets";
  if (ISSUED_SECRET.test(text)) return "a token or client secret of this server";
  if (PRIVATE_KEY.test(text)) return "a private key";
  return holdsCardNumber(text) ? "a payment card number" : undefined;
}

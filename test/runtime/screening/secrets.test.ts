import fc from "fast-check";
import { expect, test } from "vitest";
import { findSecret, wasOnceSayable } from "../../../src/runtime/screening/secrets.js";

/** The digits with the check digit that makes them pass Luhn. */
function checked(digits: string) {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  const values = Array.from(digits, Number).reverse();
  const sum = values.reduce((total, digit, at) => total + (at % 2 ? digit : doubled[digit]), 0);
  return `${digits}${(10 - (sum % 10)) % 10}`;
}

const digits = (length: number) =>
  fc.string({
    unit: fc.constantFrom(..."0123456789".split("")),
    minLength: length,
    maxLength: length,
  });
const cardLike = fc
  .tuple(fc.constantFrom("41", "45", "49", "51", "55", "62"), digits(13))
  .map((parts) => checked(parts.join("")));
const grouped = (number: string, gap: string) => number.match(/.{4}/g).join(gap);

test.each([
  "4111111111111111",
  "Pays the rent from 4111 1111 1111 1111",
  "Monthly bills go on 4539 1488 0343 6467",
  "4242 4242 4242 4242",
  "5555 5555 5555 4444",
  "4111/1111/1111/1111",
  "4111 / 1111 / 1111 / 1111",
  "4111\u200B1111\u200B1111\u200B1111",
  "Card 4111 1111 1111 1111 12/28",
  "In 2026 5555-5555-5555-4444",
  "Amex 3782 822463 10005",
  "Diners 30569309025904",
  "Visa 4222222222222",
  "카드４１１１１１１１１１１１１１１１",
  "JCB 3530111333300000",
  "Pays the rent with 4111 1111 1111 1111",
  "Card for rent: 4242 4242 4242 4242",
  "Paid the invoice with 4111111111111111",
  "Credit card account number 4111111111111111",
  "Order 12, 4111111111111111",
  "Account 4111111111111111 exp 12/28",
  "Rent 4000 0566 5566 5556",
  "Pay the gym: 4111 1111 1111 1111",
  "Invoice 5555 5555 5555 4444",
  "계좌번호 4111-1111-1111-1111",
  "Order paid 4111111111111111",
  "Account 4111111111111111 (Visa)",
  "Order 5555555555554444, my Mastercard",
  "30569309025904 is my card",
  "Budget FY26 4111 1111 1111 1111",
  "Pay the gym: 3056 9300 0902 0004",
  "Pay the gym: 6759649826438453",
  "My card is 4120 4380 4050 4440",
])("%j holds a card", (text) => {
  expect(findSecret(text, [])).toBe("card");
});

test.each([
  "SSN 078-05-1120",
  "ssn:078051120",
  "Her Social Security number is 078 05 1120",
  "Social security no. 078051120",
  "078-05-1120 is his social security number",
  "The SSN of my mother: 078–05–1120",
  "주민등록번호는 900101-1234567",
  "주민번호 9001011234567",
  "Resident registration number 900101-2234567",
])("%j holds an identity number", (text) => {
  expect(findSecret(text, [])).toBe("identityNumber");
});

test.each([
  "Income Jan-Apr: 4120 4380 4050 4440",
  "Income Jan-Apr: 4120/4380/4050/4440",
  "Card spending Jan-Apr: 4120 4380 4050 4440",
  "Trinkgeld 4120 4380 4050 4440",
  "Woori account 30201234567897",
  "Woori 30201234567897",
  "EAN 4006381333932",
  "Paid by card, order no. 4111111111111111",
  "계좌번호는 4111111111111111",
  "Paid by card. Order 4111111111111111",
  "Cardio order 4111111111111111",
  "Card ending 1111",
  "Call +4222222222222",
  "IBAN DE75 5121 0800 1245 1261 99",
  "DE75 5121 0800 1245 1261 99 EUR",
  "Order 4111111111111111, paid by card",
  "Card 4111111111111112",
  "Account 3333-01-1234567",
  "From 2026-04-16 to 2026-04-17, 4,500,000 KRW",
  "I keep my private key on a stick",
  "Social security pays 1450 1450 1480 a month",
  "Social Security office: 800-772-1213",
  "Applied for an SSN 2026-03-04 10:30",
  "SSN ends in 1120",
  "Invoice 078-05-1120",
])("%j may be saved", (text) => {
  expect(findSecret(text, [])).toBeUndefined();
});

test.each([
  ["-----BEGIN OPENSSH PRIVATE KEY----- b3Bl", "privateKey"],
  ["The key is correct-horse-battery", "ownSecret"],
])("%j is a secret of the kind %s", (text, kind) => {
  expect(findSecret(text, ["correct-horse-battery"])).toBe(kind);
});

test("any number that is called a card is refused, however it is parted", () => {
  const gaps = fc.constantFrom("", " ", "-", ".", "/", " - ", "_");
  fc.assert(
    fc.property(cardLike, gaps, (number, gap) => {
      expect(findSecret(`My card is ${grouped(number, gap)}`, [])).toBe("card");
    }),
  );
});

test("a number that is grouped as a card is refused or saved whatever words stand beside it", () => {
  const words = fc.constantFrom("Pay the gym:", "Income Jan-Apr:", "Invoice no.", "Rent €", "월세");
  fc.assert(
    fc.property(cardLike, words, (number, label) => {
      const row = grouped(number, " ");
      expect(findSecret(`${label} ${row} a month`, [])).toBe(findSecret(row, []));
      expect(findSecret(`${label} ${grouped(number, "-")}`, [])).toBe("card");
    }),
  );
});

test("unbroken digits are saved where they are named as an account, an order or an invoice", () => {
  const labels = fc.constantFrom("Account", "Order #", "Invoice no.", "The account number is");
  fc.assert(
    fc.property(cardLike, labels, (number, label) => {
      expect(findSecret(`${label} ${number}`, [])).toBeUndefined();
      expect(findSecret(`Pay the gym: ${number}`, [])).toBe("card");
    }),
  );
});

test.each([
  ["round", ["4200", "1850", "9100", "310"]],
  ["of one size", ["4213", "3987", "4456", "412"]],
])("a row of amounts that are %s is saved, though it passes Luhn", (_name, amounts) => {
  expect(findSecret(grouped(checked(amounts.join("")), " "), [])).toBeUndefined();
});

test.each([
  ["Pay the gym: 4111 1111 1111 1111", true],
  ["Card 4111/1111/1111/1111", true],
  ["Card spending: 4120 4380 4050 4440", true],
  ["Card 6759 6498 2643 8453", true],
  ["Card 4111 1111 1111 1111", false],
  ["SSN 078-05-1120", true],
  ["SSN 078-05-1120 BEGIN PRIVATE KEY", false],
])("whether a release may have exported %j: %s", (text, saved) => {
  expect(wasOnceSayable(text, [])).toBe(saved);
});

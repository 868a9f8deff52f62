// The log cannot be edited, so a few kinds of secret are kept out of it.
import { SECRET_PREFIXES } from "../../../schema/oauth.js";
import { holdsCardNumber, holdsUndoubtedCard } from "./card-numbers.js";

export const SECRET_NAMES = {
  ownSecret: "one of this server's own secrets",
  issuedToken: "a token or client secret of this server",
  privateKey: "a private key",
  card: "a payment card number",
  identityNumber: "a social security or resident number",
} as const;

export type SecretKind = keyof typeof SECRET_NAMES;

const PRIVATE_KEY = /BEGIN [A-Z\d ]*PRIVATE KEY|PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1/;
const ISSUED_SECRET = new RegExp(`(${Object.values(SECRET_PREFIXES).join("|")})[\\w-]{20}`);

/** Names that can only mean the number itself. */
const IDENTITY_LABEL =
  "\\b(?:ssn|rrn|ss ?#|(?:social (?:security|insurance)|(?:resident|alien)(?: registration)?) (?:card )?(?:number|no|id|#))(?![a-z])|(?:주민|외국인) ?(?:등록 ?)?번호|身份证号?码?";
/** Names that also stand before a benefit's amount, or an office's phone number. */
const IDENTITY_TOPIC = new RegExp(
  `${IDENTITY_LABEL}|social security|resident registration|주민 ?등록`,
  "iu",
);
const LABELLED_NUMBER = new RegExp(
  `(?:${IDENTITY_LABEL})(?:\\W|is|was){0,6}(?!\\d{4}-\\d\\d-\\d\\d\\b)\\d(?:[ .\\p{Pd}]?\\d){8}|social security\\W{1,3}\\d{9}\\b`,
  "iu",
);
/** As the United States and Korea print them. */
const IDENTITY_SHAPE =
  /(?<![\d-])(?:\d{3}[ .\p{Pd}]\d\d[ .\p{Pd}]\d{4}|\d\d[01]\d[0-3]\d[ \p{Pd}]{1,3}[1-8]\d{6})(?!-?\d)/u;

function holdsIdentityNumber(text: string): boolean {
  return LABELLED_NUMBER.test(text) || (IDENTITY_TOPIC.test(text) && IDENTITY_SHAPE.test(text));
}

/** Slashes and the like part a number's groups as spaces do. Commas part a list. */
function withPlainGaps(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/(?<=\d{3}) ?[/\\_|·•・−] ?(?=\d)/g, " ");
}

function findKeyOrToken(text: string, ownSecrets: string[]): SecretKind | undefined {
  if (ownSecrets.some((secret) => text.includes(secret))) return "ownSecret";
  if (ISSUED_SECRET.test(text)) return "issuedToken";
  return PRIVATE_KEY.test(text) ? "privateKey" : undefined;
}

/** The kind of thing that the text holds and that must never be stored. */
export function findSecret(text: string, ownSecrets: string[]): SecretKind | undefined {
  const secret = findKeyOrToken(text, ownSecrets);
  if (secret) return secret;
  const plain = withPlainGaps(text);
  if (holdsCardNumber(plain)) return "card";
  return holdsIdentityNumber(plain) ? "identityNumber" : undefined;
}

/** Whether a release may have saved a text that is now refused, so that its exports hold it. */
export function wasOnceSayable(text: string, ownSecrets: string[]): boolean {
  return !findKeyOrToken(text, ownSecrets) && !holdsUndoubtedCard(text);
}

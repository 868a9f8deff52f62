// Names that cutting at punctuation would destroy: C++, .NET, U.S., W-2, 403(b), e-mail, #12.
import { isEverydayWord } from "./english.js";
import { type Token, tokenAt } from "./token.js";

const SIGNED = /\b[a-z]+(?:\+\+|[+#](?![a-z\d]))|#\d+|(?<![^\s(/])\.[a-z]{2,}\b/g;
const DOTTED = /(?<!\p{L})[\p{sc=Cyrl}\p{sc=Grek}\p{sc=Hebr}](?:\.\p{L})+(?!\p{L})/gu;
const JOINED = /\b(?:[a-z\d]+(?:[-.&/(][a-z\d]+)+|[a-z]+\d[a-z\d]*|\d+[a-z][a-z\d]*)/g;
const PIECE = /[a-z]+|\d+/g;

/** Longer pieces are words in their own right, and "46/hour" is no name. */
function isOneName(written: string, pieces: string[]): boolean {
  if (!/[a-z]/.test(written)) return false;
  if (written.includes("/")) return pieces.every((piece) => piece.length === 1);
  if (/\d\.\d/.test(written)) return false;
  return /^[a-z]{1,2}-[a-z]+$/.test(written) || pieces.every((piece) => piece.length <= 5);
}

/** Each is spelt without its dots and hyphens, as it is also typed. */
export function compoundTokens(text: string): Token[] {
  const tokens = Array.from(text.matchAll(SIGNED), ({ 0: name, index }) =>
    tokenAt(name, index, name.length),
  );
  for (const { 0: written, index } of text.matchAll(DOTTED)) {
    tokens.push(tokenAt(written.replaceAll(".", ""), index, written.length));
  }
  for (const { 0: written, index } of text.matchAll(JOINED)) {
    const pieces = written.match(PIECE) ?? [];
    if (!isOneName(written, pieces)) continue;
    const name = pieces.join("");
    tokens.push(tokenAt(name, index, written.length));
    if (isEverydayWord(name)) tokens.push(tokenAt(name.toUpperCase(), index, written.length));
  }
  return tokens;
}

/** The everyday words that the text writes as acronyms or, like vitamin A, as a letter, in lower case. */
export function acronymsOf(text: string): string[] {
  const capitals = text.normalize("NFKC").match(/\b[A-Z]{2,}\b|(?<=\p{L} )A\b/gu) ?? [];
  const isShouted = capitals.length > 2 && !/[\p{Ll}\p{Lo}]/u.test(text);
  return isShouted ? [] : capitals.map((word) => word.toLowerCase()).filter(isEverydayWord);
}

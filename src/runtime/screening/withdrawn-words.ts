import { stemmer } from "stemmer";
import { fold } from "../search/text/fold.js";
import { wordsOf } from "../search/text/words.js";

/** "H.I.V." */
const DOTTED_LETTERS = /\b(?:[a-z]\.){2,}(?:[a-z]\b)?/g;

/** Each word and number in one spelling. Search leaves the commonest words out, and this must not. */
function spellingsIn(text: string): string[] {
  const plain = fold(text).replace(DOTTED_LETTERS, (letters) => `${letters.replaceAll(".", "")} `);
  return [...wordsOf(plain), ...(plain.match(/\b[a-z]+\b/g) ?? [])]
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .map((word) => stemmer(word));
}

/** Whether a summary has a word or number that stands in a withdrawn text and in no source. */
export function repeatsWithdrawn(summary: string, sources: string[], withdrawn: string[]): boolean {
  const allowed = new Set(sources.flatMap(spellingsIn));
  const added = new Set(spellingsIn(summary).filter((word) => !allowed.has(word)));
  if (added.size === 0) return false;
  return withdrawn.some((text) => spellingsIn(text).some((word) => added.has(word)));
}

// Whether a memory holds all that a query asks for, and not just some of it.
import type { Corpus } from "./index/corpus.js";
import type { Terms } from "./terms.js";
import type { Token } from "./text/token.js";
import { thingsOf } from "./text/words.js";
import { fitToAll } from "./when.js";
import { tokensOutside, type Wording } from "./wording.js";

type Test = (slot: number) => boolean;

function holdingAll(corpus: Corpus, terms: Terms, tokens: Token[]): Test {
  const things = new Map(thingsOf(tokens).map((spellings) => [spellings.join(), spellings]));
  const held = new Uint16Array(corpus.slots);
  [...things.values()].forEach((spellings, earlier) => {
    for (const { slots, certain } of spellings.map((word) => terms.of(word))) {
      for (const slot of slots.subarray(0, certain)) {
        if (held[slot] === earlier) held[slot] = earlier + 1;
      }
    }
  });
  return (slot) => held[slot] === things.size;
}

/** A time is met by a memory's date, or by the words that name it. */
export function completeness(corpus: Corpus, terms: Terms, { tokens, times }: Wording): Test {
  const holdsAll = holdingAll(corpus, terms, tokens);
  if (times.length === 0) return holdsAll;
  const holdsRest = holdingAll(corpus, terms, tokensOutside(tokens, times));
  const fit = fitToAll(corpus, times);
  return (slot) => holdsAll(slot) || (fit[slot] !== 0 && holdsRest(slot));
}

import { stemOf } from "./english.js";
import type { Form, Vocabulary } from "./vocabulary.js";
import { wordsOf } from "./words.js";

/** A word of a query, and the indexed words that may stand for it. */
export interface Term {
  forms: Form[];
  /** How many memories hold the word itself, or failing that its relatives. */
  holders: number;
}

/** The term that reaches the fewest memories comes first. */
export function termsOf(vocabulary: Vocabulary, query: string): Term[] {
  const reach = (forms: Form[]): number =>
    forms.reduce((sum, { word }) => sum + vocabulary.count(word), 0);
  const onePerStem = new Map(wordsOf(query).map((word) => [stemOf(word), word]));
  const terms = [...onePerStem.values()].map((word) => {
    const own = vocabulary.inflections(word);
    const others = vocabulary
      .relatives(word)
      .filter((relative) => !own.some((form) => form.word === relative.word));
    return { forms: [...own, ...others], holders: reach(own) || reach(others) };
  });
  return terms.sort((one, other) => reach(one.forms) - reach(other.forms));
}

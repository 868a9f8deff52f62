// Which memories belong to the times that a query names.
import type { Corpus } from "./index/corpus.js";
import { addTo } from "./scores.js";
import type { Time } from "./text/dates.js";

/** How much it counts to spell out a date of that time, where a memory's own day counts 1. */
const MENTION_WEIGHT = 0.6;
const JUST_AFTER_WEIGHT = 0.5;

/** Calls `visit` for each memory whose day passes, and for each mention of one. */
function forEachDated(
  corpus: Corpus,
  passes: (date: string) => boolean,
  visit: (slot: number, weight: number) => void,
): void {
  for (const slot of corpus.slotsOn(passes)) visit(slot, 1);
  for (const key of corpus.mentionedDates) {
    if (!passes(corpus.lexicon.wordOf(key))) continue;
    for (const slot of corpus.uses(key)) visit(slot, MENTION_WEIGHT);
  }
}

/** By slot, from 0 to 1. Times of one kind are a choice ("March or April"), and kinds combine ("March 2026"). */
export function fitToAll(corpus: Corpus, times: Time[]): Float32Array {
  const fit = new Float32Array(corpus.slots);
  const kinds = [...new Set(times.map(({ kind }) => kind))].map((kind) =>
    times.filter((time) => time.kind === kind),
  );
  if (kinds.length === 0) return fit;
  forEachDated(
    corpus,
    (date) => kinds.every((choices) => choices.some((time) => time.holds(date))),
    (slot, weight) => (fit[slot] = Math.max(fit[slot] ?? 0, weight)),
  );
  return fit;
}

/** By slot, what it is worth to lie in each of the times: the fewer do, the more. */
export function worthOfTimes(corpus: Corpus, times: Time[]): Float32Array {
  const worths = new Float32Array(corpus.slots);
  for (const time of new Map(times.map((one) => [one.name, one])).values()) {
    const fit = fitToAll(corpus, [time]);
    const worth = corpus.rarity(fit.reduce((sum, weight) => sum + weight, 0));
    for (const slot of corpus.slotsOn(time.isJustBefore)) fit[slot] ||= JUST_AFTER_WEIGHT;
    addTo(worths, fit, worth);
  }
  return worths;
}

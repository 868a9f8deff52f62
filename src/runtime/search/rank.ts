import { completeness } from "./complete.js";
import type { Corpus } from "./index/corpus.js";
import { addTo, bestFirst, highest, type Scores } from "./scores.js";
import { type Term, Terms } from "./terms.js";
import type { Time } from "./text/dates.js";
import { isFiller } from "./text/english.js";
import type { Token } from "./text/token.js";
import { thingsOf } from "./text/words.js";
import { fitToAll, worthOfTimes } from "./when.js";
import { isInPeriod, type Query, readWording, tokensOutside, type Wording } from "./wording.js";

/** A score is multiplied by the number of a wording's words matched, raised to this. */
const BREADTH_EXPONENT = 0.4;
const MINOR_WEIGHT = 0.3;
const NEIGHBOUR_PULL = 0.4;
const NEIGHBOUR_REACH = 2;
const TIME_WEIGHT = 1.5;
const TIME_ALONE_WEIGHT = 0.5;
/** "Last month" can only be a time, whereas "May" and "2000" can be a name and an amount. */
const TIME_BONUS = { named: 0.5, relative: 3 };
const PIN_BOOST = 1.3;

export interface Ranking {
  /** Of the matching memories, best first, and of equals the newest. */
  ids: number[];
  /** Those of them that hold all that the query's own text asks for. */
  complete: number[];
}

function relativeOnes(times: Time[]): Time[] {
  return times.filter(({ kind }) => kind === "relative");
}

/** How much each term counts. */
type Weights = Map<Term, number>;

function weigh(terms: Terms, { tokens, times }: Wording): Weights {
  // An old note's "yesterday" is another day than the query's.
  const subjects = new Set(tokensOutside(tokens, relativeOnes(times)));
  // The 3500 of "3500만" is not the amount that is meant, nor the K of "U.K." a word.
  const things = new Set(thingsOf(tokens).flat());
  const isMinor = ({ word }: Token): boolean =>
    isFiller(word) || (/^\d|^[a-z]$/.test(word) && !things.has(word));
  return new Map(
    tokens.map((token) => [
      terms.of(token.word),
      subjects.has(token) && !isMinor(token) ? 1 : MINOR_WEIGHT,
    ]),
  );
}

function scoreTerms(corpus: Corpus, weights: Weights): Scores {
  const sums = new Float32Array(corpus.slots);
  const matched = new Uint16Array(corpus.slots);
  for (const [{ slots, scores }, weight] of weights) {
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] ?? 0;
      sums[slot] = (sums[slot] ?? 0) + weight * (scores[index] ?? 0);
      matched[slot] = (matched[slot] ?? 0) + 1;
    }
  }
  const breadth = Array.from({ length: weights.size + 1 }, (_, count) => count ** BREADTH_EXPONENT);
  for (let slot = 0; slot < sums.length; slot++) {
    sums[slot] = (sums[slot] ?? 0) * (breadth[matched[slot] ?? 0] ?? 0);
  }
  return sums;
}

/**
 * The mean of each wording's scores and those of all their words together. The scores are first
 * brought halfway to one scale, so that no wording drowns the others.
 */
function scoreWordings(corpus: Corpus, wordings: Weights[]): Scores {
  const joined = scoreTerms(corpus, new Map(wordings.flatMap((weights) => [...weights])));
  if (wordings.length === 1) return joined;
  const all = [joined, ...wordings.map((weights) => scoreTerms(corpus, weights))];
  const tops = all.map(highest);
  const merged = new Float32Array(corpus.slots);
  all.forEach((scores, index) => {
    const weight = Math.sqrt(Math.max(...tops) / (tops[index] || 1)) / all.length;
    addTo(merged, scores, weight);
  });
  return merged;
}

/** Notes taken one after another are often about one thing, which only some of them name. */
function withNeighbours({ days }: Corpus, scores: Scores): Scores {
  return scores.map((own, slot) => {
    if (own === 0) return 0;
    let best = own;
    const last = Math.min(scores.length - 1, slot + NEIGHBOUR_REACH);
    for (let other = Math.max(0, slot - NEIGHBOUR_REACH); other <= last; other++) {
      const score = scores[other] ?? 0;
      if (score > best && days[other] === days[slot]) best = score;
    }
    return own + NEIGHBOUR_PULL * (best - own);
  });
}

/** Favours the named times. A memory that fits them all need match no word. */
function withTimes(corpus: Corpus, scores: Scores, times: Time[]): Scores {
  const worths = worthOfTimes(corpus, times);
  const best = highest(worths);
  if (best === 0) return scores;
  const [fit, relative] = [fitToAll(corpus, times), fitToAll(corpus, relativeOnes(times))];
  return scores.map((score, slot) => {
    const worth = worths[slot] ?? 0;
    if (score === 0) return fit[slot] === 0 ? 0 : TIME_ALONE_WEIGHT * worth;
    const named = score * (1 + (TIME_BONUS.named * worth) / best) + TIME_WEIGHT * worth;
    return named * (1 + TIME_BONUS.relative * (relative[slot] ?? 0));
  });
}

export function rank(corpus: Corpus, query: Query, today?: string): Ranking {
  const asked = readWording(query.text, today);
  // Other wordings imitate a note's text, so their "last week" does not count from today.
  const wordings = [asked, ...(query.also ?? []).map((text) => readWording(text))];
  const terms = new Terms(corpus, new Set(asked.tokens.map(({ word }) => word)));
  const byWords = scoreWordings(
    corpus,
    wordings.map((wording) => weigh(terms, wording)),
  );
  // The query's own time stands; another wording can only supply one.
  const times = asked.times.length > 0 ? asked.times : wordings.flatMap((one) => one.times);
  const scores = withTimes(corpus, withNeighbours(corpus, byWords), times);
  for (const slot of corpus.pinned) scores[slot] = PIN_BOOST * (scores[slot] ?? 0);
  const slots = bestFirst(scores).filter((slot) => isInPeriod(corpus.days[slot] ?? "", query));
  const idOf = (slot: number): number => corpus.first + slot;
  const isComplete = completeness(corpus, terms, asked);
  return { ids: slots.map(idOf), complete: slots.filter(isComplete).map(idOf) };
}

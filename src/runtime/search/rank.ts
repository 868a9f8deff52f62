// Orders the memories that match a query, and says which of them match all of it.
// What runs for each word or wording is a plain loop: a typed array's own methods are slower.
import type { Corpus } from "./index/corpus.js";
import { isInPeriod, type Query } from "./query.js";
import { type Term, type Terms, termsIn } from "./terms.js";
import { type Time, timesOf } from "./text/dates.js";
import { FILLERS, isEverydayWord } from "./text/english.js";
import type { Token } from "./text/token.js";
import { searchable, thingsOf, tokensOf } from "./text/words.js";

/** A score is multiplied by the number of a wording's words matched, raised to this. */
const BREADTH_EXPONENT = 0.4;
const MINOR_WEIGHT = 0.3;
const NEIGHBOUR_PULL = 0.4;
const NEIGHBOUR_REACH = 2;
const TIME_WEIGHT = 1.5;
const TIME_ALONE_WEIGHT = 0.5;
/** "Last month" can only be a time, whereas "May" and "2000" can be a name and an amount. */
const TIME_BONUS = { named: 0.5, relative: 3 };
/** For a memory whose own day is a little after the time. */
const LATE_WEIGHT = 0.5;
const PIN_BOOST = 1.3;
/** More than an index has slots. */
const SLOTS = 2 ** 21;

export interface Ranking {
  /** Of the matching memories, best first, and of equals the newest. */
  ids: number[];
  /** Those of them that hold all that the query's own text asks for. */
  complete: number[];
}

/** By slot, and 0 where a memory does not match. */
type Scores = Float32Array;

/** The words and times of a query, or of one of its other wordings. */
interface Wording {
  tokens: Token[];
  times: Time[];
}

/** How much each term counts. */
type Weights = Map<Term, number>;

type Test = (slot: number) => boolean;

function readWording(text: string, today?: string): Wording {
  // Nobody searches for the pronoun "it", so alone it is the acronym.
  const meant = isEverydayWord(text.trim().toLowerCase()) ? text.toUpperCase() : text;
  return { tokens: tokensOf(meant), times: timesOf(searchable(meant), today) };
}

function isPartOf(times: Time[], { start }: Token): boolean {
  return times.some((time) => start >= time.start && start < time.end);
}

function weigh(termOf: Terms, { tokens, times }: Wording): Weights {
  // An old note's "yesterday" is another day than the query's.
  const relative = times.filter(({ kind }) => kind === "relative");
  // The 3500 of "3500만" is not the amount that is meant, nor the K of "U.K." a word.
  const things = new Set(thingsOf(tokens).flat());
  const weights: Weights = new Map();
  for (const token of tokens) {
    const isPiece = /^\d|^[a-z]$/.test(token.word) && !things.has(token.word);
    const isMinor = isPiece || FILLERS.has(token.word) || isPartOf(relative, token);
    weights.set(termOf(token.word), isMinor ? MINOR_WEIGHT : 1);
  }
  return weights;
}

function highest(scores: Scores): number {
  let best = 0;
  for (let slot = 0; slot < scores.length; slot++) best = Math.max(best, scores[slot] ?? 0);
  return best;
}

function addTo(sums: Scores, scores: Scores, weight: number): void {
  for (let slot = 0; slot < sums.length; slot++) {
    sums[slot] = (sums[slot] ?? 0) + weight * (scores[slot] ?? 0);
  }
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
  const top = Math.max(...all.map(highest));
  const mean = new Float32Array(corpus.slots);
  for (const scores of all) {
    const weight = Math.sqrt(top / (highest(scores) || 1)) / all.length;
    addTo(mean, scores, weight);
  }
  return mean;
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

/** Times of one kind are a choice ("March or April"), and kinds combine ("March 2026"). */
function datedInAll(corpus: Corpus, times: Time[]): Scores {
  const kinds = [...new Set(times.map(({ kind }) => kind))];
  const choices = kinds.map((kind) => times.filter((time) => time.kind === kind));
  return corpus.datedIn((date) => choices.every((choice) => choice.some((one) => one.holds(date))));
}

/** Favours each time, and more so the fewer memories lie in it. One in them all need match no word. */
function withTimes(corpus: Corpus, scores: Scores, times: Time[]): Scores {
  if (times.length === 0) return scores;
  const worths = new Float32Array(corpus.slots);
  for (const { holds, isJustBefore } of new Map(times.map((one) => [one.name, one])).values()) {
    const fit = corpus.datedIn(holds);
    const worth = corpus.rarity(fit.reduce((sum, weight) => sum + weight, 0));
    const late = isJustBefore ? corpus.datedIn(isJustBefore) : [];
    for (let slot = 0; slot < late.length; slot++) {
      if (late[slot] === 1) fit[slot] ||= LATE_WEIGHT;
    }
    addTo(worths, fit, worth);
  }
  const best = highest(worths) || 1;
  const inAll = datedInAll(corpus, times);
  const relative = times.filter(({ kind }) => kind === "relative");
  const inRelative = corpus.datedIn((date) => relative.some((time) => time.holds(date)));
  return scores.map((score, slot) => {
    const worth = worths[slot] ?? 0;
    if (score === 0) return inAll[slot] ? TIME_ALONE_WEIGHT * worth : 0;
    const named = score * (1 + (TIME_BONUS.named * worth) / best) + TIME_WEIGHT * worth;
    return named * (1 + TIME_BONUS.relative * (inRelative[slot] ?? 0));
  });
}

/** The slots that have a score, best first, and of equals the newest. */
function bestFirst(scores: Scores): number[] {
  // A positive float's bits rise with it, so score and slot sort as one number, with no comparator.
  const bits = new Uint32Array(scores.buffer);
  const packed = new Float64Array(scores.length);
  for (let slot = 0; slot < packed.length; slot++) packed[slot] = (bits[slot] ?? 0) * SLOTS + slot;
  packed.sort();
  const slots: number[] = [];
  for (let at = packed.length - 1; (packed[at] ?? 0) >= SLOTS; at--) {
    slots.push(((packed[at] ?? 0) % SLOTS) | 0);
  }
  return slots;
}

function holdingAll(corpus: Corpus, termOf: Terms, tokens: Token[]): Test {
  const things = new Map(thingsOf(tokens).map((spellings) => [spellings.join(), spellings]));
  const held = new Uint16Array(corpus.slots);
  [...things.values()].forEach((spellings, earlier) => {
    for (const { slots, certain } of spellings.map(termOf)) {
      for (const slot of slots.subarray(0, certain)) {
        if (held[slot] === earlier) held[slot] = earlier + 1;
      }
    }
  });
  return (slot) => held[slot] === things.size;
}

/** Whether a memory holds all that is asked for. A time is met by its date, or by the words that name it. */
function completeness(corpus: Corpus, termOf: Terms, { tokens, times }: Wording): Test {
  const holdsAll = holdingAll(corpus, termOf, tokens);
  if (times.length === 0) return holdsAll;
  const rest = tokens.filter((token) => !isPartOf(times, token));
  const holdsRest = holdingAll(corpus, termOf, rest);
  const inAll = datedInAll(corpus, times);
  return (slot) => holdsAll(slot) || (inAll[slot] !== 0 && holdsRest(slot));
}

export function rank(corpus: Corpus, query: Query, today?: string): Ranking {
  const asked = readWording(query.text, today);
  // Other wordings imitate a note's text, so their "last week" does not count from today.
  const wordings = [asked, ...(query.also ?? []).map((text) => readWording(text))];
  const termOf = termsIn(corpus, new Set(asked.tokens.map(({ word }) => word)));
  const weights = wordings.map((wording) => weigh(termOf, wording));
  const byWords = withNeighbours(corpus, scoreWordings(corpus, weights));
  // The query's own time stands; another wording can only supply one.
  const times = asked.times.length > 0 ? asked.times : wordings.flatMap((one) => one.times);
  const scores = withTimes(corpus, byWords, times);
  for (const slot of corpus.pinned) scores[slot] = PIN_BOOST * (scores[slot] ?? 0);
  const slots = bestFirst(scores).filter((slot) => isInPeriod(corpus.days[slot] ?? "", query));
  const idOf = (slot: number): number => corpus.first + slot;
  const isComplete = completeness(corpus, termOf, asked);
  return { ids: slots.map(idOf), complete: slots.filter(isComplete).map(idOf) };
}

import type { Corpus } from "./corpus.js";
import { datePartsOf } from "./dates.js";
import { stemOf } from "./english.js";
import type { Form } from "./vocabulary.js";
import { wordsOf } from "./words.js";

export interface Query {
  text: string;
  since?: string;
  until?: string;
}

type Scores = Map<number, number>;

/** A word of the query, and the indexed words that may stand for it. */
interface Term {
  forms: Form[];
  holders: number;
}

/** Once rarer words have found this many current memories, commoner ones only reorder them. */
const ENOUGH_CANDIDATES = 1_000;
const DATE_WEIGHT = 1;
const DATE_ALONE_WEIGHT = 0.5;
const NEIGHBOUR_WEIGHT = 0.2;
const NEIGHBOUR_REACH = 2;
const PIN_BOOST = 1.3;

function isInPeriod(date: string, { since = "", until = "" }: Query): boolean {
  return date >= since && date.slice(0, until.length) <= until;
}

/** Rarest first. */
function termsOf({ vocabulary }: Corpus, text: string): Term[] {
  const words = new Map(wordsOf(text).map((word) => [stemOf(word), word]));
  const terms = [...words.values()].map((word) => {
    const own = vocabulary.inflections(word);
    const others = vocabulary
      .relatives(word)
      .filter((relative) => !own.some((form) => form.word === relative.word));
    const counted = own.length > 0 ? own : others;
    const holders = counted.reduce((sum, form) => sum + vocabulary.count(form.word), 0);
    return { forms: [...own, ...others], holders };
  });
  return terms.sort((one, other) => one.holders - other.holders);
}

/** A memory's best form counts, and no form is worth more for being a rare spelling. */
function scoreTerm(corpus: Corpus, term: Term, isWanted: (id: number) => boolean): Scores {
  const scores: Scores = new Map();
  for (const { word, weight } of term.forms) {
    const worth = weight * corpus.rarity(Math.max(term.holders, corpus.vocabulary.count(word)));
    for (const { id, score } of corpus.holders(word, worth, isWanted)) {
      scores.set(id, Math.max(score, scores.get(id) ?? 0));
    }
  }
  return scores;
}

function scoreWords(corpus: Corpus, query: Query): Scores {
  const scores: Scores = new Map();
  let candidates = 0;
  const isWanted = (id: number): boolean =>
    candidates < ENOUGH_CANDIDATES ? isInPeriod(corpus.dateOf(id), query) : scores.has(id);
  for (const term of termsOf(corpus, query.text)) {
    for (const [id, score] of scoreTerm(corpus, term, isWanted)) {
      if (!scores.has(id) && corpus.isCurrent(id)) candidates++;
      scores.set(id, score + (scores.get(id) ?? 0));
    }
  }
  return scores;
}

/** Notes taken one after another are often about one thing, which only some of them name. */
function withNeighbours(corpus: Corpus, scores: Scores): Scores {
  const raised: Scores = new Map();
  for (const [id, score] of scores) {
    let best = 0;
    for (let other = id - NEIGHBOUR_REACH; other <= id + NEIGHBOUR_REACH; other++) {
      if (other === id || corpus.dateOf(other) !== corpus.dateOf(id)) continue;
      best = Math.max(best, scores.get(other) ?? 0);
    }
    raised.set(id, score + NEIGHBOUR_WEIGHT * best);
  }
  return raised;
}

function addDates(corpus: Corpus, query: Query, scores: Scores): void {
  const byDay = new Map<string, number>();
  for (const part of datePartsOf(query.text)) {
    const days = [...corpus.days].filter(([date]) => date.includes(part));
    const worth = corpus.rarity(days.reduce((sum, [, ids]) => sum + ids.length, 0));
    for (const [date] of days) byDay.set(date, (byDay.get(date) ?? 0) + worth);
  }
  const best = [...byDay.values()].reduce((one, other) => Math.max(one, other), 0);
  for (const [date, worth] of byDay) {
    if (!isInPeriod(date, query)) continue;
    for (const id of corpus.days.get(date) ?? []) {
      const score = scores.get(id);
      if (score !== undefined) scores.set(id, score + DATE_WEIGHT * worth);
      else if (worth === best) scores.set(id, DATE_ALONE_WEIGHT * worth);
    }
  }
}

/** Ids of the matching memories, best first, and of equals the newest. */
export function rank(corpus: Corpus, query: Query): number[] {
  const scores = withNeighbours(corpus, scoreWords(corpus, query));
  addDates(corpus, query, scores);
  return Array.from(scores, ([id, score]) => ({
    id,
    score: corpus.pinned.has(id) ? score * PIN_BOOST : score,
  }))
    .sort((one, other) => other.score - one.score || other.id - one.id)
    .map(({ id }) => id);
}

import type { Corpus } from "./corpus.js";
import { datePartsOf } from "./dates.js";
import { type Term, termsOf } from "./terms.js";

export interface Query {
  text: string;
  today?: string;
  since?: string;
  until?: string;
}

interface Hit {
  id: number;
  /** What each matched term of the query gave. */
  parts: number[];
  lastTerm?: Term;
  byWords: number;
  score: number;
}

type Hits = Map<number, Hit>;

/** Once rarer words have found this many current memories, commoner ones only reorder them. */
const ENOUGH_CANDIDATES = 1_000;
/** A note tends to open with its subject. */
const FIRST_WORD_BOOST = 2;
/** A score is multiplied by the number of query words matched, raised to this. */
const BREADTH_EXPONENT = 0.4;
const NEIGHBOUR_PULL = 0.4;
const NEIGHBOUR_REACH = 2;
const DATE_WEIGHT = 1.5;
const DATE_ALONE_WEIGHT = 0.5;
const PIN_BOOST = 1.3;

function isInPeriod(date: string, { since, until }: Query): boolean {
  return (!since || date >= since) && (!until || date.slice(0, until.length) <= until);
}

/** Of a term's forms, only the best that a memory holds counts. */
function credit(hits: Hits, id: number, term: Term, score: number): void {
  const hit = hits.get(id);
  if (!hit) {
    hits.set(id, { id, parts: [score], lastTerm: term, byWords: 0, score: 0 });
    return;
  }
  hit.parts.push(hit.lastTerm === term ? Math.max(score, hit.parts.pop() ?? 0) : score);
  hit.lastTerm = term;
}

function hasEnough(corpus: Corpus, hits: Hits): boolean {
  let current = 0;
  for (const id of hits.keys()) {
    if (corpus.isCurrent(id) && ++current === ENOUGH_CANDIDATES) return true;
  }
  return false;
}

function matchWords(corpus: Corpus, query: Query): Hits {
  const hits: Hits = new Map();
  for (const term of termsOf(corpus.vocabulary, query.text)) {
    const isWanted = hasEnough(corpus, hits)
      ? (id: number) => hits.has(id)
      : (id: number) => isInPeriod(corpus.dateOf(id), query);
    for (const { word, weight } of term.forms) {
      // No form is worth more than the query's word for being a rare spelling of it.
      const worth = weight * corpus.rarity(Math.max(term.holders, corpus.vocabulary.count(word)));
      for (const { id, score } of corpus.holders(word, worth, isWanted)) {
        const boost = weight === 1 && corpus.startsWith(id, word) ? FIRST_WORD_BOOST : 1;
        credit(hits, id, term, boost * score);
      }
    }
  }
  for (const hit of hits.values()) {
    const sum = hit.parts.reduce((one, other) => one + other);
    hit.byWords = sum * hit.parts.length ** BREADTH_EXPONENT;
  }
  return hits;
}

/** Notes taken one after another are often about one thing, which only some of them name. */
function scoreWithNeighbours(corpus: Corpus, hits: Hits, { id, byWords }: Hit): number {
  let best = byWords;
  for (let other = id - NEIGHBOUR_REACH; other <= id + NEIGHBOUR_REACH; other++) {
    const score = hits.get(other)?.byWords ?? 0;
    if (score > best && corpus.dateOf(other) === corpus.dateOf(id)) best = score;
  }
  return byWords + NEIGHBOUR_PULL * (best - byWords);
}

/** What each day is worth for lying in the year, month or day that the query names. */
function scoreDays(corpus: Corpus, query: Query): Map<string, number> {
  const worths = new Map<string, number>();
  for (const part of datePartsOf(query.text)) {
    const days = [...corpus.days].filter(([date]) => date.includes(part));
    const worth = corpus.rarity(days.reduce((sum, [, ids]) => sum + ids.length, 0));
    for (const [date] of days) {
      if (isInPeriod(date, query)) worths.set(date, (worths.get(date) ?? 0) + worth);
    }
  }
  return worths;
}

/** The newest memories of the best-fitting days, which need match no word. */
function matchDays(corpus: Corpus, days: Map<string, number>): { id: number; score: number }[] {
  const best = [...days.values()].reduce((one, other) => Math.max(one, other), 0);
  return [...days]
    .flatMap(([date, worth]) => (worth === best ? (corpus.days.get(date) ?? []) : []))
    .slice(-ENOUGH_CANDIDATES)
    .map((id) => ({ id, score: DATE_ALONE_WEIGHT * best }));
}

/** Ids of the matching memories, best first, and of equals the newest. */
export function rank(corpus: Corpus, query: Query): number[] {
  const hits = matchWords(corpus, query);
  const days = scoreDays(corpus, query);
  for (const hit of hits.values()) {
    const byDate = DATE_WEIGHT * (days.get(corpus.dateOf(hit.id)) ?? 0);
    const boost = corpus.pinned.has(hit.id) ? PIN_BOOST : 1;
    hit.score = boost * (scoreWithNeighbours(corpus, hits, hit) + byDate);
  }
  return [...hits.values(), ...matchDays(corpus, days).filter(({ id }) => !hits.has(id))]
    .sort((one, other) => other.score - one.score || other.id - one.id)
    .map(({ id }) => id);
}

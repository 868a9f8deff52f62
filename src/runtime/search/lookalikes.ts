// Finds the memories that say much the same as a text.
import type { Corpus } from "./index/corpus.js";
import { timesOf } from "./text/dates.js";
import { stemOf } from "./text/english.js";
import { searchable, wordsOf } from "./text/words.js";

/** These two bound a look-up's work, however large the log and however common the words. */
const RAREST_STEMS = 5;
const CANDIDATES_COMPARED = 16;
const LEAST_LIKENESS = { outdated: 0.4, repeated: 0.25 };
/** A match that is not the best must be this alike to be listed. */
const LEAST_LIKENESS_OF_RUNNERS_UP = 0.5;
/** This many current look-alikes are a series of events, such as payments, and not one changing fact. */
const SERIES = 3;
const STATES_A_FACT = /\b(?:is|are|am|has|have|now)\b/i;
/** Two notes that share nothing but these are about different things. */
const UNITS = new Set(
  [
    ...Intl.supportedValuesOf("currency"),
    ...wordsOf("$ € £ ¥ ₩ dollar euro pound won per month monthly week year 원 매달 円 元"),
  ].map((word) => stemOf(word.toLowerCase())),
);

/** Left out of the comparison: numbers, which a correction changes, and Korean particles. */
const NOT_THE_SUBJECT = /^#?\d|^.[은는이가을를에서으로다]$/;

/** A word of the note, with all its indexed forms. */
interface Stem {
  keys: number[];
  holders: number;
  weight: number;
  isUnit: boolean;
}

interface Alike {
  id: number;
  likeness: number;
}

/** The 10 keeps words from looking common in a log of two or three memories. */
function weightOf(corpus: Corpus, holders: number): number {
  return Math.log(1 + (corpus.memories + 10) / (holders + 1));
}

function stemsOf(corpus: Corpus, text: string): Stem[] {
  const stems = new Map<string, Stem>();
  for (const word of wordsOf(text)) {
    if (NOT_THE_SUBJECT.test(word)) continue;
    const stem = stemOf(word);
    const keys = corpus.lexicon.inflections(word);
    const holders = keys[0] === undefined ? 0 : corpus.familySize(keys[0]);
    stems.set(stem, { keys, holders, weight: weightOf(corpus, holders), isUnit: UNITS.has(stem) });
  }
  return [...stems.values()];
}

function candidates(corpus: Corpus, note: Stem[], isWanted: (slot: number) => boolean): number[] {
  const rarest = note
    .filter(({ holders, isUnit }) => holders > 0 && !isUnit)
    .sort((one, other) => one.holders - other.holders)
    .slice(0, RAREST_STEMS);
  const shared = new Map<number, number>();
  for (const { keys, weight } of rarest) {
    const slots = keys.flatMap((key) => corpus.uses(key, 2 * CANDIDATES_COMPARED, isWanted));
    for (const slot of new Set(slots)) shared.set(slot, (shared.get(slot) ?? 0) + weight);
  }
  return [...shared]
    .sort(([oneSlot, one], [otherSlot, other]) => other - one || otherSlot - oneSlot)
    .slice(0, CANDIDATES_COMPARED)
    .map(([slot]) => slot);
}

/** From 0, with no stem in common, to 1. */
function likenessOf(corpus: Corpus, note: Stem[], slot: number): number {
  const { lexicon, postings } = corpus;
  const families = new Set<number>();
  for (const key of postings.keysOf(slot)) {
    if (!NOT_THE_SUBJECT.test(lexicon.wordOf(key))) families.add(lexicon.familyOf(key));
  }
  let inMemory = 0;
  for (const family of families) inMemory += weightOf(corpus, corpus.familySize(family));
  let inNote = 0;
  let inBoth = 0;
  for (const { keys, weight } of note) {
    inNote += weight;
    if (keys.some((key) => families.has(key))) inBoth += weight;
  }
  return inBoth / Math.sqrt(inNote * inMemory);
}

/** The most alike first, and of equals the newest. */
function alike(corpus: Corpus, text: string, isWanted: (slot: number) => boolean): Alike[] {
  const note = stemsOf(corpus, text);
  return candidates(corpus, note, isWanted)
    .map((slot) => ({ id: corpus.first + slot, likeness: likenessOf(corpus, note, slot) }))
    .sort((one, other) => other.likeness - one.likeness || other.id - one.id);
}

/** The months that a text names without a day, as in "March income: 4,120". */
function wholeMonthsOf(text: string): string {
  const times = timesOf(searchable(text));
  if (times.some(({ kind }) => kind === "day")) return "";
  return times.flatMap(({ kind, name }) => (kind === "month" ? [name] : [])).join();
}

/**
 * Ids of the current memories that a note may outdate. Unless it states a fact, it is taken for one
 * more event where it continues a series, or reports on another month than its look-alike.
 */
export function outdatedBy(
  corpus: Corpus,
  text: string,
  today: string,
  textOf: (id: number) => string,
): number[] {
  const found = alike(corpus, text, (slot) => !corpus.isPlainlyReplaced(slot, today));
  const best = Math.min(found[0]?.likeness ?? 0, LEAST_LIKENESS_OF_RUNNERS_UP);
  const close = found.filter(({ likeness }) => likeness >= Math.max(LEAST_LIKENESS.outdated, best));
  const ids = close.map(({ id }) => id);
  if (STATES_A_FACT.test(text)) return ids;
  if (ids.length >= SERIES) return ids.filter((id) => corpus.pinned.has(id - corpus.first));
  const months = wholeMonthsOf(text);
  return ids.filter((id) => !months || [months, ""].includes(wholeMonthsOf(textOf(id))));
}

/** Ids of the memories, replaced ones too, that say much of what a text says. */
export function repeating(corpus: Corpus, text: string): number[] {
  return alike(corpus, text, () => true)
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS.repeated)
    .map(({ id }) => id);
}

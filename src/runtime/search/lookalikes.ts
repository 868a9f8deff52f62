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
  family: number | undefined;
  holders: number;
  weight: number;
  isUnit: boolean;
}

interface Alike {
  slot: number;
  /** From 0, with no stem in common, to 1. */
  likeness: number;
}

/** The 10 keeps words from looking common in a log of two or three memories. */
function weightOf(corpus: Corpus, holders: number): number {
  return Math.log(1 + (corpus.memories + 10) / (holders + 1));
}

function stemsOf(corpus: Corpus, text: string): Stem[] {
  const words = wordsOf(text).filter((word) => !NOT_THE_SUBJECT.test(word));
  return [...new Map(words.map((word) => [stemOf(word), word]))].map(([stem, word]) => {
    const keys = corpus.lexicon.inflections(word);
    const [family] = keys;
    const holders = family === undefined ? 0 : corpus.familySize(family);
    return { keys, family, holders, weight: weightOf(corpus, holders), isUnit: UNITS.has(stem) };
  });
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

function likenessOf(corpus: Corpus, note: Stem[], slot: number): number {
  const { lexicon, postings } = corpus;
  const families = new Set(
    [...postings.keysOf(slot)]
      .filter((key) => !NOT_THE_SUBJECT.test(lexicon.wordOf(key)))
      .map((key) => lexicon.familyOf(key)),
  );
  const total = (weights: number[]): number => weights.reduce((sum, weight) => sum + weight, 0);
  const shared = note.filter(({ family }) => family !== undefined && families.has(family));
  const theirs = [...families].map((family) => weightOf(corpus, corpus.familySize(family)));
  const [inBoth = 0, inNote = 0] = [shared, note].map((stems) =>
    total(stems.map((one) => one.weight)),
  );
  return inBoth / Math.sqrt(inNote * total(theirs));
}

/** The most alike first, and of equals the newest. */
function alike(corpus: Corpus, text: string, isWanted: (slot: number) => boolean): Alike[] {
  const note = stemsOf(corpus, text);
  return candidates(corpus, note, isWanted)
    .map((slot) => ({ slot, likeness: likenessOf(corpus, note, slot) }))
    .sort((one, other) => other.likeness - one.likeness || other.slot - one.slot);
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
  const ids = close.map(({ slot }) => corpus.first + slot);
  if (STATES_A_FACT.test(text)) return ids;
  if (ids.length >= SERIES) return ids.filter((id) => corpus.pinned.has(id - corpus.first));
  const months = wholeMonthsOf(text);
  return ids.filter((id) => !months || [months, ""].includes(wholeMonthsOf(textOf(id))));
}

/** Ids of the memories, replaced ones too, that say much of what a text says. */
export function repeating(corpus: Corpus, text: string): number[] {
  return alike(corpus, text, () => true)
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS.repeated)
    .map(({ slot }) => corpus.first + slot);
}

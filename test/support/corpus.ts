// The search index by itself, with no log or thread.
import { Corpus } from "../../src/runtime/search/index/corpus.js";
import { rank } from "../../src/runtime/search/rank.js";

export type Note = { text: string; date?: string; pin?: boolean; replaces?: number[] };

export function addTo(
  corpus: Corpus,
  { text, date = "2026-01-05", pin = false, replaces = [] }: Note,
) {
  if (!corpus.add({ date, words: text, markers: { pin, replaces } })) throw new Error("Full");
}

export function corpusOf(notes: (string | Note)[]) {
  const corpus = new Corpus(0, { words: 20_000, distinctWords: 5_000 });
  for (const note of notes) addTo(corpus, typeof note === "string" ? { text: note } : note);
  return corpus;
}

export function idsFor(corpus: Corpus, text: string, { today, ...more }: { today?: string } = {}) {
  return rank(corpus, { text, ...more }, today).ids;
}

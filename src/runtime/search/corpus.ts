import MiniSearch from "minisearch";
import type { MemoryRecord } from "../../generated/records.js";
import { parseMarkers } from "../memory/markers.js";
import { Marks } from "../memory/marks.js";
import { Lookalikes } from "./lookalikes.js";
import { Vocabulary } from "./vocabulary.js";
import { wordsOf } from "./words.js";

const BM25 = { k: 1.2, b: 0.4, d: 0 };

/** BM25's inverse document frequency. */
function rarity(holders: number, total: number): number {
  return Math.log(1 + (total - Math.min(holders, total) + 0.5) / (holders + 0.5));
}

/** What is known about a run of memories, from `first` on. Their texts stay in the log. */
export class Corpus {
  readonly marks = new Marks();
  readonly vocabulary = new Vocabulary();
  readonly lookalikes = new Lookalikes((id) => this.isCurrent(id));
  readonly days = new Map<string, number[]>();
  /** Memories that were written as pins, replaced since or not. */
  readonly pinned = new Set<number>();
  private readonly dates: string[] = [];
  private readonly index = new MiniSearch<{ id: number; words: string }>({
    fields: ["words"],
    tokenize: (words) => words.split(" "),
    processTerm: (word) => word,
  });

  constructor(readonly first: number) {}

  add({ id, date, text }: MemoryRecord): void {
    const marked = parseMarkers(text);
    const words = wordsOf(marked.body);
    this.marks.add(id, marked);
    if (marked.pin) this.pinned.add(id);
    this.index.add({ id, words: words.join(" ") });
    this.vocabulary.add(words);
    this.lookalikes.add(id, words);
    this.dates[id - this.first] = date;
    const day = this.days.get(date);
    if (day) day.push(id);
    else this.days.set(date, [id]);
  }

  dateOf(id: number): string {
    return this.dates[id - this.first] ?? "";
  }

  isCurrent(id: number): boolean {
    return this.marks.directReplacers(id).length === 0;
  }

  /** What it tells about a memory to be one of so many. */
  rarity(holders: number): number {
    return rarity(holders, this.index.documentCount);
  }

  /** BM25 scores of the wanted memories that hold this very word, were its rarity `worth`. */
  holders(
    word: string,
    worth: number,
    isWanted: (id: number) => boolean,
  ): { id: number; score: number }[] {
    const boost = worth / this.rarity(this.vocabulary.count(word));
    return this.index.search(word, {
      bm25: BM25,
      boostDocument: (id: number) => (isWanted(id) ? boost : 0),
    });
  }
}

import MiniSearch from "minisearch";
import type { MemoryRecord } from "../../generated/records.js";
import { parseMarkers } from "../memory/markers.js";
import { Marks } from "../memory/marks.js";
import { Lookalikes } from "./lookalikes.js";
import { Vocabulary } from "./vocabulary.js";
import { wordsOf } from "./words.js";

const BM25 = { k: 1.2, b: 0.25, d: 0 };

/** What is known about a run of memories, from `first` on. Their texts stay in the log. */
export class Corpus {
  readonly marks = new Marks();
  readonly vocabulary = new Vocabulary();
  readonly lookalikes = new Lookalikes((id) => this.isCurrent(id));
  readonly days = new Map<string, number[]>();
  /** Memories that were written as pins, replaced since or not. */
  readonly pinned = new Set<number>();
  private readonly dates: string[] = [];
  private readonly firstWords: (string | undefined)[] = [];
  private readonly index = new MiniSearch<{ id: number; keys: string }>({
    fields: ["keys"],
    tokenize: (keys) => keys.split(" "),
    processTerm: (key) => key,
  });

  constructor(readonly first: number) {}

  add({ id, date, text }: MemoryRecord): void {
    const marked = parseMarkers(text);
    const words = wordsOf(marked.body);
    this.marks.add(id, marked);
    if (marked.pin) this.pinned.add(id);
    this.vocabulary.add(words);
    this.index.add({ id, keys: words.map((word) => this.vocabulary.key(word)).join(" ") });
    this.lookalikes.add(id, words);
    this.dates[id - this.first] = date;
    this.firstWords[id - this.first] = words[0];
    const day = this.days.get(date);
    if (day) day.push(id);
    else this.days.set(date, [id]);
  }

  dateOf(id: number): string {
    return this.dates[id - this.first] ?? "";
  }

  startsWith(id: number, word: string): boolean {
    return this.firstWords[id - this.first] === word;
  }

  isCurrent(id: number): boolean {
    return this.marks.directReplacers(id).length === 0;
  }

  /** BM25's inverse document frequency: what it tells about a memory to be one of so many. */
  rarity(holders: number): number {
    const others = Math.max(0, this.index.documentCount - holders);
    return Math.log(1 + (others + 0.5) / (holders + 0.5));
  }

  /** BM25 scores of the wanted memories that hold this very word, were its rarity `worth`. */
  holders(
    word: string,
    worth: number,
    isWanted: (id: number) => boolean,
  ): { id: number; score: number }[] {
    const boost = worth / this.rarity(this.vocabulary.count(word));
    return this.index.search(this.vocabulary.key(word), {
      bm25: BM25,
      boostDocument: (id: number) => (isWanted(id) ? boost : 0),
    });
  }
}
